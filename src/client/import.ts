import { stringify } from 'yaml';
import { Document, type Remark } from '../import/document.js';
import { isImportable, translate } from '../import/index.js';
import { InputError, type Problem } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';
import type { Source } from './documents.js';
import { problemAt, toManifests, type Manifest } from './manifests.js';
import { checkSize } from './tidy.js';

export interface Import {
  manifests: Manifest[];
  /** Fields that have no equivalent. */
  losses: Problem[];
  notes: Problem[];
}

const MOST_ERRORS = 50;

interface Translation extends Omit<Import, 'manifests'> {
  sources: Source[];
  /** The documents that no translation had a use for. */
  others: Source[];
}

function translateAll(given: Source[]): Translation {
  if (given.length > LIMITS.documents)
    throw new InputError(`More than ${LIMITS.documents} objects; import them in parts.`);
  const input = given.map(({ value }) => new Document(value));
  const budget = { values: LIMITS.values };
  for (const { type, value } of input) if (isImportable(type)) checkSize(value, budget);
  translate(input);
  const pairs = given.map((source, index) => ({ source, document: input[index] as Document }));
  const remarks = (wanted: Remark['level']): Problem[] => {
    const all = pairs.flatMap(({ source, document }) =>
      document.remarks
        .filter(({ level }) => level === wanted)
        .map(({ path, message }) => problemAt(source, path, message)),
    );
    return [...new Map(all.map((problem) => [JSON.stringify(problem), problem])).values()];
  };
  const errors = remarks('error');
  if (errors.length > 0) throw new InputError(errors.slice(0, MOST_ERRORS));
  // A field of our manifest has no line of its own in the source.
  const sources = pairs.flatMap(({ source: { file, lineOf }, document }) =>
    document.manifests.map((value) => ({ value, file, lineOf: () => lineOf?.([]) })),
  );
  const others = pairs
    .filter(({ document }) => !isImportable(document.type) && !document.used)
    .map(({ source }) => source);
  return { sources, others, losses: remarks('loss'), notes: remarks('note') };
}

/** Our manifests for other products' objects. It needs no cluster. With `strict`, a loss is an error. */
export function importSources(given: Source[], { strict = false, quiet = false } = {}): Import {
  const { sources, others, losses, notes } = translateAll(given);
  if (others.length === given.length)
    throw new InputError('There is no object of KubeZoo, Verrazzano, KubeSphere, Kamaji or Capsule to import.');
  if (strict && losses.length > 0) throw new InputError(losses);
  const skipped = others.map((source) => {
    const { kind, metadata } = new Document(source.value).head;
    return problemAt(
      source,
      [],
      kind
        ? `skipped ${kind} ${JSON.stringify(metadata.name ?? '')}, which is of no kind that is imported`
        : 'skipped, since it is no Kubernetes object',
    );
  });
  return { manifests: toManifests(sources), losses, notes: [...notes, ...(quiet ? [] : skipped)] };
}

/** For `apply` and `plan`: other products' objects are taken as they are, unless something would be lost. */
export function withImports(given: Source[], onNote: (note: Problem) => void = () => {}): Source[] {
  const { sources, others, losses, notes } = translateAll(given);
  if (losses.length > 0)
    throw new InputError([
      ...losses.slice(0, MOST_ERRORS),
      { message: 'That would be lost. Run "tenantry import", and apply what it prints.' },
    ]);
  notes.forEach(onNote);
  return [...others, ...sources];
}

export const manifestsText = (manifests: Manifest[]): string =>
  manifests
    .map(({ object }) => stringify(object, { version: '1.1', lineWidth: 0, aliasDuplicateObjects: false }))
    .join('---\n');
