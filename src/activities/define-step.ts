import { isInvalid, Terminal } from '../platform/temporal/failures.js';
import type { StepInput, StepResult } from '../tenant/operation.js';
import type { Planner, Read, Snapshot } from '../tenant/snapshot.js';
import type { StepContext } from './context.js';

export type StepBody = (
  context: StepContext,
  input?: StepInput,
) => Promise<Pick<StepResult, 'failure' | 'unfinished' | 'hold' | 'spread' | 'chore' | 'turns' | 'child'> | void>;

export interface StepDefinition {
  /** One line, for docs/reference/steps.md. */
  summary: string;
  /**
   * How a workflow runs it. Histories record this, so it changes only behind `patched`.
   *
   * - `local`, the default: tried once as a local activity, and as a regular one if that fails.
   * - `regular`: for a step that waits, or takes seconds even when all goes well.
   * - `uninterruptible`: for one whose work would be wasted by starting over. No newer request interrupts it, and it
   *   gives up by itself.
   */
  mode?: 'local' | 'regular' | 'uninterruptible';
  /** It says in the status itself why it is being tried again. */
  reportsTrouble?: boolean;
  /** In order. The step sends their writes; `plan` and the check for drift only record them. */
  planners?: readonly Planner[];
  /** What it adds to the one snapshot that all steps share. */
  reads?: readonly Read[];
  /** For a step that does more than run its planners. */
  run?: StepBody;
  /** With `run`: whether that has nothing to check or wait for here, so that the step is skipped if it has nothing to write. */
  onlyWrites?: (snapshot: Snapshot) => boolean;
}

/** Each key is the name of an activity, which histories record. */
export const defineSteps = <Name extends string>(steps: Record<Name, StepDefinition>): Record<Name, StepDefinition> =>
  steps;

/** For steps that send what the spec says: if the API server finds it invalid, only a new spec can help. */
export async function fromSpec(work: Promise<void>): Promise<void> {
  await work.catch((error: Error) => {
    throw isInvalid(error) ? new Terminal(error.message) : error;
  });
}
