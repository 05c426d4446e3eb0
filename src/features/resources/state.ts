import type { Fields } from '../../platform/json.js';
import { pluralOfKind, resourceOf, type Resource } from '../../platform/kube/kinds.js';
import { Annotation } from '../../tenant/names.js';
import { DEFAULT_KINDS, sourceKey } from './defaults.js';
import type { AllowedKind, Copy, ResourceEntry } from './schema.js';

/** A Secret or a ConfigMap that has the annotation tenantry.io/shareable. */
export interface Source {
  /** The tenants that it names, or `*`. */
  sharedWith: Set<string>;
  /** Of its contents. It stays in memory, since a weak password could be guessed from it. */
  digest: string;
  /** Changes with its contents, and tells nothing of them. */
  version: string;
  /** Only where copies are to be written. */
  contents?: Fields;
}

/** By KIND/NAMESPACE/NAME. One that doesn't exist or isn't shareable is absent. */
export type Sources = Map<string, Source | 'forbidden'>;

/** What a tenant may have of its `spec.resources`. */
export interface AllowedResources {
  entries: { index: number; entry: ResourceEntry; resource: Resource; source?: Source }[];
  /** The sources that are shared with it. */
  copies: Map<string, Source>;
  /** Copies whose source couldn't be read. They stay as they are. */
  unknown: ResourceEntry[];
  /** Kinds that it lists and that aren't allowed. What it has of those stays as it is, too. */
  refusedKinds: Set<string>;
  faults: string[];
}

export function allowedResources(
  tenant: string,
  entries: ResourceEntry[] = [],
  sources?: Sources,
  kinds: AllowedKind[] = DEFAULT_KINDS,
): AllowedResources {
  const allowed: AllowedResources = {
    entries: [],
    copies: new Map(),
    unknown: [],
    refusedKinds: new Set(),
    faults: [],
  };
  for (const [index, entry] of entries.entries()) {
    const { copy, object } = entry;
    if (copy) {
      const [source, what] = [sources?.get(sourceKey(copy)), `the ${copy.kind} ${copy.namespace}/${copy.name}`];
      if (source === 'forbidden') {
        allowed.unknown.push(entry);
        allowed.faults.push(`reading ${what} is forbidden`);
      } else if (source?.sharedWith.has('*') || source?.sharedWith.has(tenant)) {
        allowed.entries.push({ index, entry, resource: resourceOf(copy.kind), source });
        allowed.copies.set(sourceKey(copy), source);
      } else
        allowed.faults.push(
          `${what} doesn't exist, or its annotation ${Annotation.shareable} doesn't name this tenant`,
        );
    } else if (object) {
      const { apiVersion, kind } = object;
      const found = kinds.find((one) => one.kind === kind && one.apiVersion === apiVersion);
      if (found)
        allowed.entries.push({
          index,
          entry,
          resource: { apiVersion, kind, plural: found.plural ?? pluralOfKind(kind) },
        });
      else {
        allowed.refusedKinds.add(kind);
        allowed.faults.push(`the Cluster local doesn't allow the kind ${kind} (${apiVersion}) in spec.resourceKinds`);
      }
    }
  }
  return allowed;
}

/** A hook's outputs are copied like any source. One that can't be found stays as it is. */
export function allowOutputs(
  allowed: AllowedResources,
  outputs: (ResourceEntry & { copy: Copy })[],
  sources?: Sources,
): void {
  for (const entry of outputs) {
    const source = sources?.get(sourceKey(entry.copy));
    if (typeof source !== 'object') allowed.unknown.push(entry);
    else allowed.entries.push({ index: -1, entry, resource: resourceOf(entry.copy.kind), source });
  }
}
