import type { Attempt } from '../../platform/temporal/attempts.js';
import { FailureType } from '../../platform/temporal/failure-type.js';
import {
  hookStepName,
  isLastStep,
  type RequestReading,
  type StepInput,
  type StepResult,
} from '../../tenant/operation.js';
import { CONVERGE } from '../../workflows/create-or-update.js';
import type { OperationRecord, StepRecord } from './schema.js';

export function newStep(step: string, startedAt: string, state: StepRecord['state']): StepRecord {
  return { step, state, startedAt, durationMs: 0, attempts: 0, failures: [], changes: [], unchanged: 0 };
}

export function stepNameOf({ activity, input }: Attempt): string {
  return activity === 'callHook' ? hookStepName((input?.(1) as StepInput | undefined)?.hook ?? '') : activity;
}

/** A hook's refusal is its step's result, so that the other hooks go on. */
const refusalOf = ({ activity, result }: Attempt): string | undefined =>
  activity === 'callHook' ? (result as StepResult | undefined)?.failure : undefined;

function stateOf(attempt: Attempt): StepRecord['state'] {
  const { result, failure, cancelled, endedAt } = attempt;
  if (refusalOf(attempt)) return 'failed';
  if ((result as StepResult | undefined)?.child) return 'running';
  if (cancelled || failure?.type === FailureType.superseded) return 'interrupted';
  if (result) return (result as StepResult).hold ? 'waiting' : 'done';
  if (failure?.type === FailureType.terminal) return 'failed';
  if (failure) return failure.type === FailureType.waiting ? 'waiting' : 'retrying';
  return endedAt ? 'interrupted' : 'running';
}

/** A local attempt and the regular activity that took over from it are one step. */
export function addAttempt(record: OperationRecord, attempt: Attempt, now: Date): void {
  const result = attempt.result as StepResult | undefined;
  const local = attempt.activityId === undefined;
  const name = stepNameOf(attempt);
  let step = record.steps.findLast(
    (one, index, all) =>
      one.step === name &&
      (index === all.length - 1 ||
        name !== attempt.activity ||
        (!local && ['retrying', 'waiting'].includes(one.state))),
  );
  if (!step) {
    step = newStep(name, (local ? result?.startedAt : undefined) ?? attempt.at.toISOString(), 'running');
    record.steps.push(step);
  }
  const changes = result ?? attempt.failure?.changes;
  const ended = result ? Date.parse(result.startedAt) + result.durationMs : (attempt.endedAt ?? now).getTime();
  const failures = [
    ...step.failures,
    attempt.lastFailure,
    refusalOf(attempt),
    stateOf(attempt) === 'interrupted' ? undefined : attempt.failure?.message,
  ].filter((message) => message !== undefined);
  step.state = stateOf(attempt);
  step.attempts += result?.child ? 0 : attempt.tries;
  step.failures = [...new Set(failures)];
  step.changes.push(...(changes?.changes ?? []));
  step.unchanged = changes?.unchanged ?? 0;
  if (attempt.progress) step.progress = attempt.progress;
  if (changes?.revoked) step.revoked = [...new Set([...(step.revoked ?? []), ...changes.revoked])];
  if (changes?.omitted) step.omitted = (step.omitted ?? 0) + changes.omitted;
  step.durationMs = Math.max(0, ended - Date.parse(step.startedAt));
  record.durationMs = Math.max(record.durationMs, ended - Date.parse(record.startedAt));

  // With no Tenant left, there is no status to report.
  const isLeftover = !record.revision && attempt.activity === 'callHook' && !result?.child;
  // A hook that isn't required goes on after the end.
  if (record.outcome !== 'running' && !isLeftover && ['callHook', 'deliverOutputs'].includes(attempt.activity)) return;
  if (result && (isLastStep(record.operation, step.step) || isLeftover || (result.hold && record.cluster)))
    record.outcome = result.failure ? 'failed' : 'succeeded';
  record.message = result ? (result.failure ?? result.hold?.message) : step.failures.at(-1);
}

/** Shows the steps that were skipped before this one, having nothing to do. */
export function addIdleSteps(record: OperationRecord, idle: RequestReading['idle'] = {}, next: Attempt): void {
  if (next.activity === 'ensureFinalizer' || record.steps.some(({ state }) => state === 'failed')) return;
  for (const step of CONVERGE) {
    if (step === next.activity) return;
    const unchanged = idle[step];
    if (unchanged === undefined || record.steps.some((one) => one.step === step)) continue;
    const at = new Date(Date.parse(record.startedAt) + record.durationMs).toISOString();
    record.steps.push({ ...newStep(step, at, 'done'), unchanged });
  }
}
