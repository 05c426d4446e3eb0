import type { Session } from '../../client/session.js';
import type { ChangeSet } from '../../platform/change-set.js';
import { ApiError, hasStatus, tolerate } from '../../platform/kube/errors.js';
import { inParallel } from '../../platform/parallel.js';
import {
  decode,
  readAttempts,
  readFailure,
  readLostTasks,
  readSignals,
  type HistoryEvent,
} from '../../platform/temporal/attempts.js';
import { Grpc, grpcCause, hasCode, promptly, type Queue } from '../../platform/temporal/connect.js';
import { VIEWER_ROLE } from '../../tenant/names.js';
import { ANNOUNCE_SIGNAL, TENANT_WORKFLOW, workflowIdOf } from '../../tenant/operation.js';
import { nameOnCluster } from '../../tenant/per-cluster.js';
import { API_PREFIX } from '../gateway/defaults.js';
import { toRecords } from './records.js';
import type { HistoryQuery, OperationRecord } from './schema.js';
import { historyParameters } from './state.js';

interface Execution {
  workflowId: string;
  runId: string;
}

const RUNS_AT_ONCE = 50;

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

async function readRun({ client }: Queue, execution: Execution): Promise<OperationRecord[]> {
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
async function latestRun({ client, taskQueue }: Queue, tenant: string): Promise<Execution[]> {
  const workflowId = workflowIdOf(taskQueue, tenant);
  const request = { namespace: client.options.namespace, execution: { workflowId } };
  const found = await promptly(client, () => client.workflowService.describeWorkflowExecution(request)).catch(
    ifExpired,
  );
  const runId = found?.workflowExecutionInfo?.execution?.runId;
  return runId ? [{ workflowId, runId }] : [];
}

async function listRuns(queue: Queue, { tenant, since }: HistoryQuery): Promise<Execution[]> {
  const { client, taskQueue } = queue;
  const query = [
    tenant
      ? `(WorkflowId = ${JSON.stringify(workflowIdOf(taskQueue, tenant))} OR WorkflowId STARTS_WITH ${JSON.stringify(workflowIdOf(taskQueue, `${tenant}@`))})`
      : `TaskQueue = ${JSON.stringify(taskQueue)} AND WorkflowType = "${TENANT_WORKFLOW}"`,
    ...(since ? [`(CloseTime >= "${since.toISOString()}" OR ExecutionStatus = "Running")`] : []),
  ].join(' AND ');
  const runs: (Execution & { started: number })[] = [];
  let nextPageToken: Uint8Array | undefined;
  do {
    const page = await promptly(
      client,
      () =>
        client.workflowService.listWorkflowExecutions({ namespace: client.options.namespace, query, nextPageToken }),
      30_000,
    );
    for (const { execution, startTime } of page.executions) {
      runs.push({
        workflowId: execution?.workflowId ?? '',
        runId: execution?.runId ?? '',
        started: Number(startTime?.seconds) + (startTime?.nanos ?? 0) / 1e9,
      });
    }
    nextPageToken = page.nextPageToken;
  } while (nextPageToken?.length);
  const ordered = [...runs.sort((a, b) => a.started - b.started), ...(tenant ? await latestRun(queue, tenant) : [])];
  return [...new Map(ordered.map(({ workflowId, runId }) => [runId, { workflowId, runId }])).values()];
}

const inOrder = (records: OperationRecord[][]): OperationRecord[] =>
  records.flat().sort((a, b) => Date.parse(a.startedAt) - Date.parse(b.startedAt));

/** The audit trail, oldest first. It needs only Temporal, so it works for a deleted tenant. */
export async function* readHistory(queue: Queue, query: HistoryQuery): AsyncGenerator<OperationRecord> {
  const runs = await listRuns(queue, query);
  const since = query.since?.getTime() ?? 0;
  for (let from = 0; from < runs.length; from += RUNS_AT_ONCE) {
    const records = await inParallel(runs.slice(from, from + RUNS_AT_ONCE), (run) => readRun(queue, run));
    yield* inOrder(records).filter(({ startedAt, durationMs }) => Date.parse(startedAt) + durationMs >= since);
  }
}

/** The operations of the tenant's newest run, and of the newest on each of these member clusters. */
export async function readLatest(
  queue: Queue,
  tenant: string,
  memberClusters: string[] = [],
): Promise<OperationRecord[]> {
  const runs = await inParallel([tenant, ...memberClusters.map((cluster) => nameOnCluster(tenant, cluster))], (name) =>
    latestRun(queue, name),
  );
  return inOrder(await inParallel(runs.flat(), (run) => readRun(queue, run)));
}

async function askGateway({ kube }: Session, { tenant, ...filters }: HistoryQuery): Promise<OperationRecord[]> {
  const path = `${API_PREFIX}/v1/tenants/${tenant}/history`;
  try {
    if (tenant)
      return (await kube.request<{ items: OperationRecord[] }>('GET', path, { query: historyParameters(filters) }))
        .items;
  } catch (error) {
    // The API server itself refuses the path; the gateway refuses the tenant, or says that there is none.
    if (!hasStatus(error, 403) || !(await kube.get('Tenant', tenant ?? ''))) throw error;
  }
  throw new ApiError(403, {
    message: tenant
      ? 'A member reads history through the gateway or the HTTP API. Use a kubeconfig that points at the gateway, or --server URL.'
      : `The history of all tenants takes the ClusterRole ${VIEWER_ROLE}.`,
  });
}

/** From Temporal, or from the gateway for somebody who may not learn the installation's id. */
export async function* historyOf(session: Session, query: HistoryQuery): AsyncGenerator<OperationRecord> {
  const queue = await session.queue().catch(tolerate(403));
  if (!queue) return yield* await askGateway(session, query);
  const records = readHistory(queue, query);
  for (;;) {
    const next = await session.onQueue(() => records.next());
    if (next.done) return;
    yield next.value;
  }
}
