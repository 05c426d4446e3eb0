import type { Logger } from 'pino';
import { isInForce, timedAccess } from '../features/access/defaults.js';
import { assignmentOf, classOf, hasAppliedClass } from '../features/classes/state.js';
import type { MemberClusters } from '../features/clusters/member-clusters.js';
import { isHosted } from '../features/control-plane/state.js';
import { isFinal } from '../features/deletion/state.js';
import { expiryDue } from '../features/expiry/state.js';
import { recordDue } from '../features/history/due.js';
import { outputsVersion } from '../features/hooks/state.js';
import { DueTimes } from '../platform/due-times.js';
import type { Kube } from '../platform/kube/kube.js';
import { higherOf, type Priority } from '../platform/priority.js';
import { additionsOf, hasAppliedSettings, timesOf } from './additions.js';
import { TenantCache, type Change } from './cache.js';
import { operationDue } from './due.js';
import { LOCAL_CLUSTER } from './names.js';
import { onMemberCluster, type TenantOnCluster } from './on-cluster.js';
import type { Reconcile } from './operation.js';
import { memberClustersOf, nameOnCluster, splitNameOnCluster, tenantOn } from './per-cluster.js';
import { priorityOf, revokedBy } from './priority.js';
import { pendingRequest, revisionOf } from './request.js';
import type { Tenant } from './schema.js';
import { atRest, isSettled } from './settled.js';
import { statusReason } from './status/reason.js';
import { versionOf, withoutContents } from './target-cluster.js';

const CLIENT_SIGNAL_MS = 1000;

export interface Wanted extends Reconcile {
  /** Drop it if, by its turn, nothing is due any more: another worker has seen to it. */
  whileDue?: boolean;
}

/** What a feature's watch is given. */
export interface WatchContext {
  /** The cluster to watch. */
  kube: Kube;
  memberClusters: MemberClusters;
  known: TenantWatch;
  log: Logger;
  signal: AbortSignal;
  /** Signals a workflow, by default a tenant's, whose name is TENANT or TENANT@CLUSTER. */
  reconcile: (name: string, request: Wanted, workflowType?: string) => void;
  /** With no error, the kind's watch is established. */
  onHealth: (kind: string, error?: unknown) => void;
}

export interface Watch {
  /** Until the context's signal. */
  run?(): Promise<unknown>;
  /** Hears of each tenant that may have changed, once for each of its clusters. */
  onTenant?(name: string, cluster: string): void;
  /** Hears that urgent work has become due for TENANT or TENANT@CLUSTER, whoever signals it. */
  onUrgent?(name: string): void;
  /** Hears of any change to a Tenant, a Cluster or a TenantRole. After a list there is no `change`. */
  onChange?(kind: string, change?: Change): void;
}

/** What a workflow has been signalled for: the Tenant's revision, and what else decides its operation. */
interface Signalled {
  revision: string;
  setting: string;
  /** With the contents of its sources. A change of those alone waits for an operation that is making progress. */
  version?: string;
  /** It only rises, since a later change is carried out together with a revocation that still waits. */
  priority: Priority;
  isBehind: boolean;
}

/**
 * What becomes due with time, or from another cluster's run. The management cluster's own run goes on to the
 * grants and outputs that it has recorded.
 */
function besideSpec(tenant: TenantOnCluster, now: Date): string {
  if (onMemberCluster(tenant)) return `${additionsOf(tenant, now).join()} ${outputsVersion(tenant)}`;
  const ended = timedAccess(tenant).filter((entry) => !isInForce(entry, now));
  return `${ended.length} ${expiryDue(tenant, now)}`;
}

/** Makes `kubectl apply` and `kubectl delete` start the same workflows as the CLI. A settled tenant starts nothing. */
export class TenantWatch extends TenantCache {
  /** By tenant and cluster, while an operation is due, so that our own status writes send no signal. */
  readonly #signalled = new Map<string, Map<string, Signalled>>();
  readonly #dueTimes: DueTimes;
  #watches: Watch[] = [];

  constructor(private readonly context: Pick<WatchContext, 'kube' | 'signal' | 'reconcile' | 'onHealth'>) {
    super();
    this.#dueTimes = new DueTimes((name) => this.#see(name), context.signal);
  }

  /** Runs the other watches too, and tells them of each change. */
  async run(watches: Watch[] = []): Promise<void> {
    this.#watches = watches;
    await Promise.all([
      this.follow(this.context, {
        onTenant: (...news) => this.#see(...news),
        onChange: (kind, change) => watches.forEach((watch) => watch.onChange?.(kind, change)),
      }),
      ...watches.map((watch) => Promise.resolve(watch.run?.())),
    ]);
  }

