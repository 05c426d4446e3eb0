import type { Kube } from '../../../platform/kube/kube.js';
import type { DataObject } from '../../../platform/kube/objects.js';
import { Label, SYSTEM_NAMESPACE } from '../../../tenant/names.js';
import type { Head } from './chain.js';

const NAME = 'audit';

/** Kept in the cluster, where whoever can write the store can't reach it: that is how a chain that was cut or rewritten shows. */
export interface Progress extends Head {
  /** Every operation that had finished by then is in the store. */
  until?: string;
  /** The hashes that the next file may have: one for each attempt at writing it. Any other isn't ours. */
  next?: string[];
}

export interface StoredProgress {
  progress?: Progress;
  /** Fails if somebody else has saved since this was read or last saved. */
  save: (progress: Progress) => Promise<void>;
}

export async function readProgress(kube: Kube, store: string): Promise<StoredProgress> {
  let live = await kube.get<DataObject>('ConfigMap', NAME, SYSTEM_NAMESPACE);
  const stored = live?.data?.[store];
  return {
    progress: stored ? (JSON.parse(stored) as Progress) : undefined,
    async save({ sequence, hash, until, next }) {
      const data = { ...live?.data, [store]: JSON.stringify({ sequence, hash, until, next }) };
      const metadata = { name: NAME, namespace: SYSTEM_NAMESPACE, labels: { [Label.installation]: 'true' } };
      live = await (live
        ? kube.replace({ ...live, data })
        : kube.create<DataObject>({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data }));
    },
  };
}
