import { setMaxListeners } from 'node:events';
import { Context, type Info } from '@temporalio/activity';
import type { ApplicationFailure } from '@temporalio/common';
import type { MemberClusters } from '../features/clusters/member-clusters.js';
import { bounded, type Change, type ChangeSet } from '../platform/change-set.js';
import type { Kube } from '../platform/kube/kube.js';
import { FailureType } from '../platform/temporal/failure-type.js';
import { EAGER_ATTEMPTS, toFailure } from '../platform/temporal/to-failure.js';
import type { TenantCache } from '../tenant/cache.js';
import { hookStepName, type Operation, type StepInput, type StepResult } from '../tenant/operation.js';
import type { Report } from '../tenant/status/reason.js';
import { reportedStatus, workingPhase } from '../tenant/status/report.js';
import { REVOKE } from '../workflows/finalize.js';
import type { Announcements } from './announcements.js';
import { StepContext } from './context.js';
import { fromSpec, type StepDefinition } from './define-step.js';
import { recordEvent } from './events.js';
import type { Memory } from './memory.js';
import { withProgress } from './progress.js';
import { Recorder } from './recorder.js';
import { READS } from './tenant-steps.js';
import { uninterruptible } from './uninterruptible.js';

export interface StepReport {
  step: string;
  tenant: string;
  cluster?: string;
  durationMs: number;
  operation: Operation;
  /** Set if it finished, and found that the operation has failed. */
  verdict?: string;
  /** Set if the attempt didn't finish. */
  failure?: { type: string; message: string };
}

export interface Dependencies {
  kube: Kube;
  memberClusters?: MemberClusters;
  /** Hears of every attempt at a step, for logs and metrics. */
  onStep?: (report: StepReport) => void;
  /** How many times slower than usual the machine is. Giving up sooner there would only double the work. */
  slowdown?: () => number;
  /** Whether this worker is holding a signal for the tenant's workflow, which the sweep then leaves to it. */
  isQueued?: (name: string) => boolean;
  /** This worker's cache of all tenants, which saves a rollout or a policy from listing them. */
  known?: Pick<TenantCache, 'usersOfClass' | 'allTenants'>;
}

/** What all activities of one worker share. */
export interface Shared extends Dependencies {
  memberClusters: MemberClusters;
  memory: Memory;
  announcements: Announcements;
}

export type StepActivity = (operation: Operation, input?: StepInput, reading?: string) => Promise<StepResult>;

/** A local activity holds up its workflow, so it gets little time; the regular activity that follows gets more. */
const LOCAL = { budgetMs: 5000, mostBudgetMs: 13_000, patienceMs: 1500 };
const PATIENCE_MS = 8000;

const UP_TO_REVOCATION: string[] = ['ensureFinalizer', 'checkDeletion', ...REVOKE];

/** Shows in the Tenant's status why a step is being tried again. The cluster may be the very trouble, so this may fail. */
async function reportTrouble(context: StepContext, step: string, { type, message }: ApplicationFailure): Promise<void> {
  const waiting = type === FailureType.waiting;
  const working = workingPhase(context.operation);
  const report: Report = waiting
    ? { phase: working, reason: 'Waiting', message }
    : {
        phase: working === 'Terminating' ? working : 'Degraded',
        reason: 'Retrying',
        reconciling: UP_TO_REVOCATION.includes(step) ? 'RetryingRevocation' : undefined,
        message: `retrying ${step}: ${message}`,
      };
  if (await context.writeStatus((tenant) => reportedStatus(tenant, report, new Date()))) {
    await recordEvent(context, waiting ? 'Normal' : 'Warning', report.reason, report.message);
  }
}

/** The last heartbeat of an attempt that fails has its number. */
type Heartbeat = ChangeSet & { failedAttempt?: number };

/** Heartbeats carry the changes of failed attempts to the one that succeeds, and so into history. */
function changesSoFar({ attempt, heartbeatDetails = { changes: [], unchanged: 0 } }: Info): ChangeSet {
  const { failedAttempt = 0, ...changes } = heartbeatDetails as Heartbeat;
  return failedAttempt === attempt - 1 ? changes : { ...changes, incomplete: true };
}

/** Wraps a step with what all steps share: deadline, heartbeats, the change set and the sorting of failures. */
export function toActivity(
  { memberClusters, memory, announcements, onStep, slowdown }: Shared,
  { mode, planners, reportsTrouble, run = (context) => fromSpec(context.converge()) }: StepDefinition,
): StepActivity {
  const body = mode === 'uninterruptible' ? uninterruptible(run) : run;
  return async (operation, input, reading) => {
    const activity = Context.current();
    const kube = await memberClusters.get(operation.cluster);
    const { tenant, cluster } = operation;
    const { isLocal, attempt, activityType } = activity.info;
    const step = input?.hook ? hookStepName(input.hook) : activityType;
    const started = new Date();
    const elapsed = (): number => Date.now() - started.getTime();
    const report = (outcome: Pick<StepReport, 'failure' | 'verdict'>): void =>
      onStep?.({ step, tenant, cluster, durationMs: elapsed(), operation, ...outcome });

    const stop = new AbortController();
    setMaxListeners(0, stop.signal);
    activity.cancellationSignal.addEventListener('abort', () => stop.abort(new Error('the attempt was interrupted')));
    const changes = changesSoFar(activity.info);
    // A regular activity's own event has put the operation into history.
    const announce = async (intended: Change[]): Promise<void> =>
      isLocal || intended.length > 0 ? announcements.send(operation, { [step]: intended }) : undefined;
    let failedAttempt: number | undefined;
    const heartbeat = (): void => activity.heartbeat({ ...bounded(changes), failedAttempt } satisfies Heartbeat);
    const slow = Math.round(slowdown?.() ?? 1);
    const budgetMs = Math.min(LOCAL.budgetMs * slow, LOCAL.mostBudgetMs);
    const timer = isLocal
      ? setTimeout(() => stop.abort(new Error(`not done after ${budgetMs / 1000} s`)), budgetMs)
      : setInterval(heartbeat, 1000);

    const patienceMs = isLocal ? LOCAL.patienceMs * slow : attempt <= EAGER_ATTEMPTS ? PATIENCE_MS : 0;
    const context = new StepContext(
      kube.with({ signal: stop.signal, strict: operation.hosted }),
      memberClusters,
      operation,
      new Recorder(changes, announce, stop.signal),
      patienceMs,
      { planners, reads: READS },
      attempt === 1 ? memory.find(reading) : undefined,
    );
    try {
      const verdict = await withProgress(context, step, body(context, input));
      report({ verdict: verdict?.failure });
      return {
        ...bounded(changes),
        progress: undefined,
        ...verdict,
        reading: memory.keep(context.reading),
        startedAt: started.toISOString(),
        durationMs: elapsed(),
      };
    } catch (error) {
      context.forget();
      const failure = toFailure(error, bounded(changes), attempt);
      report({ failure: { type: failure.type ?? '', message: failure.message } });
      if (!isLocal && !failure.nonRetryable) {
        failedAttempt = attempt;
        heartbeat();
        if (operation.kind !== 'backup' && !reportsTrouble) await reportTrouble(context, step, failure).catch(() => {});
      }
      // A stack says nothing that the step's name doesn't, and would put this machine's paths into history.
      throw Object.assign(failure, { stack: '' });
    } finally {
      clearTimeout(timer);
    }
  };
}
