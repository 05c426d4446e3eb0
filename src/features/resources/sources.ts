import { createHash } from 'node:crypto';
import { hasStatus } from '../../platform/kube/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { AnyObject } from '../../platform/kube/objects.js';
import { inParallel } from '../../platform/parallel.js';
import { Annotation } from '../../tenant/names.js';
import type { AnyTenant } from '../../tenant/on-cluster.js';
import { specOf } from '../classes/state.js';
import { outputCopies } from '../hooks/state.js';
import { dataDigest, dataOf } from './contents.js';
import { sourceKey, sourceKeysOf } from './defaults.js';
import type { Source, Sources } from './state.js';

/** Nothing, unless it is shareable. */
export function toSource(object: AnyObject | undefined): Source | undefined {
  const shareable = object?.metadata.annotations?.[Annotation.shareable];
  if (!object || !shareable) return undefined;
  const digest = dataDigest(object);
  // The version goes into a status. Whoever may not read the source doesn't know its UID, and so can't try guesses on it.
  const version = createHash('sha256').update(`${object.metadata.uid} ${digest}`).digest('hex').slice(0, 12);
  return { sharedWith: new Set(shareable.split(',').map((name) => name.trim())), digest, version };
}

/** Those of its spec, and its hooks' outputs. */
export const sourcesNeededBy = (tenant: AnyTenant): string[] => [
  ...sourceKeysOf(specOf(tenant)),
  ...outputCopies(tenant).map(({ copy }) => sourceKey(copy)),
];

/** The sources that these tenants name. They are in the management cluster, wherever the copies are. */
export async function readSources({ hub }: Kube, tenants: AnyTenant[], { contents = true } = {}): Promise<Sources> {
  const sources: Sources = new Map();
  await inParallel([...new Set(tenants.flatMap(sourcesNeededBy))], async (key) => {
    const [kind = '', namespace, name = ''] = key.split('/');
    try {
      const object = await hub.get<AnyObject>(kind, name, namespace);
      const source = toSource(object);
      if (object && source) sources.set(key, contents ? { ...source, contents: dataOf(object) } : source);
    } catch (error) {
      if (!hasStatus(error, 403)) throw error;
      sources.set(key, 'forbidden');
    }
  });
  return sources;
}
