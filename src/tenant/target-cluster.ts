import { requestedAccess } from '../features/access/defaults.js';
import { specOf } from '../features/classes/state.js';
import type { Cluster, ClusterSpec } from '../features/clusters/schema.js';
import { ownCluster } from '../features/control-plane/state.js';
import { outputCopies } from '../features/hooks/state.js';
import { allowedResources, allowOutputs, type AllowedResources, type Sources } from '../features/resources/state.js';
import type { TenantRole } from '../features/roles/schema.js';
import { selects } from '../platform/kube/selector.js';
import { isBuiltIn, Label, LOCAL_CLUSTER } from './names.js';
import { clusterOf, type AnyTenant, type TenantOnCluster } from './on-cluster.js';
import { memberClustersOf } from './per-cluster.js';
import type { ClusterState } from './status/schema.js';

/** What decides, besides its own spec, what a tenant gets. */
export interface ClustersAndRoles {
  clusters: Cluster[];
  roles: TenantRole[];
  /** What it may have copies of. Without these, it is known only where the tenant is placed. */
  sources?: Sources;
}

/** A Cluster, with what it is to hold of one tenant. */
export interface TargetCluster extends Cluster {
  /** `mirror`: only its namespaces, for the accounts of its member clusters to read. */
  presence: 'placed' | 'mirror' | 'absent';
  /** The UIDs of the TenantRoles that it names and may use, by name. */
  roles: Record<string, string>;
  /** What it may have of `spec.resources`. */
  resources: AllowedResources;
  /** What the spec names and can't have. */
  faults: string[];
  /** The installation's, which is set on the management cluster. */
  brake: ClusterSpec['deletionBrake'];
  /** The rest is for the management cluster alone. */
  memberClusters: string[];
  unplaced: ClusterState[];
  readers: { namespace: string; name: string }[];
}

/** Tools that write a manifest say so with this label too, and aren't controllers of it. */
const WRITERS = /^(tenantry|helm|kustomize.*)$/i;

/** The controller that a TenantRole is labelled as belonging to, if it isn't ours. */
export function otherManagerOf({ metadata: { labels = {} } }: TenantRole): string | undefined {
  const manager = labels['kubefed.io/managed'] === 'true' ? 'kubefed' : labels[Label.managedBy];
  return manager && !WRITERS.test(manager) ? manager : undefined;
}

export const isLive = (role: TenantRole): boolean => !role.metadata.deletionTimestamp && !otherManagerOf(role);

export function customRolesOf(tenant: AnyTenant): string[] {
  const access = [...(specOf(tenant).access ?? []), ...requestedAccess(tenant)];
  return [...new Set(access.map(({ role }) => role))].filter((role) => !isBuiltIn(role)).sort();
}

export function roleFault(tenant: string, name: string, role: TenantRole | undefined): string | undefined {
  if (!role || role.metadata.deletionTimestamp)
    return `there is no TenantRole "${name}"; the built-in roles are owner, admin, edit and view`;
  if (otherManagerOf(role)) return `the TenantRole "${name}" is managed by ${otherManagerOf(role)}`;
  return (role.spec?.tenant ?? tenant) === tenant ? undefined : `the TenantRole "${name}" belongs to another tenant`;
}

/** The Clusters that a tenant is to be on, and the ones that it names in vain. */
export function placementOf(tenant: AnyTenant, clusters: Cluster[]): { placed: Cluster[]; unplaced: ClusterState[] } {
  const own = ownCluster(tenant);
  if (own) return { placed: [own], unplaced: [] };
  const { selector, clusters: names = [LOCAL_CLUSTER] } = specOf(tenant).placement ?? {};
  const takes = ({ metadata: { name, deletionTimestamp }, status }: Cluster): boolean =>
    name === LOCAL_CLUSTER ||
    (status?.id !== undefined && (!deletionTimestamp || memberClustersOf(tenant).includes(name)));
  const chosen = clusters.filter(({ metadata }) =>
    selector ? selects(selector, metadata.labels) : names.includes(metadata.name),
  );
  const placed = chosen.filter(takes).sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1));
  const missing = selector
    ? []
    : [...new Set(names)].filter((name) => !placed.some(({ metadata }) => metadata.name === name));
  const unplaced = missing.map((name): ClusterState => {
    const cluster = chosen.find(({ metadata }) => metadata.name === name);
    if (!cluster || cluster.metadata.deletionTimestamp)
      return { name, state: 'Failed', message: `there is no Cluster "${name}"` };
    return { name, state: 'Pending', message: `waiting for the Cluster "${name}" to be prepared` };
  });
  return { placed, unplaced };
}

