import type { Resource } from '../../platform/kube/kinds.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { KubeObject } from '../../platform/kube/objects.js';
import { toMilli } from '../../platform/kube/quantity.js';
import { hostingNamespace, LOCAL_CLUSTER } from '../../tenant/names.js';
import { tenantOn } from '../../tenant/per-cluster.js';
import type { Tenant } from '../../tenant/schema.js';
import { demandOf } from '../quota/demand.js';
import { recordedName, unitOf } from './state.js';

/** By tenant, and then by the key of a series. */
export type Sample = Map<Tenant, Map<string, number>>;

const COUNTED: (Resource & { fieldSelector?: string })[] = [
  { apiVersion: 'v1', kind: 'Pod', plural: 'pods', fieldSelector: 'status.phase!=Succeeded,status.phase!=Failed' },
  { apiVersion: 'v1', kind: 'PersistentVolumeClaim', plural: 'persistentvolumeclaims' },
];

/** Members can make up the names of extended resources, and that mustn't crowd out other tenants' records. */
const STANDARD = /^(pods|requests\.(cpu|memory|storage|ephemeral-storage))$/;
const MOST_OTHER_RESOURCES = 16;

/** What the tenants' unfinished pods and volume claims request on one cluster, and their quotas there. */
export async function measure(kube: Kube, tenants: Tenant[]): Promise<Sample> {
  const { cluster } = kube;
  const sample: Sample = new Map();
  const others = new Map<Tenant, Set<string>>();
  const add = (tenant: Tenant, namespace: string, resource: string, milli: bigint): void => {
    const [amounts, known] = [sample.get(tenant) ?? new Map<string, number>(), others.get(tenant) ?? new Set<string>()];
    if (!STANDARD.test(resource) && known.size < MOST_OTHER_RESOURCES) others.set(tenant, known.add(resource));
    if (!STANDARD.test(resource) && !known.has(resource)) return;
    const key = `${cluster} ${namespace} ${resource}`;
    sample.set(tenant, amounts.set(key, (amounts.get(key) ?? 0) + Number(milli) / unitOf(resource).milli));
  };
  const owners = new Map<string, Tenant>();
  for (const tenant of tenants) {
    const {
      namespaces = [],
      heldNamespaces = [],
      releasedNamespaces = [],
      quota,
      controlPlane,
    } = tenantOn(tenant, cluster)?.status ?? {};
    const hosting = controlPlane && cluster === LOCAL_CLUSTER ? [hostingNamespace(tenant.metadata.name)] : [];
    // A namespace that one tenant has released may be another's by now.
    for (const name of releasedNamespaces) if (!owners.has(name)) owners.set(name, tenant);
    for (const name of [...namespaces, ...heldNamespaces, ...hosting]) owners.set(name, tenant);
    const totals = Object.entries(quota?.hard ?? {}).flatMap(([name, total]) =>
      recordedName(name) ? [[recordedName(name) ?? '', total] as const] : [],
    );
    for (const [resource, total] of new Map(totals)) add(tenant, '', resource, toMilli(total));
  }
  for (const { fieldSelector, ...resource } of owners.size > 0 ? COUNTED : [])
    await kube.forEach<KubeObject & { spec?: unknown }>(resource, { fieldSelector }, (object) => {
      const { namespace = '' } = object.metadata;
      const tenant = owners.get(namespace);
      if (!tenant) return;
      const demand = demandOf({
        uid: '',
        operation: 'CREATE',
        resource: { group: '', resource: resource.plural },
        object,
      });
      for (const [name, milli] of Object.entries(demand))
        if (recordedName(name) === name && milli > 0n) add(tenant, namespace, name, milli);
    });
  return sample;
}
