import { Context } from '@temporalio/activity';
import { bounded, keyOfChange, type Change } from '../platform/change-set.js';
import { messageOf, UnavailableError } from '../platform/errors.js';
import { Grpc, grpcCause, hasCode, promptly } from '../platform/temporal/connect.js';
import { Superseded } from '../platform/temporal/failures.js';
import { ANNOUNCE_SIGNAL, keyOfOperation, type Announcement, type Operation } from '../tenant/operation.js';

/** Longer than the pause between two attempts, so that a step that keeps failing adds nothing to history. */
const KEPT_MS = 120_000;
/** Within a local activity's time. Temporal refuses signals during a task that follows a failed try at ending the run. */
const LOCAL_DEADLINE_MS = 3000;
const THE_OPERATION = '';

async function signalOwnRun(announcement: Announcement): Promise<void> {
  const { client, info } = Context.current();
  const { workflowId = '', runId } = info.workflowExecution ?? {};
  const send = (): Promise<void> => client.workflow.getHandle(workflowId, runId).signal(ANNOUNCE_SIGNAL, announcement);
  await promptly(client, send, info.isLocal ? LOCAL_DEADLINE_MS : undefined).catch((error: unknown) => {
    if (hasCode(error, Grpc.notFound) || (error as Error).name === 'WorkflowNotFoundError')
      throw new Superseded('its run has ended');
    throw new UnavailableError(
      `Can't record the change in Temporal (${grpcCause(error)?.details ?? messageOf(error)})`,
    );
  });
}

/**
 * Puts changes into a run's history before they are made. An activity's result is lost with its worker, or with its
 * workflow task; a signal is stored at once.
 */
export class Announcements {
  /** By operation, and then by step and change: the signal that carries it. */
  readonly #sent = new Map<string, { signals: Map<string, Promise<void>>; timer: NodeJS.Timeout }>();

  #signalsOf(operation: Operation): Map<string, Promise<void>> {
    const key = keyOfOperation(operation);
    const entry = this.#sent.get(key) ?? {
      signals: new Map<string, Promise<void>>(),
      timer: setTimeout(() => this.#sent.delete(key), KEPT_MS).unref(),
    };
    entry.timer.refresh();
    this.#sent.set(key, entry);
    return entry.signals;
  }

  /** Resolves once Temporal has stored the operation and these changes of its steps. Each is sent only once. */
  async send(operation: Operation, changesByStep: Record<string, Change[]>, recorded?: string): Promise<void> {
    const signals = this.#signalsOf(operation);
    const earlier = new Set<Promise<void>>();
    const fresh: string[] = [];
    const isFresh = (key: string): boolean => {
      const signal = signals.get(key);
      if (signal) earlier.add(signal);
      else fresh.push(key);
      return !signal;
    };
    isFresh(THE_OPERATION);
    const unsent = recorded && isFresh(`recorded ${operation.records}`) ? recorded : undefined;
    const steps = Object.entries(changesByStep).flatMap(([step, all]) => {
      const changes = all.filter((change) => isFresh(`${step} ${keyOfChange(change)}`));
      return changes.length > 0 ? [{ step, ...bounded({ changes, unchanged: 0 }) }] : [];
    });
    if (fresh.length > 0) {
      const signal = signalOwnRun({ operation, steps, recorded: unsent });
      for (const key of fresh) signals.set(key, signal);
      signal.catch(() => fresh.forEach((key) => signals.delete(key)));
      earlier.add(signal);
    }
    await Promise.all(earlier);
  }
}
