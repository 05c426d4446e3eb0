import { WorkflowFailedError, WorkflowNotFoundError } from '@temporalio/client';
import { poll } from '../../platform/poll.js';
import { promptly, type Queue } from '../../platform/temporal/connect.js';
import { hasWorker } from '../../tenant/temporal/start.js';
import { readAnswer, type Outcome } from './http.js';
import { LIMITS } from './state.js';

type Standing = 'absent' | 'running' | 'closed';

async function standingOf({ client }: Queue, workflowId: string): Promise<Standing> {
  try {
    const { status } = await promptly(client, () => client.workflow.getHandle(workflowId).describe());
    return status.name === 'RUNNING' ? 'running' : 'closed';
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return 'absent';
    throw error;
  }
}

async function settled(queue: Queue, workflowId: string, forMs: number): Promise<Standing> {
  const ended = async (): Promise<Standing | false> => {
    const standing = await standingOf(queue, workflowId);
    return standing !== 'running' && standing;
  };
  return (await poll(ended, { forMs })) ?? 'running';
}

/** Whether the workflow of an earlier call has ended. With `cancel`, it is asked to. */
export async function hasEnded(
  queue: Queue,
  workflowId: string,
  cancel: boolean,
  patienceMs: number,
): Promise<boolean> {
  const { client } = queue;
  if ((await standingOf(queue, workflowId)) !== 'running') return true;
  if (cancel) await promptly(client, () => client.workflow.getHandle(workflowId).cancel());
  return (await settled(queue, workflowId, patienceMs)) !== 'running';
}

function rootCause(error: Error): string {
  return error.cause instanceof Error ? rootCause(error.cause) : error.message;
}

/** Nothing, if the workflow is yet to be started. */
export async function readChild(
  queue: Queue,
  workflowId: string,
  { type, taskQueue }: { type: string; taskQueue: string },
  patienceMs: number,
): Promise<Outcome | undefined> {
  const standing = await settled(queue, workflowId, patienceMs);
  if (standing === 'absent') return undefined;
  if (standing === 'running') {
    const polled = await hasWorker({ ...queue, taskQueue });
    return {
      outcome: 'Waiting',
      message: polled ? `the workflow ${type} is running` : `no worker polls the task queue "${taskQueue}"`,
    };
  }
  try {
    const result: unknown = await queue.client.workflow.getHandle(workflowId).result();
    if (JSON.stringify(result ?? '').length > LIMITS.answerBytes)
      return { outcome: 'Failed', message: `its result is larger than ${LIMITS.answerBytes / 1024} KiB` };
    const answer = readAnswer(result);
    return answer.secretOutputs
      ? { outcome: 'Failed', message: "a workflow's result is stored in Temporal, so it may not have secretOutputs" }
      : answer;
  } catch (error) {
    if (!(error instanceof WorkflowFailedError)) throw error;
    return { outcome: 'Failed', message: `the workflow ${type} failed: ${rootCause(error).slice(0, 300)}` };
  }
}
