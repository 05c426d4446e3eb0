import { WATCHED_KINDS } from '../activities/watched-kinds.js';
import { ApprovalWatch } from '../features/approvals/watch.js';
import { ClassWatch } from '../features/classes/watch.js';
import { ClusterWatches } from '../features/clusters/watch.js';
import { ControlPlaneWatch } from '../features/control-plane/watch.js';
import { HookWatch } from '../features/hooks/watch.js';
import { QuotaBalancer } from '../features/quota/watch.js';
import { DriftWatch } from '../features/repair/watch.js';
import { RoleWatch } from '../features/roles/watch.js';
import { judgeClaimsBy } from '../features/self-service/rivals.js';
import { VolumeWatch } from '../features/volumes/watch.js';
import { LOCAL_CLUSTER, tenantOfCluster } from '../tenant/names.js';
import type { Watch, WatchContext } from '../tenant/watch.js';

interface Watches {
  all: Watch[];
  clusters: ClusterWatches<{ quota: QuotaBalancer }>;
}

/** The features' watches. Those given to `ClusterWatches` run once for each cluster, on the worker that holds it. */
export function createWatches(context: WatchContext): Watches {
  judgeClaimsBy(context.kube, context.known);
  const roles = new RoleWatch(context);
  const clusters = new ClusterWatches(context, (cluster) => {
    const quota = new QuotaBalancer(cluster);
    const planes = cluster.kube.cluster === LOCAL_CLUSTER ? new ControlPlaneWatch(cluster) : undefined;
    const volumes = tenantOfCluster(cluster.kube.cluster) ? undefined : new VolumeWatch(cluster);
    return { quota, drift: new DriftWatch(cluster, WATCHED_KINDS, quota), roles: roles.on(cluster), planes, volumes };
  });
  return {
    all: [clusters, roles, new ClassWatch(context), new HookWatch(context), new ApprovalWatch(context)],
    clusters,
  };
}
