import type { StepContext } from '../../activities/context.js';
import { defineSteps } from '../../activities/define-step.js';
import { recordEvent } from '../../activities/events.js';
import { MAINTENANCE_WORDING } from '../../features/control-plane/maintenance/state.js';
import { withRecorded } from '../../features/history/changes.js';
import { notify } from '../../features/hooks/notices.js';
import { SUSPENSION_WORDING } from '../../features/suspension/state.js';
import type { Change } from '../../platform/change-set.js';
import { identify } from '../../platform/kube/objects.js';
import { Annotation, FINALIZER } from '../names.js';
import type { TenantOnCluster } from '../on-cluster.js';
import { type Ending, isRoutine, type Operation, type OperationKind } from '../operation.js';
import { hasFinalizer, pendingRequest } from '../request.js';
import type { Tenant } from '../schema.js';
import { isWell } from '../settled.js';
import type { Snapshot } from '../snapshot.js';
import { grantsOf } from '../target-cluster.js';
import { withStatus } from './combine.js';
import { statusMessage, type Report } from './reason.js';
import { finalReport, finalStatus, reportedStatus, workingPhase } from './report.js';
import type { TenantStatus } from './schema.js';

const COMPARING = 'comparing the cluster with the spec';

/** By operation: what the status says while it runs, and the reason of the Event at its end. */
const OPERATION_WORDING: Partial<Record<OperationKind, { progress?: string; event: string }>> = {
  create: { progress: 'creating namespaces, guards, access and credentials', event: 'Created' },
  update: { event: 'Updated' },
  rotate: { progress: 'replacing the kubeconfig', event: 'Rotated' },
  renew: { progress: 'renewing the kubeconfig', event: 'Renewed' },
  repair: { progress: COMPARING, event: 'Repaired' },
  unpause: { progress: COMPARING, event: 'Unpaused' },
  claim: { event: 'Claimed' },
  purge: { progress: 'destroying what was released', event: 'Purged' },
  'call-hooks': { progress: 'calling its hooks', event: 'HooksCalled' },
  'grant-access': { progress: 'giving the access that was approved', event: 'AccessGranted' },
  'end-access': { progress: 'ending access whose time is up', event: 'AccessEnded' },
  ...MAINTENANCE_WORDING,
  ...SUSPENSION_WORDING,
};

/** Once placement or roles begin to change, neither version holds: changing them back must not look like no change. */
function unsettleGrants(status: TenantStatus, { clusterVersion }: Operation): TenantStatus {
  const clusters = status.clusters?.map((state) =>
    state.observedVersion && grantsOf(state.observedVersion) !== grantsOf(clusterVersion)
      ? { ...state, observedVersion: '- changing' }
      : state,
  );
  return { ...status, clusters };
}

/** Takes the request: notes it in the status, then moves it off the Tenant as the finalizer goes on. Nothing else is written before. */
export function ensureFinalizer(context: StepContext): Promise<void> {
  return context.racing(async () => {
    const { kind } = context.operation;
    const requested = pendingRequest(await context.tenant()) !== undefined;
    if (requested || !isRoutine(kind)) {
      const report: Report = {
        phase: workingPhase(context.operation),
        reason: 'Progressing',
        message: OPERATION_WORDING[kind]?.progress ?? 'applying a change',
      };
      await context.writeStatus((tenant) =>
        withRecorded(
          unsettleGrants(reportedStatus(tenant, report, new Date()), context.operation),
          tenant,
          context.operation,
        ),
      );
    }
    await takeRequest(context);
  });
}

export const finalizerChanges = (tenant: TenantOnCluster, { cluster }: Operation): Change[] =>
  cluster || hasFinalizer(tenant)
    ? []
    : [{ action: 'configured', object: identify(tenant.stored), detail: '+finalizer' }];

/** For after the request is in the status. */
export async function takeRequest(context: StepContext): Promise<void> {
  if (context.operation.cluster) return;
  const tenant = await context.tenant();
  const [held, requested] = [hasFinalizer(tenant), pendingRequest(tenant) !== undefined];
  if (held && !requested) return;
  const finalizers = held ? undefined : [...(tenant.metadata.finalizers ?? []), FINALIZER];
  const annotations = requested ? { [Annotation.request]: null, [Annotation.actor]: null } : undefined;
  const [change] = finalizerChanges(tenant, context.operation);
  const patch = (): Promise<Tenant> => context.kube.patchMetadata(tenant.stored, { finalizers, annotations });
  context.setTenant(await (change ? context.recorder.record(change, patch) : context.recorder.attempt([], patch)));
}

/** The client loads this file too, and a control plane's code would bring node-forge with it. */
async function hasSpecConflicts(snapshot: Snapshot): Promise<boolean> {
  return (await import('../../features/control-plane/conflicts.js')).hasSpecConflicts(snapshot);
}

/** Tells the Hooks that listen, if the tenant as a whole comes to rest or changes its phase there. Says whether it does. */
async function notifyRest(context: StepContext, before: Tenant, after: Tenant): Promise<boolean> {
  const { phase } = after.status ?? {};
  if (phase === before.status?.phase || (phase !== 'Ready' && phase !== 'Suspended' && phase !== 'Failed'))
    return false;
  await notify(context, phase, { message: statusMessage(after), occasion: context.operation.id });
  return true;
}

export async function reportStatus(context: StepContext, ending: Ending = {}): Promise<{ failure?: string }> {
  // A hook's step writes the status by itself.
  if (context.operation.hooks) context.forget();
  const snapshot = await context.snapshot();
  const report = finalReport(snapshot, ending.failure, ending.contested);
  const failure = report.phase === 'Failed' ? report.message : ending.refusal;
  const { kind, generation } = context.operation;
  // The Event goes first: once the status says that we are done, we are.
  if (kind !== 'repair' || ending.changed) {
    if (!isWell(report.phase)) await recordEvent(context, 'Warning', report.reason, report.message);
    else if (!failure)
      await recordEvent(
        context,
        'Normal',
        OPERATION_WORDING[kind]?.event ?? kind,
        `Generation ${generation}: ${report.message}`,
      );
  }
  const objected = context.operation.hosted && ending.failure && (await hasSpecConflicts(snapshot));
  const render = (tenant: TenantOnCluster): TenantStatus => {
    const status = finalStatus(snapshot, tenant, report, new Date(), context.operation);
    return { ...status, chores: status.chores && { ...status.chores, objected: objected || undefined } };
  };
  const before = await context.tenant();
  const told =
    context.operation.listeners &&
    (await notifyRest(context, before.stored, withStatus(before, render(before), new Date())));
  await context.writeStatus(render);
  // Another cluster may have finished at the same moment.
  if (told === false) await notifyRest(context, before.stored, (await context.tenant()).stored);
  context.forget();
  return { failure };
}

export const statusSteps = defineSteps({
  ensureFinalizer: {
    summary: 'Notes the request in the status, and puts the finalizer on the Tenant.',
    run: ensureFinalizer,
  },
  reportStatus: {
    summary: 'Writes the outcome into the status, with an Event.',
    run: reportStatus,
  },
});