export function targetOf(
  tenant: TenantOnCluster,
  { clusters, roles, sources }: ClustersAndRoles,
): TargetCluster | undefined {
  const cluster = [...clusters, ownCluster(tenant)].find((one) => one?.metadata.name === clusterOf(tenant));
  if (!cluster) return undefined;
  const local = cluster.metadata.name === LOCAL_CLUSTER;
  const { placed, unplaced } = placementOf(tenant, clusters);
  const memberClusters = local ? placed.filter((other) => other !== cluster) : [];
  const readers = memberClusters.flatMap(({ spec }) => spec?.serviceAccount ?? []);
  const presence = placed.some(({ metadata }) => metadata.name === cluster.metadata.name)
    ? 'placed'
    : readers.length > 0
      ? 'mirror'
      : 'absent';
  const named = (presence === 'placed' ? customRolesOf(tenant) : []).map((name) => {
    const role = roles.find(({ metadata }) => metadata.name === name);
    return { name, uid: role?.metadata.uid ?? '', fault: roleFault(tenant.metadata.name, name, role) };
  });
  const nowhere = local && placed.length + unplaced.length === 0 ? ['no Cluster matches spec.placement.selector'] : [];
  const installation = clusters.find(({ metadata }) => metadata.name === LOCAL_CLUSTER)?.spec;
  const entries = presence === 'placed' ? tenant.spec?.resources : undefined;
  const resources = allowedResources(tenant.metadata.name, entries, sources, installation?.resourceKinds);
  if (presence === 'placed') allowOutputs(resources, outputCopies(tenant), sources);
  return {
    ...cluster,
    resources,
    presence,
    roles: Object.fromEntries(named.flatMap(({ name, uid, fault }) => (fault ? [] : [[name, uid]]))),
    faults: [...nowhere, ...named.flatMap(({ fault }) => fault ?? []), ...resources.faults],
    brake: installation?.deletionBrake,
    memberClusters: memberClusters.map(({ metadata }) => metadata.name),
    unplaced: local ? unplaced : [],
    readers,
  };
}

/**
 * Changes whenever the steps must run again on the cluster. A Cluster that is made again starts its generations anew. What
 * follows the space decides who has access, and is absent for a tenant that is on one cluster with built-in roles.
 */
export function versionOf(target: TargetCluster | undefined): string | undefined {
  if (!target) return undefined;
  const { metadata, presence, roles, faults, memberClusters, unplaced, readers, resources } = target;
  const grants = [
    ...(presence === 'placed' ? [] : [presence]),
    ...Object.values(roles),
    ...resources.copies.keys(),
    ...faults,
    ...memberClusters,
    ...unplaced.map(({ name, state }) => `${name}:${state}`),
    ...readers.map(({ namespace, name }) => `${namespace}/${name}`),
  ];
  const contents = [...resources.copies.values()].map(({ version }) => `.${version}`).join('');
  return [`${metadata.uid}/${metadata.generation}${contents}`, ...grants].join(' ');
}

/** A newer value of a source ends no operation, or one that changes often would keep a large tenant from ever being Ready. */
export const withoutContents = (version: string | undefined): string | undefined =>
  version?.replace(/^([^.\s]*)\S*/, '$1');

export const grantsOf = (version = ''): string => version.replace(/^\S*/, '');
