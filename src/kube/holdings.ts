import type { Issuance } from '../model/inventory.js';
import { CLAIMS_PREFIX, inventoryName, kubeconfigName, Label, SYSTEM_NAMESPACE } from '../model/names.js';
import { identify, type DataObject, type KubeObject } from '../model/objects.js';
import type { Site } from '../model/site.js';
import { Snapshot } from '../model/snapshot.js';
import type { Tenant } from '../model/tenant.js';
import { tolerate } from './errors.js';
import type { Kind } from './kinds.js';
import type { Kube } from './kube.js';
import { intactIssuance, NAMESPACED } from './snapshot.js';

const labelSelector = `${Label.tenant},${Label.managedBy}=tenantry`;

/** Everything that we make for tenants, as label-filtered lists, and the claims that their owners make. */
export const MANAGED: { kind: Kind; labelSelector?: string; namespace?: string }[] = [
  { kind: 'NamespaceClaim' },
  ...(['Namespace', 'ClusterRole', 'ClusterRoleBinding', ...NAMESPACED] as const).map((kind) => ({
    kind,
    labelSelector,
  })),
  ...(['ConfigMap', 'Secret', 'ServiceAccount'] as const).map((kind) => ({
    kind,
    labelSelector,
    namespace: SYSTEM_NAMESPACE,
  })),
];

type Held = KubeObject & { issuance?: Issuance };

/** As text, which takes a fraction of the memory, and without what planning for drift never reads: keys above all. */
function compact(object: DataObject): string {
  const { name, namespace, labels, annotations, finalizers, deletionTimestamp } = object.metadata;
  const secret = object.kind === 'Secret' ? { data: undefined, issuance: intactIssuance(object) } : {};
  return JSON.stringify({
    ...object,
    ...secret,
    ...(object.kind !== 'NamespaceClaim' && { status: undefined }),
    metadata: { name, namespace, labels, annotations, finalizers, deletionTimestamp },
  });
}

function tenantOf({ kind, metadata }: KubeObject): string | undefined {
  return kind === 'NamespaceClaim' ? metadata.namespace?.slice(CLAIMS_PREFIX.length) : metadata.labels?.[Label.tenant];
}

/** All tenants' objects, by tenant. It only ever raises a suspicion, which a live reading then confirms. */
export class Holdings {
  readonly #byTenant = new Map<string, Map<string, string>>();
  readonly #tenantOf = new Map<string, string>();

  /** Gives the tenants for which something that matters has changed. */
  put(object: KubeObject): string[] {
    const [id, text, tenant = ''] = [identify(object), compact(object), tenantOf(object)];
    if (this.#byTenant.get(tenant)?.get(id) === text) return [];
    const earlier = this.remove(id);
    this.#tenantOf.set(id, tenant);
    this.#byTenant.set(tenant, (this.#byTenant.get(tenant) ?? new Map<string, string>()).set(id, text));
    return [...earlier, tenant];
  }

  remove(id: string): string[] {
    const tenant = this.#tenantOf.get(id);
    if (tenant === undefined) return [];
    this.#tenantOf.delete(id);
    const objects = this.#byTenant.get(tenant);
    objects?.delete(id);
    if (objects?.size === 0) this.#byTenant.delete(tenant);
    return [tenant];
  }

  get tenants(): string[] {
    return [...this.#byTenant.keys()];
  }

  inventoryOf(tenant: string): DataObject | undefined {
    const text = this.#byTenant.get(tenant)?.get(`ConfigMap/${SYSTEM_NAMESPACE}/${inventoryName(tenant)}`);
    return text === undefined ? undefined : (JSON.parse(text) as DataObject);
  }

  idsOf(kind: string): string[] {
    return [...this.#tenantOf.keys()].filter((id) => id.startsWith(`${kind}/`));
  }

  snapshot(tenant: Tenant, cluster: Site | undefined): Snapshot {
    const snapshot = new Snapshot(tenant, cluster);
    for (const text of this.#byTenant.get(snapshot.name)?.values() ?? []) snapshot.put(JSON.parse(text) as Held);
    snapshot.issuance = snapshot.get<Held>('Secret', kubeconfigName(snapshot.name), SYSTEM_NAMESPACE)?.issuance;
    return snapshot;
  }

  static async read(kube: Kube): Promise<Holdings> {
    const holdings = new Holdings();
    for (const { kind, ...selection } of MANAGED)
      await kube.forEach(kind, selection, (object) => holdings.put(object)).catch(tolerate(404));
    return holdings;
  }
}
