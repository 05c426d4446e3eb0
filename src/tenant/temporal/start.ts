import { randomUUID } from 'node:crypto';
import {
  WorkflowExecutionAlreadyStartedError,
  WorkflowFailedError,
  type WorkflowStartOptions,
} from '@temporalio/client';
import { ActivityFailure, defineSearchAttributeKey } from '@temporalio/common';
import { ConflictError, messageOf, UnavailableError } from '../../platform/errors.js';
import { poll } from '../../platform/poll.js';
import { PRIORITY_KEYS, type Priority } from '../../platform/priority.js';
import { Grpc, hasCode, promptly, type Queue } from '../../platform/temporal/connect.js';
import {
  RECONCILE_SIGNAL,
  SearchAttribute,
  TENANT_WORKFLOW,
  type Reconcile,
  type TenantWorkflowInput,
  workflowIdOf,
} from '../operation.js';
import { splitNameOnCluster } from '../per-cluster.js';

const tenantKey = defineSearchAttributeKey(SearchAttribute.tenant, 'KEYWORD');

/** Temporal Cloud doesn't let `install` register search attributes, and tenants must work without them. */
async function starting<T>(
  { client, taskQueue }: Queue,
  type: string,
  input: TenantWorkflowInput,
  priority: Priority,
  start: (options: WorkflowStartOptions) => Promise<T>,
): Promise<T> {
  const [tenant] = splitNameOnCluster(input.name);
  const options = {
    workflowId: workflowIdOf(taskQueue, input.name, type),
    taskQueue,
    args: [input],
    // A fairness key has at most 64 bytes, and only a tenant's name is sure to fit.
    priority: { priorityKey: PRIORITY_KEYS[priority], fairnessKey: type === TENANT_WORKFLOW ? tenant : `/${type}` },
  };
  if (type !== TENANT_WORKFLOW) return promptly(client, () => start(options));
  try {
    return await promptly(client, () =>
      start({ ...options, typedSearchAttributes: [{ key: tenantKey, value: tenant }] }),
    );
  } catch (error) {
    if (!hasCode(error, Grpc.invalidArgument)) throw error;
    return promptly(client, () => start(options));
  }
}

/**
 * A run keeps the priority that it began with, and may be waiting behind others of that. Temporal does nothing if this is
 * no change. It only hurries what has been signalled, so it may fail: the run has ended, or the server is too old.
 */
async function raise({ client }: Queue, workflowId: string, runId: string): Promise<void> {
  await promptly(client, () =>
    client.workflowService.updateWorkflowExecutionOptions({
      namespace: client.options.namespace,
      workflowExecution: { workflowId, runId },
      workflowExecutionOptions: { priority: { priorityKey: PRIORITY_KEYS.urgent } },
      updateMask: { paths: ['priority.priority_key'] },
    }),
  ).catch(() => {});
}

/** Asks a workflow to reconcile, starting it if need be. Gives the id of the run that got the signal. */
export async function signalReconcile(
  queue: Queue,
  name: string,
  request: Reconcile,
  type: string = TENANT_WORKFLOW,
): Promise<string> {
  const handle = await starting(queue, type, { name }, request.priority ?? 'normal', (options) =>
    queue.client.workflow.signalWithStart(type, {
      ...options,
      workflowIdConflictPolicy: 'USE_EXISTING',
      signal: RECONCILE_SIGNAL,
      signalArgs: [request],
    }),
  );
  if (request.priority === 'urgent') await raise(queue, handle.workflowId, handle.signaledRunId);
  return handle.signaledRunId;
}

/** Starts a workflow unless it is running. Unlike a signal, this leaves a step that is backing off alone. */
export async function ensureRunning(
  queue: Queue,
  name: string,
  type: string = TENANT_WORKFLOW,
  priority: Priority = 'background',
): Promise<boolean> {
  try {
    await starting(queue, type, { name }, priority, (options) => queue.client.workflow.start(type, options));
    return true;
  } catch (error) {
    if (error instanceof WorkflowExecutionAlreadyStartedError) return false;
    throw error;
  }
}

/** A poll lasts a minute, so a worker that hasn't begun one for longer is gone. */
const POLL_AGE_MS = 75_000;

/** By default, for workflow tasks. */
export async function hasWorker({ client, taskQueue }: Queue, taskQueueType?: number): Promise<boolean> {
  const request = { namespace: client.options.namespace, taskQueue: { name: taskQueue }, taskQueueType };
  const { pollers } = await promptly(client, () => client.workflowService.describeTaskQueue(request));
  return pollers.some(({ lastAccessTime }) => Date.now() - Number(lastAccessTime?.seconds) * 1000 < POLL_AGE_MS);
}

/** Temporal learns of a worker at its first poll, which on a busy machine comes this long after the process began. */
const WORKER_START_MS = 30_000;
const ANSWER_MS = 15_000;

/** Whether there is a worker, allowing for one that is just starting. */
export async function awaitWorker(queue: Queue, signal?: AbortSignal): Promise<boolean> {
  return (await poll(() => hasWorker(queue), { forMs: WORKER_START_MS, maxPauseMs: 2000, signal })) ?? false;
}

/** Runs a short workflow that only reads, and gives its answer. */
export async function askWorker<T>(queue: Queue, type: string, args: unknown[], timeoutMs = 60_000): Promise<T> {
  const { client, taskQueue } = queue;
  const absent = new UnavailableError('No worker has answered. Is "tenantry worker" running?');
  if (!(await awaitWorker(queue))) throw absent;
  const options = {
    workflowId: workflowIdOf(taskQueue, randomUUID(), type),
    taskQueue,
    args,
    workflowExecutionTimeout: timeoutMs,
  };
  const run = await promptly(client, () => client.workflow.start(type, options));
  return (run.result() as Promise<T>).catch((error: unknown) => {
    if (!(error instanceof WorkflowFailedError)) throw error;
    throw error.cause instanceof ActivityFailure ? new ConflictError(messageOf(error.cause.cause)) : absent;
  });
}

/** Whether a worker runs a workflow and an activity when asked. Temporal lists a poller for a while after it has gone. */
export async function workerAnswers(queue: Queue): Promise<boolean> {
  if (!(await hasWorker(queue))) return false;
  try {
    await askWorker(queue, 'checkStore', [], ANSWER_MS);
    return true;
  } catch (error) {
    if (error instanceof UnavailableError || error instanceof ConflictError) return false;
    throw error;
  }
}
