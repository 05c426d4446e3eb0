import type { ChangeSet } from '../../platform/change-set.js';
import {
  decode,
  readAttempts,
  readFailure,
  readLostTasks,
  readSignals,
  type HistoryEvent,
} from '../../platform/temporal/attempts.js';
import { Grpc, grpcCause, hasCode, promptly, type Queue } from '../../platform/temporal/connect.js';
import { ANNOUNCE_SIGNAL, TENANT_WORKFLOW, workflowIdOf } from '../../tenant/operation.js';
import { toRecords } from './records.js';
import type { HistoryQuery, OperationRecord } from './schema.js';

interface Execution {
  workflowId: string;
  runId: string;
}

export interface ListedRun extends Execution {
  open: boolean;
  startedMs: number;
}

const closes = (event: HistoryEvent | undefined): boolean =>
  Object.entries(event ?? {}).some(
    ([field, value]) =>
      value && /^workflowExecution(Completed|Failed|TimedOut|Canceled|Terminated|ContinuedAsNew)Event/.test(field),
  );

/** For `catch`: a run may expire between being listed and being read. A missing namespace is still an error. */
function ifExpired(error: unknown): undefined {
  if (hasCode(error, Grpc.notFound) && !/^namespace/i.test(grpcCause(error)?.details ?? '')) return undefined;
  throw error;
}

export async function readRun({ client }: Queue, { workflowId, runId }: Execution): Promise<OperationRecord[]> {
  const execution = { workflowId, runId };
  const request = { namespace: client.options.namespace, execution };
  const events: HistoryEvent[] = [];
  let nextPageToken: Uint8Array | undefined;
  do {
    const page = await promptly(client, () =>
      client.workflowService.getWorkflowExecutionHistory({ ...request, nextPageToken }),
    ).catch(ifExpired);
    events.push(...(page?.history?.events ?? []));
    nextPageToken = page?.nextPageToken;
  } while (nextPageToken?.length);

  const attempts = readAttempts(events);
  const open = events.length > 0 && !closes(events.at(-1));
  const unfinished = open ? attempts.filter(({ endedAt }) => !endedAt) : [];
  // History has nothing on an activity's retries until it ends.
  const described =
    unfinished.length > 0
      ? await promptly(client, () => client.workflowService.describeWorkflowExecution(request))
      : undefined;
  for (const attempt of unfinished) {
    const pending = described?.pendingActivities.find(({ activityId }) => activityId === attempt.activityId);
    const [failure, changes] = [readFailure(pending?.lastFailure), decode<ChangeSet>(pending?.heartbeatDetails)];
    Object.assign(attempt, {
      tries: pending?.attempt ?? 1,
      failure: failure && { ...failure, changes },
      progress: changes?.progress,
    });
  }
  return toRecords(attempts, {
    ...execution,
    open,
    announcements: readSignals(events, ANNOUNCE_SIGNAL),
    lostTasks: readLostTasks(events),
  });
}

/** Listing is eventually consistent, so the newest run is asked for directly. */
export async function latestRun({ client, taskQueue }: Queue, tenant: string): Promise<Execution[]> {
  const workflowId = workflowIdOf(taskQueue, tenant);
  const request = { namespace: client.options.namespace, execution: { workflowId } };
  const found = await promptly(client, () => client.workflowService.describeWorkflowExecution(request)).catch(
    ifExpired,
  );
  const runId = found?.workflowExecutionInfo?.execution?.runId;
  return runId ? [{ workflowId, runId }] : [];
}

/** Oldest first. */
export async function listRuns(queue: Queue, { tenant, since, until }: HistoryQuery): Promise<ListedRun[]> {
  const { client, taskQueue } = queue;
  const query = [
    tenant
      ? `(WorkflowId = ${JSON.stringify(workflowIdOf(taskQueue, tenant))} OR WorkflowId STARTS_WITH ${JSON.stringify(workflowIdOf(taskQueue, `${tenant}@`))})`
      : `TaskQueue = ${JSON.stringify(taskQueue)} AND WorkflowType = "${TENANT_WORKFLOW}"`,
    ...(since ? [`(CloseTime >= "${since.toISOString()}" OR ExecutionStatus = "Running")`] : []),
    ...(until ? [`StartTime <= "${until.toISOString()}"`] : []),
  ].join(' AND ');
  const runs: ListedRun[] = [];
  let nextPageToken: Uint8Array | undefined;
  do {
    const page = await promptly(
      client,
      () =>
        client.workflowService.listWorkflowExecutions({ namespace: client.options.namespace, query, nextPageToken }),
      30_000,
    );
    for (const { execution, startTime, closeTime } of page.executions) {
      runs.push({
        workflowId: execution?.workflowId ?? '',
        runId: execution?.runId ?? '',
        startedMs: Number(startTime?.seconds) * 1000 + (startTime?.nanos ?? 0) / 1e6,
        open: !closeTime,
      });
    }
    nextPageToken = page.nextPageToken;
  } while (nextPageToken?.length);
  const latest = (tenant ? await latestRun(queue, tenant) : []).map((run) => ({
    ...run,
    open: true,
    startedMs: Date.now(),
  }));
  return [
    ...new Map([...runs.sort((a, b) => a.startedMs - b.startedMs), ...latest].map((run) => [run.runId, run])).values(),
  ];
}