  /** The priority of the operation that is due for TENANT or TENANT@CLUSTER, if one is. */
  dueAt(target: string): Priority | undefined {
    const [name, cluster] = splitNameOnCluster(target);
    return this.#signalled.get(name)?.get(cluster)?.priority;
  }

  #see(name: string, changed?: Set<string>, previous?: Tenant): void {
    const stored = this.tenants.get(name);
    this.#dueTimes.set(name, name, stored ? timesOf(stored) : []);
    const revoked = stored && revokedBy(previous, stored);
    const earlier = this.#signalled.get(name);
    const signalled = new Map<string, Signalled>();
    if (!stored) for (const watch of this.#watches) watch.onTenant?.(name, LOCAL_CLUSTER);
    for (const cluster of stored ? [LOCAL_CLUSTER, ...memberClustersOf(stored)] : []) {
      if (changed?.has(cluster) === false) {
        const standing = earlier?.get(cluster);
        if (standing) signalled.set(cluster, standing);
        continue;
      }
      const tenant = tenantOn(stored, cluster);
      const target = tenant && this.targetOf(tenant);
      for (const watch of this.#watches) watch.onTenant?.(name, cluster);
      const at = new Date();
      if (!tenant || !operationDue(tenant, target, at)) continue;
      // A cluster that answers again, too, is a reason to stop backing off.
      const version = tenant.metadata.deletionTimestamp ? undefined : versionOf(target);
      const outside = withoutContents(version) ?? (onMemberCluster(tenant) && isFinal(tenant));
      const now = {
        version,
        revision: revisionOf(tenant),
        setting: `${outside} ${target?.status?.reachable !== false} ${onMemberCluster(tenant) || isHosted(tenant) || memberClustersOf(tenant).length} ${classOf(tenant)?.movedBy && assignmentOf(tenant)} ${besideSpec(tenant, at)}`,
      };
      const before = earlier?.get(cluster);
      const isCurrent = before?.version === version || statusReason(tenant) === 'Progressing';
      // An operation has ended, and its tenant's labels, policies or hooks' outputs have changed meanwhile.
      const isBehind = atRest(tenant) && (!hasAppliedSettings(tenant) || recordDue(tenant));
      if (
        before?.revision === now.revision &&
        before.setting === now.setting &&
        isCurrent &&
        (!isBehind || before.isBehind)
      ) {
        signalled.set(cluster, { ...before, isBehind });
        continue;
      }
      // A revision is judged once.
      const revokes = revoked ?? (before?.revision === now.revision ? false : undefined);
      const priority = higherOf(before?.priority ?? 'background', priorityOf(tenant, target, revokes));
      this.#signalled.set(name, signalled.set(cluster, { ...now, priority, isBehind }));
      if (priority === 'urgent') for (const watch of this.#watches) watch.onUrgent?.(nameOnCluster(name, cluster));
      const request = { priority, whileDue: true };
      if (before?.revision === now.revision) this.context.reconcile(nameOnCluster(name, cluster), request);
      else
        this.#signal(tenant, cluster, {
          ...request,
          revision: !before && isAnswered(tenant) ? undefined : now.revision,
        });
    }
    if (signalled.size > 0) this.#signalled.set(name, signalled);
    else this.#signalled.delete(name);
  }

  #signal(tenant: TenantOnCluster, cluster: string, request: Wanted): void {
    const { name } = tenant.metadata;
    if (onMemberCluster(tenant) || !pendingRequest(tenant))
      return this.context.reconcile(nameOnCluster(name, cluster), request);
    // Our own client signals for itself. A second signal costs a workflow task, so it is sent only if the first is late.
    const untaken = (): boolean =>
      this.#signalled.get(name)?.get(cluster)?.revision === request.revision &&
      pendingRequest(this.tenants.get(name) ?? tenant) !== undefined;
    setTimeout(() => untaken() && this.context.reconcile(name, request), CLIENT_SIGNAL_MS).unref();
  }
}

/** Whether what is due comes from outside the Tenant. A run that has just finished this revision must take it as news. */
function isAnswered(tenant: TenantOnCluster): boolean {
  const moved = classOf(tenant)?.movedBy !== undefined && !hasAppliedClass(tenant);
  return (
    isSettled(tenant) ||
    (moved && !pendingRequest(tenant)) ||
    (onMemberCluster(tenant) && statusReason(tenant) === 'Held')
  );
}
