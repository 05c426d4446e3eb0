import { z } from 'zod';
import type { DataObject } from '../../platform/kube/objects.js';
import { UNKNOWN } from '../../tenant/actor.js';
import type { TenantOnCluster } from '../../tenant/on-cluster.js';
import type { Actor } from '../../tenant/operation.js';
import { digestOf, manifestKey, recordDue } from './due.js';

/** A write to a Tenant, as the webhook saw it on its way. It may have failed afterwards. */
const note = z.object({
  user: z.string(),
  uid: z.string(),
  at: z.number(),
  /** The resourceVersion that it started from. */
  version: z.number(),
  /** The manifest's keys before and after. */
  from: z.string(),
  to: z.string(),
  deletes: z.boolean().optional(),
  /** For each annotation that asks something, and that it set or removed: a digest of the new value. */
  asks: z.record(z.string(), z.string()).optional(),
});
export type Note = z.infer<typeof note>;

export const authorsName = (tenant: string): string => `${tenant}.authors`;

export const askDigest = (value: string | undefined): string => digestOf(value ?? null);

/** Notes that can't be read name nobody. */
export function notesIn(record: DataObject | undefined): Note[] {
  try {
    return z.array(note).parse(JSON.parse(record?.data?.notes ?? '[]'));
  } catch {
    return [];
  }
}

const byUser = ({ user }: Note): Actor => ({ name: user, source: 'authenticated' });
const generationIn = (key = ''): number => parseInt(key) || 0;

/** Who last wrote `spec` or an annotation, or who deleted the Tenant (`deletion`), if the webhook saw that very write. */
export function notedWriter(
  { stored: { metadata } }: TenantOnCluster,
  notes: Note[],
  field: string,
): Actor | undefined {
  const { uid, generation, annotations, deletionTimestamp } = metadata;
  const wrote = ({ from, to, deletes, asks, at }: Note): boolean => {
    if (field === 'deletion') return deletes === true && Math.abs(Date.parse(deletionTimestamp ?? '') - at) < 30_000;
    if (field === 'spec') return !deletes && generationIn(to) === generation && generationIn(from) !== generation;
    return field === 'metadata'
      ? from !== to && to === manifestKey({ metadata })
      : asks?.[field] === askDigest(annotations?.[field]);
  };
  const found = notes.findLast((one) => one.uid === uid && wrote(one));
  return found && byUser(found);
}

/**
 * Goes back from the manifest as it is to the one that was last recorded, by writes that each start where another
 * ended. That leaves out any write that failed. A part of the way for which there is no note has an unknown author.
 */
export function authorsOf(tenant: TenantOnCluster, notes: Note[], actor: Actor): Actor[] {
  if (!recordDue(tenant)) return [actor];
  const { recorded, observedGeneration } = tenant.status ?? {};
  const since = notes.filter(
    ({ uid, version }) => uid === tenant.metadata.uid && version >= Number(recorded?.resourceVersion ?? 0),
  );
  const authors: Actor[] = [];
  let key = manifestKey(tenant);
  for (const one of since.toReversed())
    if (one.to === key && one.from !== key) {
      // The worker deletes a tenant whose time is up.
      authors.unshift(one.deletes && actor.source === 'system' ? actor : byUser(one));
      key = one.from;
    }
  const missing = generationIn(key) - (recorded ? generationIn(recorded.key) : (observedGeneration ?? 0));
  const isWhole = recorded ? key === recorded.key : missing <= 0;
  const all =
    authors.length > 0
      ? [...(isWhole ? [] : [UNKNOWN]), ...authors, ...(actor.source === 'authenticated' ? [actor] : [])]
      : [...(missing > 1 ? [UNKNOWN] : []), actor];
  return [...new Map(all.map((one) => [`${one.source} ${one.name}`, one])).values()];
}
