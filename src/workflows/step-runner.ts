import type { StepName } from '../activities/steps.js';
import type { StepInput, StepResult } from '../tenant/operation.js';

/**
 * All that an operation needs of Temporal. The files that list steps import nothing else of it, so that `plan` and
 * repair can follow the same lists.
 */
export interface StepRunner {
  run(step: StepName, input?: StepInput): Promise<StepResult>;
  /** One after another. */
  runAll(steps: readonly StepName[]): Promise<StepResult[]>;
  /** Side by side, and without those that the operation's rehearsal found to have nothing to do. */
  runStage(steps: readonly StepName[]): Promise<StepResult[]>;
  /** Gives the message of a terminal failure, where `work` would throw it. */
  failureIn(work: () => Promise<unknown>): Promise<string | undefined>;
  /** Sleeps on a durable timer, or with no time given for good, unless a newer request comes. */
  sleep(ms?: number): Promise<void>;
  /** It outlives this run, and one that is there already is left as it is. */
  startChild(child: NonNullable<StepResult['child']>): Promise<void>;
  /** Temporal's `patched`: false while replaying a history from before the change of this name. */
  patched(change: string): boolean;
  /** The objects that steps have changed since the last call. */
  takeChanged(): string[];
}
