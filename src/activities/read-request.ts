import { awaitedClass, classOf } from '../features/classes/state.js';
import type { MemberClusters } from '../features/clusters/member-clusters.js';
import { needsRenewalAlone } from '../features/control-plane/drift.js';
import { isHosted } from '../features/control-plane/state.js';
import { storedKubeconfig } from '../features/credentials/plan.js';
import { isReversible, readSavedTenant } from '../features/deletion/undo/steps.js';
import { type Note, notedWriter } from '../features/history/authors.js';
import { changesFor } from '../features/history/changes.js';
import { readNotes } from '../features/history/webhook.js';
import { hooksChange, hooksDigest, isReadyForHooks, listenersOf } from '../features/hooks/due.js';
import { awaitsHooks, outputsVersion } from '../features/hooks/state.js';
import { assumeDrift, confirmDrift } from '../features/repair/drift.js';
import { withDeadline } from '../platform/kube/deadline.js';
import type { Kube } from '../platform/kube/kube.js';
import { pack } from '../platform/packed.js';
import { actorOf, claimant, SYSTEM } from '../tenant/actor.js';
import { additionsOf } from '../tenant/additions.js';
import { resolveSpec } from '../tenant/defaults.js';
import { operationDue } from '../tenant/due.js';
import { isUninstalling } from '../tenant/installation.js';
import { onMemberCluster, type TenantOnCluster } from '../tenant/on-cluster.js';
import { isEnding, isRoutine, type Operation, type OperationKind, type RequestReading } from '../tenant/operation.js';
import { hasFinalizer, isPaused, revisionOf } from '../tenant/request.js';
import { isWell } from '../tenant/settled.js';
import { isLarge, isSlowToRead } from '../tenant/size.js';
import { statusMessage } from '../tenant/status/reason.js';
import { versionOf, type TargetCluster } from '../tenant/target-cluster.js';
import { readingOf, readSnapshotFor, type Reading } from './reading.js';
import { rehearseOperation } from './rehearse-operation.js';
import type { Shared } from './run-step.js';
import { READS } from './tenant-steps.js';
import { readWholeIntent, type WholeIntent } from './whole-intent.js';

export interface RequestQuery {
  /** TENANT or TENANT@CLUSTER. */
  name: string;
  /** The id for the operation, if one is due. */
  id: string;
  verify: boolean;
  /** A review has just been tried. If it failed, other work mustn't wait for it. */
  skipReview?: boolean;
}

const PREPARATION_MS = 3000;
/** These go ahead while a tenant waits for its class. */
const NEEDS_NO_SPEC: OperationKind[] = ['pause', 'backup', 'renew-certificates', 'announce-expiry', 'expire', 'record'];

/** A restore that lost its run between releasing the old Tenant and making the new one. */
async function unfinishedRestore(kube: Kube, name: string, id: string): Promise<Operation | undefined> {
  const saved = await readSavedTenant(kube, name);
  return (
    saved && { id, kind: 'restore', tenant: name, uid: saved.uid, generation: 0, revision: '', actor: saved.actor }
  );
}

/** Drift may be reported twice. The second report leads to no operation, except for a large tenant, where it is a repair that writes nothing. */
async function driftDue(
  kube: Kube,
  memberClusters: MemberClusters,
  tenant: TenantOnCluster,
  cluster: TargetCluster | undefined,
): Promise<Pick<Operation, 'kind' | 'actor'> | undefined> {
  if (tenant.metadata.deletionTimestamp)
    return onMemberCluster(tenant) && hasFinalizer(tenant) ? { kind: 'finalize', actor: SYSTEM } : undefined;
  if (isPaused(tenant)) return undefined;
  // The watch or the sweep has confirmed it already, and this activity is too short for a second long reading.
  const trusted = (tenant.spec?.selfService ? isSlowToRead(tenant) : isLarge(tenant)) && !isHosted(tenant);
  const drift = await (trusted ? assumeDrift : confirmDrift)(kube, tenant, cluster, memberClusters);
  if (!drift) return undefined;
  return drift.claim
    ? { kind: 'claim', actor: claimant(drift.claim) }
    : { kind: 'repair', actor: actorOf(tenant, 'repair') };
}

const isRehearsed = ({ kind, large, hosted }: Operation): boolean => !large && !hosted && !NEEDS_NO_SPEC.includes(kind);

/**
 * Reads the tenant's objects and rehearses the steps, so that one signal announces all their changes. Gives the steps
 * that have nothing to do. Whatever goes wrong here is for the steps to meet again and report.
 */
async function prepare(
  kube: Kube,
  { announcements }: Shared,
  operation: Operation,
  reading: Reading,
  recorded: string | undefined,
): Promise<RequestReading['idle']> {
  try {
    const snapshot = await withDeadline(kube, PREPARATION_MS, (timed) =>
      readSnapshotFor(timed, operation, reading, READS),
    );
    operation.firstCredential = !storedKubeconfig(snapshot) || undefined;
    const { changes, idle } = await rehearseOperation(snapshot, operation, reading);
    // The first write waits for it.
    announcements.send(operation, changes, recorded).catch(() => {});
    return idle;
  } catch {
    return undefined;
  }
}

function classIn(tenant: TenantOnCluster): Operation['class'] {
  const assigned = classOf(tenant);
  return (
    assigned && {
      name: assigned.name,
      revision: assigned.revision,
      assignedAt: assigned.assignedAt,
      author: assigned.author,
    }
  );
}

/** The removals that are still owed to hooks that aren't required. */
function leftoverCalls(name: string, id: string, uid: string | undefined): Operation | undefined {
  return uid
    ? { id, kind: 'call-hooks', tenant: name, uid, generation: 0, revision: '', actor: SYSTEM, hooks: true }
    : undefined;
}

