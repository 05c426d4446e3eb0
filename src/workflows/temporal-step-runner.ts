import { WorkflowExecutionAlreadyStartedError } from '@temporalio/common';
import { patched, startChild } from '@temporalio/workflow';
import type { StepName } from '../activities/steps.js';
import { FailureType } from '../platform/temporal/failure-type.js';
import type { Operation, RequestReading, StepInput, StepResult } from '../tenant/operation.js';
import { failureOf, localFirst, sleepUnless, unless } from './attempts.js';
import { localOnce, retryForever, retryUninterrupted } from './retry-policies.js';
import { STEP_MODES } from './step-modes.js';
import type { StepRunner } from './step-runner.js';

/** Runs each step as an activity, in the mode that its definition gives. */
export class TemporalStepRunner implements StepRunner {
  readonly patched = patched;
  readonly #changed: string[] = [];
  /** The id of what the last steps read, if they all went by the same reading. */
  #reading: string | undefined;

  constructor(
    private readonly operation: Operation,
    private readonly request: Pick<RequestReading, 'reading' | 'idle'>,
    private readonly interrupted: () => boolean,
  ) {
    this.#reading = request.reading;
  }

  #isLocal(step: StepName): boolean {
    return STEP_MODES[step] === undefined && !this.operation.large;
  }

  /** The rehearsal holds only while no step has had to read the cluster again. */
  #isIdle(step: StepName): boolean {
    return this.request.idle?.[step] !== undefined && this.#reading === this.request.reading;
  }

  #asRegular(step: StepName, input?: StepInput): Promise<StepResult> {
    const start = (): Promise<StepResult> =>
      (STEP_MODES[step] === 'uninterruptible' ? retryUninterrupted : retryForever)[step](
        this.operation,
        input,
        this.#reading,
      );
    return STEP_MODES[step] === 'uninterruptible' ? start() : unless(this.interrupted, start);
  }

  #note(result: StepResult): StepResult {
    this.#changed.push(...result.changes.filter(({ action }) => action !== 'skipped').map(({ object }) => object));
    this.#reading = result.reading;
    return result;
  }

  /** Gives the local attempt's result, or else that of the regular activity which takes over. */
  #finish(step: StepName, local: Promise<StepResult>, input?: StepInput): Promise<StepResult> {
    return localFirst(
      () => local,
      () => {
        this.#reading = undefined;
        return this.#asRegular(step, input);
      },
    );
  }

  async run(step: StepName, input?: StepInput): Promise<StepResult> {
    return this.#note(
      await (this.#isLocal(step)
        ? this.#finish(step, localOnce[step](this.operation, input, this.#reading), input)
        : this.#asRegular(step, input)),
    );
  }

  async runAll(steps: readonly StepName[]): Promise<StepResult[]> {
    const results: StepResult[] = [];
    for (const step of steps) results.push(await this.run(step));
    return results;
  }

  async runStage(steps: readonly StepName[]): Promise<StepResult[]> {
    const due = steps.filter((step) => !this.#isIdle(step));
    const shared = this.#reading;
    if (due.length < 2 || shared === undefined || !due.every((step) => this.#isLocal(step))) return this.runAll(due);
    const attempts = due.map((step) => [step, localOnce[step](this.operation, undefined, shared)] as const);
    await Promise.allSettled(attempts.map(([, attempt]) => attempt));
    // Those that failed are retried one after another, so that the status has one trouble to report.
    const results: StepResult[] = [];
    for (const [step, attempt] of attempts) results.push(this.#note(await this.#finish(step, attempt)));
    if (results.some(({ reading }) => reading !== shared)) this.#reading = undefined;
    return results;
  }

  async failureIn(work: () => Promise<unknown>): Promise<string | undefined> {
    try {
      await work();
      return undefined;
    } catch (error) {
      const failure = failureOf(error, FailureType.terminal);
      if (!failure) throw error;
      this.#reading = undefined;
      return failure.message;
    }
  }

  sleep(ms?: number): Promise<void> {
    return sleepUnless(this.interrupted, ms);
  }

  async startChild({ type, taskQueue, workflowId, argument }: NonNullable<StepResult['child']>): Promise<void> {
    const options = { taskQueue, workflowId, args: [argument] };
    await startChild(type, {
      ...options,
      parentClosePolicy: 'ABANDON',
      workflowIdReusePolicy: 'REJECT_DUPLICATE',
    }).catch((error: unknown) => {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    });
  }

  takeChanged(): string[] {
    return this.#changed.splice(0);
  }
}
