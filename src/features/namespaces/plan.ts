import type { KubeObject, Namespace } from '../../platform/kube/objects.js';
import { compare, remove } from '../../tenant/compare.js';
import type { ResolvedSpec } from '../../tenant/defaults.js';
import { ownMetadata, without, type Extras } from '../../tenant/metadata.js';
import { Annotation, GROUP, isReservedNamespace, Label } from '../../tenant/names.js';
import type { Snapshot, Write } from '../../tenant/snapshot.js';
import { holderMarks } from '../access/temporary.js';
import { policyLackedFor, releaseMarks } from '../approvals/state.js';
import { allowedAnnotation, type AllowLists } from '../guardrails/schema.js';
import { directionsOf } from '../network/plan.js';
import { nodeMarks } from '../nodes/state.js';
import { suspensionLabels } from '../suspension/state.js';
import type { NamespaceEntry } from './schema.js';

/** Resources that pods, Services and claims use up. Only a tenant that counts anything else sends us its other objects. */
const OF_WORKLOADS =
  /^(?!(secrets|configmaps|replicationcontrollers|resourcequotas)$|count\/(?!(pods|services|persistentvolumeclaims)$))/;

function budgetScope({ quota, scopedQuotas }: ResolvedSpec): string | undefined {
  const resources = [quota, ...scopedQuotas.map(({ hard }) => hard)].flatMap((totals) => Object.keys(totals));
  if (resources.length === 0) return undefined;
  return resources.every((resource) => OF_WORKLOADS.test(resource)) ? 'workloads' : 'all';
}

function closedDirections({ membersMayOpen, isolation, policies }: ResolvedSpec, namespace: string): string[] {
  const own = policies.filter((policy) => (policy.namespace ?? namespace) === namespace);
  const closed = new Set([...(isolation ? ['Ingress'] : []), ...own.flatMap(({ spec }) => directionsOf(spec))]);
  return membersMayOpen ? [] : [...closed].sort();
}

/**
 * What the admission policies and the webhook need to know of a namespace. It stands on the namespace itself, so it
 * holds with no worker and with no Tenant.
 */
function guardMarks(spec: ResolvedSpec, namespace: string): Required<Omit<Extras, 'namespace'>> {
  const lists = Object.entries(spec.allowed) as [keyof AllowLists, string[]][];
  const [budget, closed] = [budgetScope(spec), closedDirections(spec, namespace)];
  const nodes = nodeMarks(spec.nodes);
  return {
    labels: {
      ...nodes.labels,
      ...suspensionLabels(spec),
      ...(budget && { [Label.budget]: budget }),
      ...(lists.length > 0 && { [Label.allowLists]: 'true' }),
    },
    annotations: {
      ...nodes.annotations,
      ...(closed.length > 0 && { [Annotation.closed]: closed.join(',') }),
      ...Object.fromEntries(lists.map(([name, items]) => [allowedAnnotation(name), items.join(',')])),
    },
  };
}

export const RELEASED = 'released, contents kept';

/** The products that tenants move in from. Kubernetes would delete a namespace with its owner there, as uninstalling does. */
const FORMER_OWNERS = /(^|\.)(capsule\.clastix|kubesphere|kubezoo|verrazzano)\.io\//;

/** An import that wasn't given a namespace can't know its pod security level, and says `privileged`. */
function levelLostBy(wanted: string, { metadata: { labels = {} } }: KubeObject): string | undefined {
  const { [Label.podSecurity]: level = 'privileged' } = labels;
  const movingIn = Object.keys(labels).some((key) => FORMER_OWNERS.test(key) || key === 'verrazzano-managed');
  return movingIn && wanted === 'privileged' && level !== 'privileged' ? level : undefined;
}

export function ownNamespace(tenant: string, name: string, podSecurity: string, extras: Extras): Namespace {
  const metadata = ownMetadata(tenant, name, extras);
  const labels = { ...metadata.labels, [Label.podSecurity]: podSecurity };
  const annotations = { ...metadata.annotations, [Annotation.owner]: tenant };
  return { apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels, annotations } };
}

function render(snapshot: Snapshot, entry: NamespaceEntry): Namespace {
  const { name: tenant, spec, cluster, presence } = snapshot;
  const marks = guardMarks(spec, entry.name);
  const namespace = ownNamespace(tenant, entry.name, entry.podSecurity ?? spec.podSecurity, {
    labels: { ...cluster?.spec?.namespaceLabels, ...entry.labels, ...marks.labels },
    annotations: {
      ...entry.annotations,
      ...marks.annotations,
      ...(presence === 'placed' && !snapshot.held.includes(entry.name) && holderMarks(snapshot, entry.name)),
    },
  });
  if (presence !== 'mirror') return namespace;
  const labels = { ...namespace.metadata.labels, [Label.accessEnded]: tenant };
  return { ...namespace, metadata: { ...namespace.metadata, labels } };
}