/** The operation that is due, and who asked for it. */
async function choose(
  kube: Kube,
  { memberClusters }: Shared,
  { tenant, cluster, reviewer, hooks, calls }: WholeIntent & { tenant: TenantOnCluster },
  { verify, now }: { verify: boolean; now: Date },
): Promise<(Pick<Operation, 'kind' | 'actor'> & { notes?: Note[] }) | undefined> {
  if (reviewer) return { kind: 'review', actor: reviewer };
  const due = operationDue(tenant, cluster, now);
  const asked = due === 'repair' && awaitsHooks(tenant) ? 'call-hooks' : due;
  const drift = !asked && verify && (await driftDue(kube, memberClusters, tenant, cluster));
  // What is asked may be stuck for months, so a renewal goes ahead of it.
  if (verify && !drift && (await needsRenewalAlone(kube, tenant).catch(() => false)))
    return { kind: 'renew-certificates', actor: SYSTEM };
  if (asked) {
    const notes = isRoutine(asked) ? [] : await readNotes(kube.hub, tenant.metadata.name);
    return { kind: asked, actor: actorOf(tenant, asked, (field) => notedWriter(tenant, notes, field)), notes };
  }
  if (drift) return drift;
  const { stored } = tenant;
  const isOwed = hooksChange(hooks, stored) !== undefined || (calls.owed && isReadyForHooks(stored));
  return isOwed && !onMemberCluster(tenant) && !tenant.metadata.deletionTimestamp
    ? { kind: 'call-hooks', actor: SYSTEM }
    : undefined;
}

/** Adds what the operation's kind needs to know. */
async function complete(
  kube: Kube,
  shared: Shared,
  { tenant, cluster, awaitsClass }: WholeIntent & { tenant: TenantOnCluster },
  operation: Operation,
  { verify, now, recorded }: { verify: boolean; now: Date; recorded?: string },
): Promise<Pick<RequestReading, 'idle' | 'reading'> & { operation: Operation }> {
  const [{ memory }, { kind }] = [shared, operation];
  if (kind === 'review') return { operation };
  if (!isEnding(kind)) {
    const fence = tenant.status?.phase !== undefined && !isWell(tenant.status.phase) && !isRoutine(kind);
    Object.assign(operation, { fence, drifted: verify && kind !== 'claim', clusterVersion: versionOf(cluster) });
    if ((awaitsClass || awaitedClass(tenant)) && !NEEDS_NO_SPEC.includes(kind))
      return { operation: { ...operation, awaitsClass: true } };
    const reading = readingOf(tenant, cluster);
    const idle = isRehearsed(operation) ? await prepare(kube, shared, operation, reading, recorded) : undefined;
    return { operation, idle, reading: memory.keep(reading) };
  }
  if (kind === 'abandon') return { operation };
  if (await isUninstalling(kube, tenant)) return { operation: { ...operation, kind: 'delete', detach: true } };
  return {
    reading: memory.keep(readingOf(tenant)),
    operation: { ...operation, retain: resolveSpec(tenant).retain, reversible: isReversible(tenant, now) },
  };
}

/** Reads the Tenant, the only record of intent, and says which operation is due. It changes none of the tenant's objects. */
export async function readRequest(
  kube: Kube,
  shared: Shared,
  { name, id, verify, skipReview }: RequestQuery,
): Promise<RequestReading> {
  const now = new Date();
  const at = now.toISOString();
  const intent = await readWholeIntent(kube, name, { verify, skipReview });
  const { tenant, cluster, hooks, calls } = intent;
  const member = kube.settings.member?.name;
  if (!tenant)
    return {
      at,
      operation: member
        ? undefined
        : ((await unfinishedRestore(kube, name, id)) ?? leftoverCalls(name, id, calls.removedUid)),
    };
  const { uid = '', generation = 0 } = tenant.metadata;
  const revision = revisionOf(tenant);
  const due = await choose(kube, shared, { ...intent, tenant }, { verify, now });
  if (!due) return { at, revision, failure: tenant.status?.phase === 'Failed' ? statusMessage(tenant) : undefined };

  const { kind, actor, notes = [] } = due;
  // A local activity that hangs on a dead cluster would hold a slot that the other clusters need.
  const large = isLarge(tenant) || cluster?.status?.reachable === false;
  const additions = additionsOf(tenant, now);
  const operation: Operation = {
    id,
    kind,
    actor,
    at,
    tenant: name,
    cluster: member,
    uid,
    generation,
    revision,
    class: classIn(tenant),
    resources: Boolean(tenant.spec?.resources?.length) || undefined,
    additions: additions.length > 0 ? additions : undefined,
    hooks: (!member && (calls.listed || hooksDigest(hooks, tenant.stored) !== undefined)) || undefined,
    outputs: (outputsVersion(tenant) ?? tenant.status?.observedOutputs) !== undefined || undefined,
    listeners: listenersOf(hooks, tenant.stored),
    large,
    hosted: isHosted(tenant) || undefined,
    chores: isHosted(tenant) || undefined,
  };
  const noted = changesFor(tenant, operation, notes, now);
  operation.records = noted?.digest;
  const recorded = noted && pack(noted.changes);
  const request = await complete(kube, shared, { ...intent, tenant }, operation, { verify, now, recorded });
  // Its first step will note in the status that history has this, so history must have it first. A Tenant that goes with
  // its CRD leaves all access as it is.
  if (recorded && !request.operation.detach) await shared.announcements.send(request.operation, {}, recorded);
  return { at, revision, ...request };
}
