import type { StepContext } from '../../../activities/context.js';
import { defineSteps } from '../../../activities/define-step.js';
import { recordEvent } from '../../../activities/events.js';
import { Grpc, grpcCause } from '../../../platform/temporal/connect.js';
import { Terminal, waitingFor } from '../../../platform/temporal/failures.js';
import { ownQueue } from '../../../platform/temporal/own-queue.js';
import { ownClusterName } from '../../../tenant/names.js';
import type { MaintenanceInput, StepResult } from '../../../tenant/operation.js';
import { tenantOn } from '../../../tenant/per-cluster.js';
import { latestRequest } from '../../../tenant/request.js';
import { hasAnswered } from '../../../tenant/status/combine.js';
import { statusMessage, type Report } from '../../../tenant/status/reason.js';
import { reportedStatus, statusWithMaintenance, workingPhase } from '../../../tenant/status/report.js';
import type { MaintenanceStatus, ControlPlaneStatus } from '../../../tenant/status/schema.js';
import { restorationDue } from '../backup/plan.js';
import { restorationOf } from '../backup/state.js';
import { caRequestOf } from '../certificates/state.js';
import { readPlane } from '../context.js';
import { syncSchedules } from './activities.js';
import { isHalted } from './due.js';
import { nextMaintenance } from './next.js';

export const recordMaintenance = (context: StepContext, fields: MaintenanceStatus): Promise<unknown> =>
  context.writeStatus((tenant) => statusWithMaintenance(tenant, fields, new Date()));

/** The tenant's own steps stop when this is set, and go on when `installGuardrails` writes the status anew. */
export function takeOffline(context: StepContext, offline: ControlPlaneStatus['offline']): Promise<unknown> {
  // The roles and policies in a backup may be older ones.
  const prepared = offline === 'Moving' ? { prepared: undefined } : {};
  return context.writeStatus(({ status = {} }) =>
    status.controlPlane ? { ...status, controlPlane: { ...status.controlPlane, ...prepared, offline } } : status,
  );
}

/** Keeps what the spec asks for from being tried again, until the Tenant is changed or applied. */
export async function recordHalt(context: StepContext, message: string): Promise<void> {
  const request = latestRequest(await context.tenant())?.id;
  await recordMaintenance(context, {
    halted: {
      generation: context.operation.generation,
      classAssignedAt: context.operation.class?.assignedAt,
      request,
      message: message.slice(0, 1000),
    },
  });
}

async function chooseMaintenance(
  context: StepContext,
  { done = [] }: MaintenanceInput = {},
): Promise<Pick<StepResult, 'chore'>> {
  const tenant = await context.tenant();
  if (tenant.status?.chores?.halted && !isHalted(tenant)) await recordMaintenance(context, { halted: undefined });
  const plane = await readPlane(context);
  const { operation, progress: message } = nextMaintenance(plane, done) ?? {};
  if (!operation && !plane.storedKeys?.record.ready) throw new Terminal(tenant.status?.chores?.halted?.message);
  if (message) {
    const report: Report = { phase: workingPhase(context.operation), reason: 'Progressing', message };
    await context.writeStatus((live) => reportedStatus(live, report, new Date()));
  }
  return { chore: operation };
}

/** Notes the failure where it keeps the operation from being due. Whatever that had begun is then cancelled. */
async function abandonMaintenance(
  context: StepContext,
  { chore: operation, failure = '' }: MaintenanceInput = {},
): Promise<void> {
  const tenant = await context.tenant();
  const error = failure.slice(0, 1000);
  const request = restorationOf(tenant)?.request;
  await recordEvent(context, 'Warning', 'Abandoned', error);
  if (operation === 'restore' && request && restorationDue(await readPlane(context))?.request !== undefined)
    await recordMaintenance(context, { restore: { request, error } });
  else if (operation === 'restore' && tenant.status?.chores?.restore?.error === error) return;
  else if (operation === 'restore' || operation === 'migrate' || operation === 'upgrade')
    await recordHalt(context, error);
  else if (operation === 'trusting' || operation === 'serving')
    await recordMaintenance(context, { caRotation: { request: caRequestOf(tenant), error } });
  else if (operation !== 'clean') throw new Terminal(error);
}

/** What the tenant's own cluster is still doing about the spec, if anything. */
export function pendingInOwnCluster(context: StepContext): Promise<string[]> {
  return context.settle(async () => {
    context.forget();
    const own = tenantOn((await context.tenant()).stored, ownClusterName(context.operation.tenant));
    return own && !hasAnswered(own)
      ? [`the steps in its own cluster (${statusMessage(own).slice(0, 500) || 'not begun'})`]
      : [];
  });
}

async function awaitOwnCluster(context: StepContext): Promise<void> {
  const pending = await pendingInOwnCluster(context);
  if (pending.length > 0) throw waitingFor(pending);
}

async function ensureSchedules(context: StepContext): Promise<void> {
  const { operation, recorder } = context;
  await syncSchedules(ownQueue(), operation.tenant, await context.tenant(), recorder.record.bind(recorder)).catch(
    (error: unknown) => {
      const invalid = error instanceof TypeError || grpcCause(error)?.code === Grpc.invalidArgument;
      throw invalid
        ? new Terminal(`Temporal refuses a schedule: ${grpcCause(error)?.details ?? (error as Error).message}`)
        : error;
    },
  );
}

export const maintenanceSteps = defineSteps({
  chooseChore: {
    summary: 'Says which maintenance operation is due next.',
    run: chooseMaintenance,
  },
  abandonChore: {
    summary: 'Notes why a maintenance operation failed, so that it is no longer due.',
    run: abandonMaintenance,
  },
  awaitOwnCluster: {
    summary: "Waits for the tenant's steps in its own cluster to finish.",
    mode: 'regular',
    run: awaitOwnCluster,
  },
  ensureSchedules: {
    summary: 'Makes its Temporal Schedules match the spec.',
    run: ensureSchedules,
  },
});
