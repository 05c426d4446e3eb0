import type { Kube } from '../../../platform/kube/kube.js';
import type { AnyObject } from '../../../platform/kube/objects.js';
import { inParallel } from '../../../platform/parallel.js';
import { normalizeSubject, RBAC_GROUP, type Subject } from '../../../platform/rbac/index.js';
import { RBAC_VERSION } from '../../../platform/rbac/types.js';
import { remove } from '../../../tenant/compare.js';
import { JOINING_GROUP, Label } from '../../../tenant/names.js';
import { Snapshot, type Planner } from '../../../tenant/snapshot.js';
import { trustOf } from '../keys.js';
import { configMapOf, planeMetadata, planObject } from '../objects.js';
import type { Plane } from '../plane.js';
import { endpointObjects } from './endpoints.js';
import { clusterConfiguration, kubeletConfiguration, toYaml } from './kubeadm.js';
import { ADMIN_GROUP } from './kubeconfigs.js';
import { KUBELET_CLIENT } from './pki.js';
import { addressOf } from './service.js';

/** What a control plane is to have in its own cluster, and what it would have if an add-on weren't off. */
export interface InCluster {
  wanted: AnyObject[];
  unwanted?: AnyObject[];
}

/** A snapshot of those objects, read from the tenant's cluster through `own`. */
export async function readInCluster(own: Kube, plane: Plane, { wanted, unwanted = [] }: InCluster): Promise<Snapshot> {
  const snapshot = new Snapshot(plane.snapshot.tenant, undefined);
  const read = ({ kind, metadata }: AnyObject): Promise<AnyObject | undefined> =>
    own.get(kind, metadata.name, metadata.namespace);
  for (const live of await inParallel([...wanted, ...unwanted], read)) if (live) snapshot.put(live);
  return snapshot;
}

/** Of an add-on that is off, only what we made goes: the tenant may run its own. */
export const planInCluster =
  ({ wanted, unwanted = [] }: InCluster): Planner =>
  (snapshot) => {
    const live = ({ kind, metadata }: AnyObject): AnyObject | undefined =>
      snapshot.get(kind, metadata.name, metadata.namespace);
    const ours = unwanted.map(live).filter((object) => object?.metadata.labels?.[Label.controlPlane]);
    return [...wanted.map((object) => planObject(live(object), object)), ...remove(ours)];
  };

export const KUBE_SYSTEM = 'kube-system';

const group = (name: string): Subject => ({ kind: 'Group', name });
export const NODES = [group('system:nodes'), group(JOINING_GROUP)];

/** Binds a ClusterRole, or with a namespace the Role of that name there. */
export function bindingOf(
  plane: Plane,
  name: string,
  role: string,
  subjects: Subject[],
  namespace?: string,
): AnyObject {
  return {
    apiVersion: RBAC_VERSION,
    kind: namespace ? 'RoleBinding' : 'ClusterRoleBinding',
    metadata: planeMetadata(plane.name, name, { namespace }),
    roleRef: { apiGroup: RBAC_GROUP, kind: namespace ? 'Role' : 'ClusterRole', name: role },
    subjects: subjects.map(normalizeSubject),
  };
}

/** A role, and its binding of the same name. */
export function grantOf(
  plane: Plane,
  name: string,
  rules: object[],
  subjects: Subject[],
  namespace?: string,
): AnyObject[] {
  const metadata = planeMetadata(plane.name, name, { namespace });
  return [
    { apiVersion: RBAC_VERSION, kind: namespace ? 'Role' : 'ClusterRole', metadata, rules },
    bindingOf(plane, name, name, subjects, namespace),
  ];
}

export function readableConfig(
  plane: Plane,
  name: string,
  data: Record<string, string>,
  readers: Subject[],
  namespace = KUBE_SYSTEM,
): AnyObject[] {
  const rule = { apiGroups: [''], resources: ['configmaps'], resourceNames: [name], verbs: ['get'] };
  return [
    configMapOf(planeMetadata(plane.name, name, { namespace }), data),
    ...grantOf(plane, `kubeadm:${name}`, [rule], readers, namespace),
  ];
}

/** What `kubeadm join` needs to find in a cluster, and the rights of its administrators and of its API server. */
export function bootstrapObjects(plane: Plane): InCluster {
  const cluster = {
    server: `https://${addressOf(plane).endpoint}`,
    'certificate-authority-data': btoa(trustOf(plane.keys).bundle),
  };
  const kubeconfig = toYaml({ apiVersion: 'v1', kind: 'Config', clusters: [{ name: '', cluster }] });
  const requests = 'system:certificates.k8s.io:certificatesigningrequests';
  const joining = [group(JOINING_GROUP)];
  const wanted = [
    ...endpointObjects(plane),
    ...readableConfig(plane, 'kubeadm-config', { ClusterConfiguration: clusterConfiguration(plane) }, NODES),
    ...readableConfig(plane, 'kubelet-config', { kubelet: kubeletConfiguration(plane) }, NODES),
    ...readableConfig(
      plane,
      'cluster-info',
      { kubeconfig },
      // In a CA rotation, nodes get the new CA from here.
      [{ kind: 'User', name: 'system:anonymous' }, group('system:nodes')],
      'kube-public',
    ),
    ...grantOf(plane, 'kubeadm:get-nodes', [{ apiGroups: [''], resources: ['nodes'], verbs: ['get'] }], joining),
    bindingOf(plane, 'kubeadm:kubelet-bootstrap', 'system:node-bootstrapper', joining),
    bindingOf(plane, 'kubeadm:node-autoapprove-bootstrap', `${requests}:nodeclient`, joining),
    bindingOf(plane, 'kubeadm:node-autoapprove-certificate-rotation', `${requests}:selfnodeclient`, [
      group('system:nodes'),
    ]),
    bindingOf(plane, 'kubeadm:apiserver-kubelet-client', 'system:kubelet-api-admin', [
      { kind: 'User', name: KUBELET_CLIENT },
    ]),
    bindingOf(plane, ADMIN_GROUP, 'cluster-admin', [group(ADMIN_GROUP)]),
  ];
  return { wanted };
}
