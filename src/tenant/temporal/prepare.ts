import { ScheduleAlreadyRunning, type Client, type Connection } from '@temporalio/client';
import { msToTs } from '@temporalio/common';
import { poll } from '../../platform/poll.js';
import { Grpc, hasCode, promptly, type Queue } from '../../platform/temporal/connect.js';
import { SearchAttribute, SWEEP_WORKFLOW, sweepIdOf } from '../operation.js';

const DAY_S = 86_400;
const RETENTION_DAYS = 365;
/** The most that Temporal Cloud allows, so that advice to reach it can be followed anywhere. */
export const SHORT_RETENTION_DAYS = 90;
/** Values of Temporal's IndexedValueType. */
const [KEYWORD, KEYWORD_LIST] = [2, 7];

const ignoring =
  (...codes: number[]) =>
  (error: unknown): undefined => {
    if (hasCode(error, ...codes)) return undefined;
    throw error;
  };

/** Creates the namespace if it is missing, and gives its retention in days. */
async function ensureNamespace(client: Client): Promise<number> {
  const { namespace } = client.options;
  const found = await promptly(client, () => client.workflowService.describeNamespace({ namespace })).catch(
    ignoring(Grpc.notFound),
  );
  if (found) return Number(found.config?.workflowExecutionRetentionTtl?.seconds) / DAY_S;
  const request = { namespace, workflowExecutionRetentionPeriod: msToTs(RETENTION_DAYS * DAY_S * 1000) };
  await promptly(client, () => client.workflowService.registerNamespace(request)).catch(ignoring(Grpc.alreadyExists));
  // The server's parts learn of a new namespace from a cache.
  const probe = { namespace, pageSize: 1 };
  await poll(
    () => promptly(client, () => client.workflowService.listWorkflowExecutions(probe)).catch(ignoring(Grpc.notFound)),
    { forMs: 30_000 },
  );
  return RETENTION_DAYS;
}

/** The operation's attribute goes first: a run that has the tenant's counts on both. */
async function ensureSearchAttributes(client: Client): Promise<boolean> {
  const { namespace } = client.options;
  const { operatorService } = client.connection as Connection;
  try {
    const { customAttributes } = await promptly(client, () => operatorService.listSearchAttributes({ namespace }));
    for (const [name, type] of [
      [SearchAttribute.operation, KEYWORD_LIST],
      [SearchAttribute.tenant, KEYWORD],
    ] as const) {
      if (name in customAttributes) continue;
      await promptly(client, () =>
        operatorService.addSearchAttributes({ namespace, searchAttributes: { [name]: type } }),
      ).catch(ignoring(Grpc.alreadyExists));
    }
    return true;
  } catch (error) {
    return ignoring(Grpc.permissionDenied, Grpc.unimplemented, Grpc.invalidArgument)(error) ?? false;
  }
}

/** Makes Temporal ready for an installation, and gives warnings. Safe to repeat. */
export async function prepareTemporal(client: Client): Promise<string[]> {
  const { namespace } = client.options;
  const days = await ensureNamespace(client);
  const warnings: string[] = [];
  if (days < SHORT_RETENTION_DAYS) {
    warnings.push(
      `Temporal's namespace "${namespace}" keeps history for only ${Number(days.toFixed(1))} day(s), and that is the audit trail. ` +
        `Raise it with "temporal operator namespace update -n ${namespace} --retention ${SHORT_RETENTION_DAYS}d" or, on Temporal Cloud, ` +
        `which allows no more, with "tcld namespace retention set -n ${namespace} --retention-days ${SHORT_RETENTION_DAYS}". ` +
        'To keep history for longer, install with --audit-store, or export it with "tenantry history --all".',
    );
  }
  if (!(await ensureSearchAttributes(client))) {
    warnings.push(
      `To filter runs in Temporal's UI, register the search attributes ${SearchAttribute.operation} (KeywordList), then ${SearchAttribute.tenant} (Keyword).`,
    );
  }
  return warnings;
}

/** How many sweeps the Schedule has started. Nothing, if there is no Schedule. */
export async function countSweeps({ client, taskQueue }: Queue): Promise<number | undefined> {
  const found = await promptly(client, () =>
    client.workflowService.describeSchedule({ namespace: client.options.namespace, scheduleId: sweepIdOf(taskQueue) }),
  ).catch(ignoring(Grpc.notFound));
  return found && Number(found.info?.actionCount ?? 0);
}

/** Creates the sweep's Schedule, or corrects its interval. */
export async function ensureSweep(
  { client, taskQueue }: Queue,
  everySeconds: number,
  { now = false } = {},
): Promise<void> {
  const scheduleId = sweepIdOf(taskQueue);
  const spec = { intervals: [{ every: everySeconds * 1000 }] };
  try {
    await promptly(client, () =>
      client.schedule.create({
        scheduleId,
        spec,
        action: { type: 'startWorkflow', workflowType: SWEEP_WORKFLOW, workflowId: scheduleId, taskQueue },
        state: { triggerImmediately: now },
        policies: { overlap: 'SKIP', catchupWindow: '1 minute' },
      }),
    );
  } catch (error) {
    if (!(error instanceof ScheduleAlreadyRunning)) throw error;
    const schedule = client.schedule.getHandle(scheduleId);
    await promptly(client, async () => {
      if ((await schedule.describe()).spec.intervals?.[0]?.every !== everySeconds * 1000)
        await schedule.update((old) => ({ ...old, spec }));
    });
  }
}
