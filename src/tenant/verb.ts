import { InputError } from '../platform/errors.js';
import type { Kube } from '../platform/kube/kube.js';
import { requestAnnotations } from './request.js';
import type { Tenant } from './schema.js';

/** Who is asking: their connection, and their name as Kubernetes authenticated it. */
export interface Caller {
  kube: Kube;
  user: string;
}

/** A Kubernetes verb on the Tenant. */
export type Right = 'patch' | 'update' | 'delete';

/** One part of a verb's input: a flag of its command, and a parameter of its route. */
export interface Field {
  /** Its key in the input of `request`. */
  name: string;
  /** As `--help` shows it: in lower case, with no full stop. */
  description: string;
  /** What `--help` calls its value. Without one, the field is a switch. */
  value?: string;
  required?: boolean;
  /** A further right that it takes to use this field. */
  right?: Right;
}

/** The terminal of somebody who is about to destroy something of the tenant `name`. */
export interface Prompt {
  name: string;
  /** They gave `--yes`. */
  yes: boolean;
  read: () => Promise<Tenant>;
  note: (line: string) => void;
  showDeletionPlan: () => Promise<void>;
  /** Throws unless they type this name. */
  askForName: (noun: string, name: string, verb?: string) => Promise<void>;
}

/** Sees the live Tenant before each try at the write, and throws to refuse. */
export type Precondition = (live: Tenant | undefined) => void;

export interface VerbCommand<Input = unknown> {
  name: string;
  examples: string[];
  /** Gives the command `--yes`. The precondition that it returns holds the request to what was shown. */
  confirm?(prompt: Prompt, input: Input): Promise<Precondition | void>;
  /** What is printed at the end. Default: "tenant/NAME ACTION, PHASE". */
  result?: (name: string, tenant: Tenant | undefined, asked: Tenant) => string;
  /** What the user has to do after that. */
  nextStep?: (name: string) => string;
}

export interface VerbRoute {
  /** OpenAPI's operationId. */
  id: string;
  /** Default: POST. */
  method?: 'DELETE';
  /** Below /v1/tenants/:name. A field that it doesn't name is read from the query. */
  path: string;
  /** Default: the verb's. */
  summary?: string;
  /** The rights in words, where admission or the request itself takes more than the verb's `rights`. */
  needs?: string;
  /** Describes the header Idempotency-Key, which then becomes the input's `id`. */
  idempotencyKey?: string;
}

/** How a request is followed to its end. `asked` is the Tenant as the request left it. */
export interface Outcome {
  /**
   * What becomes of the Tenant object. By default it stays, and its deletion is an error.
   * With `mayGo` the request is carried out during a deletion too. With `replaced` a new Tenant of that name answers.
   */
  object?: 'goes' | 'mayGo' | 'replaced';
  /** Default: once all that was asked of the tenant is answered. */
  isAnswered?: (tenant: Tenant, asked: Tenant) => boolean;
  /** While it lacks an approval: what it waits for, or an empty text until a worker has made the request for that. */
  awaitsApproval?: (tenant: Tenant) => string | undefined;
  /** Why the request failed, where that can leave the tenant Ready. */
  failure?: (tenant: Tenant, asked: Tenant) => string | undefined;
  /** The request can succeed on a tenant whose phase is Failed. */
  ignoresPhase?: boolean;
}

/**
 * Something that a user can ask of a tenant. The library's method, the command and the route are derived from it.
 * `tenantry --help` and the console load every verb, so a `verbs.ts` imports neither zod nor a Node module.
 */
export interface Verb<Action extends string = string, Input = unknown> {
  /** The public `Submission.action`, which no two verbs share. */
  action: Action;
  /** As in "rotation requested". */
  noun: string;
  summary: string;
  input?: Field[];
  /** Besides get. The API checks them before it reads anything for the caller; Kubernetes checks the write itself. */
  rights: [Right, ...Right[]];
  /** Stores the request, and gives the Tenant as that left it. It runs again if somebody else writes first. */
  request(caller: Caller, live: Tenant, input: Input): Promise<Tenant>;
  outcome?: Outcome;
  /** Without it, or without `route`, the feature writes its own. */
  command?: VerbCommand<NoInfer<Input>>;
  route?: VerbRoute;
  /** For a verb with two inputs of which one is given: each is in the path of its own route. */
  otherRoute?: VerbRoute;
}

/** The type of the input is that of `request`'s last parameter. */
export function verb<const Action extends string, Input>(definition: Verb<Action, Input>): Verb<Action, Input> {
  return definition;
}

export function freshId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Sets annotations, and records who asked. History names the actor of an annotation whose value has `id` in it. */
export function annotate(
  { kube, user }: Caller,
  live: Tenant,
  action: string,
  annotations: Record<string, string | null>,
  id = freshId(),
): Promise<Tenant> {
  const request = requestAnnotations({ id, action, actor: user, generation: live.metadata.generation ?? 0 });
  return kube.patchMetadata(live, { annotations: { ...request, ...annotations } });
}

/** Stores another spec, and records who asked. */
export function changeSpec({ kube, user }: Caller, live: Tenant, spec: Tenant['spec']): Promise<Tenant> {
  const generation = (live.metadata.generation ?? 0) + 1;
  const request = requestAnnotations({ id: freshId(), action: 'apply', actor: user, generation });
  const annotations = { ...live.metadata.annotations, ...request };
  return kube.replace({ ...live, metadata: { ...live.metadata, annotations }, spec });
}

/** The call of a verb's route, below /v1/tenants/NAME. What of the input its path doesn't name goes into the query. */
export function callOf({ route, otherRoute }: Verb, input: object): { method: string; path: string } {
  const given = new Map(
    Object.entries(input).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)] as const])),
  );
  const keysIn = (path: string): string[] => path.match(/(?<=:)\w+/g) ?? [];
  const found = [route, otherRoute].find((one) => one && keysIn(one.path).every((key) => given.has(key)));
  if (!found)
    throw new InputError(
      `This needs one of: ${[route, otherRoute].flatMap((one) => keysIn(one?.path ?? '')).join(', ')}.`,
    );
  const path = found.path.replace(/:(\w+)/g, (_, key: string) => encodeURIComponent(given.get(key) ?? ''));
  const query = new URLSearchParams([...given].filter(([key]) => !keysIn(found.path).includes(key)));
  return { method: found.method ?? 'POST', path: query.size > 0 ? `${path}?${query.toString()}` : path };
}
