import type { ObjectMeta } from '../../platform/kube/objects.js';
import { selects } from '../../platform/kube/selector.js';
import type { PolicyRule, Role } from '../../platform/rbac/index.js';
import { RBAC_VERSION } from '../../platform/rbac/types.js';
import { canonical, compare, remove } from '../../tenant/compare.js';
import { managedKeys } from '../../tenant/metadata.js';
import { Annotation, API_VERSION, customRoleName, FINALIZER, Label, WIDENING_LABELS } from '../../tenant/names.js';
import type { AnyTenant } from '../../tenant/on-cluster.js';
import { hasFinalizer } from '../../tenant/request.js';
import type { Tenant } from '../../tenant/schema.js';
import type { Write } from '../../tenant/snapshot.js';
import { customRolesOf, isLive, placementOf, roleFault } from '../../tenant/target-cluster.js';
import type { Cluster } from '../clusters/schema.js';
import { isFinal } from '../deletion/state.js';
import type { TenantRole } from './schema.js';

/** Its own rules and, through any depth, those that it aggregates. It never takes from another tenant's role. */
export function rulesOf(role: TenantRole, roles: TenantRole[]): PolicyRule[] {
  const visible = roles.filter((other) => isLive(other) && [undefined, role.spec?.tenant].includes(other.spec?.tenant));
  const sources = new Map([[role.metadata.name, role]]);
  for (const { spec } of sources.values()) {
    for (const other of visible)
      if (spec?.aggregate?.some((selector) => selects(selector, other.metadata.labels)))
        sources.set(other.metadata.name, other);
  }
  const rules = [...sources.values()].flatMap(({ spec }) => spec?.rules ?? []);
  return [...new Map(rules.map((rule) => [canonical(rule), rule]))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, rule]) => rule);
}

function render(role: TenantRole, roles: TenantRole[]): Role {
  const { name, uid = '', labels: all = {} } = role.metadata;
  const labels = Object.fromEntries(Object.entries(all).filter(([key]) => !new RegExp(WIDENING_LABELS).test(key)));
  return {
    apiVersion: RBAC_VERSION,
    kind: 'ClusterRole',
    metadata: {
      name: customRoleName(name),
      labels: { ...labels, [Label.role]: name, [Label.installation]: 'true' },
      annotations: { [Annotation.roleUid]: uid, [Annotation.managedKeys]: managedKeys(labels) },
    },
    rules: rulesOf(role, roles),
    aggregationRule: undefined,
  };
}

/** The clusters of the tenants that use it. */
export function clustersNeeding(
  role: TenantRole | undefined,
  tenants: Iterable<Tenant>,
  clusters: Cluster[],
): string[] {
  const name = role?.metadata.name ?? '';
  const users = [...tenants].filter(
    (tenant) =>
      customRolesOf(tenant).includes(name) &&
      !tenant.metadata.deletionTimestamp &&
      !roleFault(tenant.metadata.name, name, role),
  );
  return [
    ...new Set(users.flatMap((tenant) => placementOf(tenant, clusters).placed.map(({ metadata }) => metadata.name))),
  ].sort();
}

/** `role` is absent where it isn't needed. */
export function planClusterRole(live: Role | undefined, role: TenantRole | undefined, roles: TenantRole[]): Write[] {
  // A finalizer would keep a deleted role granting, so that one is emptied instead.
  if (!role && live?.metadata.finalizers?.length && live.rules?.length)
    return [{ action: 'configured', object: { ...live, rules: [] } as Role }];
  if (!role) return remove([live]);
  const wanted = render(role, roles);
  const write = compare(live, wanted, ({ rules, aggregationRule }) =>
    canonical(rules ?? []) === canonical(wanted.rules) && !aggregationRule ? [] : ['rules'],
  );
  return write.action === 'unchanged' ? [] : [write];
}

/** With a foreground deletion, Kubernetes deletes a tenant's roles at once. One deleted much earlier or later was meant. */
const CASCADE_MS = 60_000;

function wentWith({ metadata }: TenantRole, tenant: AnyTenant): boolean {
  const gap = Date.parse(metadata.deletionTimestamp ?? '') - Date.parse(tenant.metadata.deletionTimestamp ?? '');
  return (
    gap >= 0 && gap <= CASCADE_MS && metadata.ownerReferences?.some(({ uid }) => uid === tenant.metadata.uid) === true
  );
}

export function rolesToRestore(tenant: AnyTenant, roles: TenantRole[]): TenantRole[] {
  return roles.filter((role) => role.spec?.tenant === tenant.metadata.name && (isLive(role) || wentWith(role, tenant)));
}

/** Whether it came from a backup, naming its tenant's old UID, so that Kubernetes deleted it on arrival. */
export function isStillborn(
  { metadata: { creationTimestamp = '', deletionTimestamp = '', ownerReferences = [] } }: TenantRole,
  tenant: Tenant | undefined,
): boolean {
  const { name, uid, deletionTimestamp: gone } = tenant?.metadata ?? {};
  const stale = ownerReferences.some((owner) => owner.kind === 'Tenant' && owner.name === name && owner.uid !== uid);
  return stale && !gone && Date.parse(deletionTimestamp) - Date.parse(creationTimestamp) <= CASCADE_MS;
}

type Ties = Pick<ObjectMeta, 'ownerReferences' | 'finalizers'>;

/** Its metadata with no tie to any tenant. */
export function untied({ metadata }: TenantRole): Required<Ties> {
  return {
    ownerReferences: (metadata.ownerReferences ?? []).filter(
      ({ apiVersion, kind }) => apiVersion !== API_VERSION || kind !== 'Tenant',
    ),
    finalizers: (metadata.finalizers ?? []).filter((finalizer) => finalizer !== FINALIZER),
  };
}

/**
 * The owner reference and finalizer that a role lacks or should lose, if any. `tenant` is the one that its spec names.
 * The finalizer keeps it readable for as long as that tenant can be restored.
 */
export function tiesDue(role: TenantRole, tenant: Tenant | undefined): Ties | undefined {
  const { ownerReferences = [], finalizers = [], deletionTimestamp } = role.metadata;
  const free = untied(role);
  const restorable = tenant && wentWith(role, tenant) && hasFinalizer(tenant) && !isFinal(tenant);
  let wanted: Required<Ties>;
  if (deletionTimestamp) wanted = { ownerReferences, finalizers: restorable ? finalizers : free.finalizers };
  else if (tenant && !tenant.metadata.deletionTimestamp) {
    const owner = {
      apiVersion: API_VERSION,
      kind: 'Tenant',
      name: tenant.metadata.name,
      uid: tenant.metadata.uid ?? '',
    };
    wanted = { ownerReferences: [...free.ownerReferences, owner], finalizers: [...free.finalizers, FINALIZER] };
  } else {
    // A reference to its own tenant stays, for Kubernetes to act on.
    const own = ownerReferences.some(({ kind, name }) => kind === 'Tenant' && name === role.spec?.tenant);
    wanted = own ? { ownerReferences, finalizers } : free;
  }
  const sorted = (ties: Required<Ties>): string =>
    canonical([ties.ownerReferences.map(({ uid }) => uid).sort(), ties.finalizers.toSorted()]);
  return sorted(wanted) === sorted({ ownerReferences, finalizers }) ? undefined : wanted;
}
