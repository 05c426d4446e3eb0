import { inParallel } from '../../platform/parallel.js';
import { Grpc, hasCode, promptly, type Queue, TASK_QUEUES } from '../../platform/temporal/connect.js';
import { readAuditStore } from '../../tenant/installation.js';
import { sweepIdOf, workflowIdOf } from '../../tenant/operation.js';
import { SHORT_RETENTION_DAYS } from '../../tenant/temporal/prepare.js';
import { hasWorker } from '../../tenant/temporal/start.js';
import { scheduledTicks } from '../control-plane/maintenance/activities.js';
import type { Check, Fault } from './check.js';

const REACH_TEMPORAL = 'Check TEMPORAL_ADDRESS and TEMPORAL_NAMESPACE, and that Temporal is running.';

export const workers: Check = {
  name: 'Workers',
  well: 'they poll the task queues, and one has run a workflow',
  remedy: REACH_TEMPORAL,
  async run({ session, hasWorker: answers }) {
    const queue = await session.queue();
    if (await answers()) return [];
    const idle = await inParallel(Object.entries(TASK_QUEUES), async ([name, type]) =>
      (await session.onQueue(() => hasWorker(queue, type))) ? [] : [name],
    );
    return [
      idle.flat().length > 0
        ? [
            `no worker polls the ${idle.flat().join(' and ')} tasks of ${queue.taskQueue}`,
            'Start "tenantry worker" with the same Temporal namespace and cluster, or read its log.',
          ]
        : [
            `a worker polled ${queue.taskQueue} lately, but none ran a workflow when asked`,
            'Look at its /healthz and its log, and restart it.',
          ],
    ];
  },
};

export const retention: Check = {
  name: 'Retention',
  well: `history is kept for ${SHORT_RETENTION_DAYS} days or more, by Temporal or in the audit store`,
  remedy: REACH_TEMPORAL,
  async run({ session }) {
    const { namespace } = session.settings;
    const { config } = await session.onQueue(({ client }) =>
      promptly(client, () => client.workflowService.describeNamespace({ namespace })),
    );
    const days = Number(config?.workflowExecutionRetentionTtl?.seconds) / 86_400;
    if (days >= SHORT_RETENTION_DAYS || (await readAuditStore(session.reader))) return [];
    const remedy = `Run "temporal operator namespace update -n ${namespace} --retention ${SHORT_RETENTION_DAYS}d", or "tenantry install --audit-store BACKUPSTORE".`;
    return [[`Temporal keeps history for only ${Number(days.toFixed(1))} day(s), and there is no audit store`, remedy]];
  },
};

async function scheduleFaults({ client }: Queue, scheduleId: string, whenMissing: string): Promise<Fault[]> {
  const { namespace } = client.options;
  try {
    const { schedule } = await promptly(client, () =>
      client.workflowService.describeSchedule({ namespace, scheduleId }),
    );
    const remedy = `Run "temporal schedule toggle -n ${namespace} --schedule-id ${scheduleId} --unpause".`;
    return schedule?.state?.paused ? [[`the Schedule ${scheduleId} is paused`, remedy]] : [];
  } catch (error) {
    if (!hasCode(error, Grpc.notFound)) throw error;
    return [[`the Schedule ${scheduleId} is missing`, whenMissing]];
  }
}

export const schedules: Check = {
  name: 'Schedules',
  well: "the sweep's and the tenants' are there, and none is paused",
  remedy: REACH_TEMPORAL,
  async run({ session, tenants }) {
    const ticks = (await tenants()).flatMap((tenant) =>
      tenant.status?.controlPlane?.id
        ? scheduledTicks(tenant).map((tick) => [tenant.metadata.name, tick] as const)
        : [],
    );
    return session.onQueue(async (queue) => [
      ...(await scheduleFaults(queue, sweepIdOf(queue.taskQueue), 'Start a worker, which makes it again.')),
      ...(
        await inParallel(ticks, ([name, tick]) =>
          scheduleFaults(queue, workflowIdOf(queue.taskQueue, name, tick), 'The next sweep makes it again.'),
        )
      ).flat(),
    ]);
  },
};
