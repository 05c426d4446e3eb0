import type { Kube } from '../kube/kube.js';
import { actorOf } from '../model/actor.js';
import type { Cluster } from '../model/cluster.js';
import { resolveSpec } from '../model/defaults.js';
import { operationDue, versionOf } from '../model/due.js';
import { LOCAL_CLUSTER } from '../model/names.js';
import type { Operation, RequestReading } from '../model/operation.js';
import { isPaused, revisionOf } from '../model/request.js';
import type { Tenant } from '../model/tenant.js';
import { confirmDrift } from './drift.js';
import type { Memory } from './memory.js';
import { isUninstalling } from './uninstalling.js';

export interface RequestQuery {
  name: string;
  /** The id for the operation, if one is due. */
  id: string;
  verify: boolean;
}

const MANY_OBJECTS = 200;

function isLarge(tenant: Tenant): boolean {
  const { namespaces, policies } = resolveSpec(tenant);
  return Math.max(namespaces.length, tenant.status?.namespaceCount ?? 0) * (policies.length + 6) > MANY_OBJECTS;
}

/** Reads the Tenant, the only record of intent, and says which operation is due. It writes nothing. */
export async function readRequest(
  kube: Kube,
  memory: Memory,
  { name, id, verify }: RequestQuery,
): Promise<RequestReading> {
  const now = new Date();
  const at = now.toISOString();
  const [tenant, cluster] = await Promise.all([
    kube.get<Tenant>('Tenant', name),
    kube.get<Cluster>('Cluster', LOCAL_CLUSTER),
  ]);
  if (!tenant) return { at };
  const { uid = '', generation = 0, deletionTimestamp } = tenant.metadata;
  const revision = revisionOf(tenant);
  // Several workers report the same drift; only the first report leads to an operation.
  const drifted = async (): Promise<boolean> =>
    verify && !deletionTimestamp && !isPaused(tenant) && (isLarge(tenant) || confirmDrift(kube, tenant, cluster));
  const kind = operationDue(tenant, cluster, now) ?? ((await drifted()) ? 'repair' : undefined);
  if (!kind) return { at, revision };

  const operation: Operation = {
    id,
    kind,
    tenant: name,
    uid,
    generation,
    revision,
    actor: actorOf(tenant, kind),
    large: isLarge(tenant),
  };
  if (kind !== 'finalize') {
    memory.keep(id, { tenant, cluster });
    const fence =
      tenant.status?.phase !== undefined && tenant.status.phase !== 'Ready' && kind !== 'repair' && kind !== 'renew';
    return { at, revision, operation: { ...operation, fence, drifted: verify, clusterVersion: versionOf(cluster) } };
  }
  if (await isUninstalling(kube, tenant))
    return { at, revision, operation: { ...operation, kind: 'delete', detach: true } };
  memory.keep(id, { tenant });
  return { at, revision, operation: { ...operation, retain: resolveSpec(tenant).retain } };
}
