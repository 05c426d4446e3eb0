import { z } from 'zod';
import { Annotation, API_VERSION, Label } from '../model/names.js';
import { SET_BY_SERVER } from '../model/objects.js';
import { wording } from '../model/wording.js';

export type Path = PropertyKey[];
type Keys = Record<string, string>;

/** Something to tell about a field. A `loss` has no equivalent, and an `error` makes its document invalid. */
export interface Remark {
  level: 'error' | 'loss' | 'note';
  path: Path;
  message: string;
}

/** Thrown once a document's errors are among its remarks. */
export class Invalid extends Error {}

/** A field with no value is one that was left out. */
export const maybe = <S extends z.ZodType>(schema: S): z.ZodOptional<z.ZodType<z.output<S> | undefined>> =>
  z.preprocess((value) => value ?? undefined, schema.optional()).optional();
export const list = <S extends z.ZodType>(item: S): z.ZodType<z.output<S>[]> =>
  z.preprocess((value) => value ?? [], z.array(item));
/** A map that reads as an empty one when it is absent. */
export const fields = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> =>
  z.preprocess((value) => value ?? {}, z.object(shape));

export const text = maybe(z.string());
export const flag = maybe(z.boolean());
export const count = maybe(z.int());
export const keys = maybe(z.record(z.string(), z.string()));
/** Kubernetes' own object. Our manifest's schema checks it. */
export const whole = maybe(z.record(z.string(), z.unknown()));
export const marks = fields({ labels: keys, annotations: keys });
export const metadata = z.object({ name: z.string(), namespace: text, labels: keys, annotations: keys });
export const subject = z.object({
  kind: z.enum(['User', 'Group', 'ServiceAccount']),
  name: z.string(),
  namespace: text,
  apiGroup: text,
});
export type Subject = z.infer<typeof subject>;

const UNTOLD = new RegExp(
  `^(apiVersion|kind|status)$|(^|\\.)metadata\\.(${[...SET_BY_SERVER, 'finalizers', 'ownerReferences'].join('|')})$`,
);

/** The paths in `given` that a schema has stripped from `read`. */
function unread(given: unknown, read: unknown, path: Path = []): Path[] {
  if (given === null || given === read || UNTOLD.test(path.join('.'))) return [];
  if (read === undefined) return Array.isArray(given) && given.length === 0 ? [] : [path];
  if (typeof given !== 'object') return [];
  const entries = Array.isArray(given) ? [...given.entries()] : Object.entries(given);
  return entries.flatMap(([key, value]) => unread(value, (read as Record<PropertyKey, unknown>)[key], [...path, key]));
}

const envelope = z.object({
  apiVersion: z.string().catch(''),
  kind: z.string().catch(''),
  metadata: fields({ name: text, namespace: text, uid: text, labels: keys }).catch({}),
});

/** One object of the input, and what has been made of it. */
export class Document {
  readonly remarks: Remark[] = [];
  readonly manifests: object[] = [];
  readonly head: z.infer<typeof envelope>;
  /** Another document's translation has drawn on it. */
  used = false;

  constructor(readonly value: unknown) {
    this.head = envelope.safeParse(value).data ?? { apiVersion: '', kind: '', metadata: {} };
  }

  /** GROUP/KIND, or for the core group the kind. */
  get type(): string {
    return this.head.apiVersion.replace(/[^/]*$/, '') + this.head.kind;
  }

  /** A schema names only what has an equivalent, so whatever else the document has is reported. None can be overlooked. */
  read<T>(schema: z.ZodType<T>): T {
    const { data, error } = schema.safeParse(this.value, { error: wording });
    for (const { path, message } of error?.issues ?? []) this.remarks.push({ level: 'error', path, message });
    if (error) throw new Invalid();
    for (const path of unread(this.value, data)) this.lose(path, 'has no equivalent');
    return data;
  }

  refuse(path: Path, message: string): never {
    this.remarks.push({ level: 'error', path, message });
    throw new Invalid();
  }

  lose(path: Path, message: string): void {
    this.remarks.push({ level: 'loss', path, message });
  }

  note(path: Path, message: string): void {
    this.remarks.push({ level: 'note', path, message });
  }

  emit(kind: string, { name, labels, annotations }: z.infer<typeof metadata>, spec: object): void {
    this.manifests.push({
      apiVersion: API_VERSION,
      kind,
      metadata: { name, labels: carried(labels), annotations: carried(annotations) },
      spec,
    });
  }
}

/** These say who wrote the old object, and two of them may hold a key. */
const OF_THE_OLD_OBJECT = [
  Annotation.lastApplied,
  'kubezoo.io/tenant.kubeconfig.base64',
  Label.managedBy,
  'kubefed.io/managed',
];

function carried(all: Keys = {}): Keys | undefined {
  const kept = Object.entries(all).filter(
    ([key]) => !OF_THE_OLD_OBJECT.includes(key) && !key.startsWith('meta.helm.sh/'),
  );
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** Translates one document, with the whole input to draw on. */
export type Translator = (document: Document, input: Document[]) => void;

export function named(input: Document[], type: string, name: string): Document | undefined {
  return input.find((one) => one.type === type && one.head.metadata.name === name);
}

export const nonEmpty = <T extends object>(value: T | undefined): T | undefined =>
  value && Object.values(value).some((field) => field !== undefined) ? value : undefined;
