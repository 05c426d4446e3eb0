import { Context } from '@temporalio/activity';
import type { Kube } from '../kube/kube.js';
import { inParallel } from '../kube/parallel.js';
import type { Cluster } from '../model/cluster.js';
import { operationDue } from '../model/due.js';
import { LOCAL_CLUSTER } from '../model/names.js';
import type { Tenant } from '../model/tenant.js';
import { ensureRunning } from '../temporal/start.js';

/** Starts the workflow of each tenant that needs one and has none, and says how many that were. A healthy tenant gets no run. */
export async function sweepTenants(kube: Kube): Promise<number> {
  const { client, info } = Context.current();
  const [tenants, cluster] = await Promise.all([
    kube.list<Tenant>('Tenant'),
    kube.get<Cluster>('Cluster', LOCAL_CLUSTER),
  ]);
  const due = tenants.filter((tenant) => operationDue(tenant, cluster, new Date()));
  const started = await inParallel(due, ({ metadata }) =>
    ensureRunning({ client, taskQueue: info.taskQueue }, metadata.name),
  );
  return started.filter(Boolean).length;
}
