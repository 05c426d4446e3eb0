import type { Kube } from '../kube/kube.js';
import type { Cluster } from '../model/cluster.js';
import { toSeconds } from '../model/duration.js';
import { Label, LOCAL_CLUSTER, SYSTEM_NAMESPACE } from '../model/names.js';
import type { DataObject } from '../model/objects.js';
import type { Tenant } from '../model/tenant.js';

/** A ConfigMap of the recent deletions: the time of each, by the Tenant's UID. */
const LEDGER = 'deletions';
const HELD = ' held';

/** Counts a deletion that didn't come through our client, and says whether it is within the allowed rate. */
export async function passesBrake(
  kube: Kube,
  { metadata: { uid = '', deletionTimestamp = '' } }: Tenant,
): Promise<boolean> {
  const [cluster, ledger] = await Promise.all([
    kube.get<Cluster>('Cluster', LOCAL_CLUSTER),
    kube.get<DataObject>('ConfigMap', LEDGER, SYSTEM_NAMESPACE),
  ]);
  const { deletions = 10, within = '10m' } = cluster?.spec?.deletionBrake ?? {};
  const windowMs = toSeconds(within) * 1000;
  const known = ledger?.data?.[uid];
  if (windowMs === 0 || known) return !known?.endsWith(HELD);
  // The times are the API server's, so a backlog that a worker finds later is judged as it happened.
  const recent = Object.entries(ledger?.data ?? {}).filter(
    ([, entry]) => Date.parse(entry.replace(HELD, '')) > Date.parse(deletionTimestamp) - windowMs,
  );
  // One that is held keeps the brake on, so a slow prune doesn't get ten more through in each window.
  const passes = recent.length < deletions && !recent.some(([, entry]) => entry.endsWith(HELD));
  const data = { ...Object.fromEntries(recent), [uid]: deletionTimestamp + (passes ? '' : HELD) };
  const metadata = { name: LEDGER, namespace: SYSTEM_NAMESPACE, labels: { [Label.installation]: 'true' } };
  await (ledger
    ? kube.replace({ ...ledger, data })
    : kube.create({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data }));
  return passes;
}
