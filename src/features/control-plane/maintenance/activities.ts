import { ScheduleAlreadyRunning } from '@temporalio/client';
import type { Change } from '../../../platform/change-set.js';
import type { Kube } from '../../../platform/kube/kube.js';
import { restartOnRace } from '../../../platform/rbac/index.js';
import { Grpc, hasCode, promptly, type Queue } from '../../../platform/temporal/connect.js';
import { ownQueue } from '../../../platform/temporal/own-queue.js';
import type { AnyTenant } from '../../../tenant/on-cluster.js';
import { TICK_WORKFLOW, workflowIdOf } from '../../../tenant/operation.js';
import { isPaused } from '../../../tenant/request.js';
import type { Tenant } from '../../../tenant/schema.js';
import { specOf } from '../../classes/state.js';
import { askedOf, SCHEDULED, type Schedule, type Tick } from './requests.js';
import { SCHEDULES } from './state.js';

interface Timing {
  cron: string;
  timeZone: string;
}

/** A Tenant that is gone, or going, has no schedule. */
function timingOf(tenant: AnyTenant | undefined, schedule: Schedule): Timing | undefined {
  const spec = tenant && !tenant.metadata.deletionTimestamp ? specOf(tenant).controlPlane : undefined;
  const { cron, timeZone = 'UTC' } = spec ? schedule.timing(spec) : {};
  return cron ? { cron, timeZone } : undefined;
}

export const scheduledTicks = (tenant: AnyTenant): Tick[] =>
  SCHEDULES.filter((schedule) => timingOf(tenant, schedule)).map(({ name }) => name);

export const hasSchedules = (tenant: AnyTenant): boolean => scheduledTicks(tenant).length > 0;

const ifMissing = (error: unknown): undefined => {
  if (hasCode(error, Grpc.notFound)) return undefined;
  throw error;
};

/** Makes a change. In a step, it puts that into history too. */
type Make = (change: Change, write: () => Promise<unknown>) => Promise<unknown>;

async function ensureSchedule(
  { client, taskQueue }: Queue,
  name: string,
  tick: Tick,
  timing: Timing | undefined,
  make: Make,
): Promise<unknown> {
  const scheduleId = workflowIdOf(taskQueue, name, tick);
  const request = { namespace: client.options.namespace, scheduleId };
  const held = await client.workflowService.describeSchedule(request).catch(ifMissing);
  const object = `Schedule/${name}/${tick}`;
  if (!timing) {
    const remove = (): Promise<unknown> => client.workflowService.deleteSchedule(request).catch(ifMissing);
    return held && make({ action: 'deleted', object }, remove);
  }
  // Temporal keeps a cron line only in a form of its own, so the note says what it was made from.
  const note = `${timing.cron} ${timing.timeZone}`;
  if (held?.schedule?.state?.notes === note) return;
  const spec = { cronExpressions: [timing.cron], timezone: timing.timeZone };
  if (held)
    return make({ action: 'configured', object, detail: note }, () =>
      client.schedule.getHandle(scheduleId).update((old) => ({ ...old, spec, state: { ...old.state, note } })),
    );
  return make({ action: 'created', object, detail: note }, () =>
    client.schedule
      .create({
        scheduleId,
        spec,
        state: { note },
        action: {
          type: 'startWorkflow',
          workflowType: TICK_WORKFLOW,
          workflowId: scheduleId,
          taskQueue,
          args: [name, tick],
        },
        // Ticks that an outage held up all run, and the latest counts.
        policies: { overlap: 'ALLOW_ALL', catchupWindow: '1 day' },
      })
      .catch((error: unknown) => {
        if (!(error instanceof ScheduleAlreadyRunning)) throw error;
      }),
  );
}

/** Makes, changes and deletes a tenant's Schedules. */
export async function syncSchedules(
  queue: Queue,
  name: string,
  tenant: AnyTenant | undefined,
  make: Make = (_, write) => write(),
): Promise<void> {
  await Promise.all(
    SCHEDULES.map((schedule) =>
      promptly(queue.client, () => ensureSchedule(queue, name, schedule.name, timingOf(tenant, schedule), make)),
    ),
  );
}

/** A Schedule has no authority: the spec must have it. One that has outlived its Tenant ends itself here. */
export function recordTick(management: Kube, name: string, tick: Tick, at: number): Promise<void> {
  return restartOnRace(async () => {
    const tenant = await management.get<Tenant>('Tenant', name);
    const schedule = SCHEDULES.find(({ name }) => name === tick);
    if (!tenant || !schedule || !timingOf(tenant, schedule)) return syncSchedules(ownQueue(), name, tenant);
    const { annotation, prefix, whilePaused } = schedule;
    const last = Number(askedOf(tenant, annotation)?.split('/').at(-1));
    // Whatever was asked later stands, and a tick that came late doesn't undo it.
    if (last >= at && last <= Date.now()) return;
    if (schedule.isPending?.(tenant) || (isPaused(tenant) && !whilePaused)) return;
    const value = [...(prefix ? [prefix] : []), SCHEDULED, at].join('/');
    await management.patchMetadata(tenant, { annotations: { [annotation]: value } });
  });
}