/** Why the tenant can't have a namespace that its spec lists, if it can't. */
function objection(snapshot: Snapshot, { name, adopt, podSecurity }: NamespaceEntry): string | undefined {
  if (isReservedNamespace(name)) return 'is reserved';
  const live = snapshot.get('Namespace', name);
  const owner = live?.metadata.annotations?.[Annotation.owner];
  if (!live || owner === snapshot.name) return undefined;
  if (owner && !snapshot.falselyMarked.has(name))
    return `belongs to the tenant "${owner}", which must release it first`;
  const releasedByIt =
    live.metadata.labels?.[Label.releasedFrom] === snapshot.name && snapshot.inventory.released.includes(name);
  // "adopt" speaks of the clusters that the tenant is placed on.
  if (snapshot.presence === 'mirror' && !releasedByIt)
    return "already exists in the management cluster, so a member's account can't be given one of that name";
  const policy = !releasedByIt && policyLackedFor(snapshot.tenant, live);
  if (policy)
    return `was released under the approval policy "${policy}", so only a tenant under that policy may adopt it; an administrator can remove its annotation ${Annotation.approvalPolicies}`;
  const level = adopt && !releasedByIt && levelLostBy(podSecurity ?? snapshot.spec.podSecurity, live);
  if (level)
    return `enforces the pod security level ${level}, which adopting would lift; set podSecurity, or remove that label first`;
  return adopt || releasedByIt ? undefined : 'already exists; set "adopt: true" on it to take it over';
}

/** The namespaces of the spec that the tenant can't have, by their place in it. */
export function namespaceConflicts(snapshot: Snapshot): { index: number; message: string }[] {
  return (snapshot.presence === 'absent' ? [] : snapshot.spec.namespaces).flatMap((entry, index) => {
    const reason = objection(snapshot, entry);
    return reason ? [{ index, message: `namespace "${entry.name}" ${reason}` }] : [];
  });
}

/** Namespaces that the tenant wants and may have, but that must finish going before they can be made again; and those being purged. */
export function terminatingNamespaces(snapshot: Snapshot): Namespace[] {
  const allowed = snapshot.wanted.filter((entry) => !objection(snapshot, entry));
  const live = allowed.flatMap(({ name }) => snapshot.get<Namespace>('Namespace', name) ?? []);
  return [...live, ...snapshot.purged].filter(({ metadata }) => metadata.deletionTimestamp);
}

/** Admission acts on our keys, so one that a copy, a restore or an earlier owner left must go, whoever wrote it. */
const staleMarks = (live: object = {}, wanted: object = {}): string[] =>
  Object.keys(live).filter((key) => key.startsWith(`${GROUP}/`) && !(key in wanted));

/** Creating fails if the name is taken, and adopting if the version has moved, so of two claims exactly one wins. */
export function* planNamespaces(snapshot: Snapshot): Iterable<Write[]> {
  const plan = (entry: NamespaceEntry): Write => {
    const wanted = render(snapshot, entry);
    const reason = objection(snapshot, entry);
    if (reason) return { action: 'skipped', object: wanted, detail: reason };
    const live = snapshot.get<Namespace>('Namespace', entry.name);
    if (live?.metadata.deletionTimestamp)
      return { action: 'skipped', object: wanted, detail: 'is terminating, and will be made again' };
    if (!live) return compare(live, wanted);
    const { annotations, labels, ownerReferences: owners = [] } = live.metadata;
    const adopting = annotations?.[Annotation.owner] !== snapshot.name;
    const former = owners.filter(({ apiVersion }) => FORMER_OWNERS.test(apiVersion));
    const [staleLabels, staleAnnotations] = [
      // That one stays until saved bindings are back.
      staleMarks(labels, wanted.metadata.labels).filter((key) => key !== Label.accessEnded),
      staleMarks(annotations, wanted.metadata.annotations),
    ];
    const metadata = {
      ...live.metadata,
      labels: without(labels, staleLabels),
      annotations: without(annotations, staleAnnotations),
      ...(former.length > 0 && { ownerReferences: owners.filter((owner) => !former.includes(owner)) }),
    };
    return compare({ ...live, metadata }, wanted, () => [
      ...(adopting ? ['adopted'] : []),
      ...former.map(({ kind, name }) => `-owner ${kind}/${name}`),
      ...staleLabels.filter((key) => !adopting || key !== Label.releasedFrom).map((key) => `-label ${key}`),
      ...staleAnnotations.map((key) => `-annotation ${key}`),
    ]);
  };
  for (const entry of snapshot.wanted) yield [plan(entry)];
}

/** Takes our mark off. Contents, pod security and network policies stay. */
export function planRelease(snapshot: Snapshot): Write[] {
  const leaving = new Set(snapshot.leaving);
  for (const { metadata } of snapshot.doomed) leaving.delete(metadata.name);
  return snapshot.owned
    .filter(({ metadata }) => leaving.has(metadata.name))
    .map((live) => {
      const labels = {
        ...without(live.metadata.labels, [
          Label.tenant,
          Label.managedBy,
          Label.suspended,
          Label.allowLists,
          Label.budget,
          Label.nodes,
          Label.claimed,
        ]),
        [Label.releasedFrom]: snapshot.name,
      };
      const annotations = {
        ...without(live.metadata.annotations, [Annotation.owner, Annotation.temporaryHolders]),
        ...releaseMarks(snapshot.tenant),
      };
      return {
        action: 'configured',
        object: { ...live, metadata: { ...live.metadata, labels, annotations } },
        detail: RELEASED,
      };
    });
}

export function planNamespaceDeletion(snapshot: Snapshot): Write[] {
  return remove(snapshot.doomed);
}
