import type { Cluster } from './cluster.js';
import { API_VERSION, clusterSecretName, LOCAL_CLUSTER, ownClusterName } from './names.js';
import type { Tenant } from './tenant.js';

export const DEFAULT_NETWORK = {
  serviceCidrs: ['10.96.0.0/16'],
  podCidrs: ['10.244.0.0/16'],
  clusterDomain: 'cluster.local',
};

export const TIER_IS_FIXED =
  "can't be added to a tenant or taken from it, since its contents can't move; make another tenant";

/** Whether this is the management cluster's view of a tenant with a control plane, which it is to run. */
export const isHosted = ({ spec, view }: Tenant): boolean =>
  spec?.controlPlane !== undefined && (view?.cluster ?? LOCAL_CLUSTER) === LOCAL_CLUSTER;

/**
 * A tenant's own cluster, in the shape of a member, so that the same steps serve it. It has an id from when its control
 * plane is first ready until the tenant is deleted: its data then goes, or stays, as a whole.
 */
export function ownCluster(tenant: Tenant): Cluster | undefined {
  const { metadata, spec, status } = tenant.view?.whole ?? tenant;
  if (!spec?.controlPlane) return undefined;
  const name = ownClusterName(metadata.name);
  const { id, endpoint } = status?.controlPlane ?? {};
  return {
    apiVersion: API_VERSION,
    kind: 'Cluster',
    metadata: { name, uid: `${id}@${endpoint}`, generation: 1 },
    spec: { kubeconfigSecret: clusterSecretName(name), credentials: { server: endpoint } },
    status: { id: metadata.deletionTimestamp ? undefined : id },
  };
}
