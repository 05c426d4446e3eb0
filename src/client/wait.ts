import { setTimeout as delay } from 'node:timers/promises';
import { restoreDue } from '../features/deletion/state.js';
import type { OperationRecord } from '../features/history/schema.js';
import { awaitsHandover } from '../features/namespaces/handovers.js';
import { ConflictError, UnavailableError, UserError } from '../platform/errors.js';
import { hasStatus } from '../platform/kube/errors.js';
import { watch } from '../platform/kube/watch.js';
import { poll } from '../platform/poll.js';
import { memberClustersOf } from '../tenant/per-cluster.js';
import type { Tenant } from '../tenant/schema.js';
import { statusMessage, statusReason } from '../tenant/status/reason.js';
import { isAnswered, type Submission } from './requests.js';
import type { Session } from './session.js';
import { verbOf } from './verbs.js';

export interface WaitOptions {
  /** Default: five minutes. */
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Hears of the request's operations as they advance. */
  onOperations?: (operations: OperationRecord[]) => void;
  onTenant?: (tenant: Tenant) => void;
}

export class TimeoutError extends UserError {}
export class FailedError extends UserError {}

/** Where a wait learns what happens. */
export interface Follower {
  /** Tells of each state that follows this one, until the signal. It rejects once the right to watch has gone. */
  watch(from: Tenant, see: (tenant: Tenant | undefined) => void, signal: AbortSignal): Promise<void>;
  operations(name: string, memberClusters: string[]): Promise<OperationRecord[]>;
  hasWorker(signal: AbortSignal): Promise<boolean>;
}

/** Follows a tenant in Kubernetes and Temporal themselves. */
export const followerOf = (session: Session): Follower => ({
  watch: ({ metadata: { name, resourceVersion: since } }, see, signal) =>
    new Promise((resolve, reject) => {
      void watch<Tenant>(session.kube, 'Tenant', {
        signal,
        since,
        fieldSelector: `metadata.name=${name}`,
        onList: ([tenant]) => see(tenant),
        onEvent: (tenant, deleted) => see(deleted ? undefined : tenant),
        onHealth: (error) => error && hasStatus(error, 401, 403) && reject(error),
      }).then(resolve);
    }),
  async operations(name, memberClusters) {
    const { readLatest } = await import('../features/history/client.js');
    return session.onQueue((queue) => readLatest(queue, name, memberClusters));
  },
  async hasWorker(signal) {
    const { awaitWorker } = await import('../tenant/temporal/start.js');
    return session.onQueue((queue) => awaitWorker(queue, signal));
  },
});

const WORKER_CHECK_MS = 3000;

const isOver = (submission: Submission, tenant: Tenant): boolean =>
  isAnswered(submission, tenant) && !awaitsHandover(submission.handovers ?? [], tenant);

/** Resolves with the Tenant once it has answered the request, or with nothing once it is gone. */
function answered(
  follower: Follower,
  submission: Submission,
  signal: AbortSignal,
  see: (tenant: Tenant) => void,
): Promise<Tenant | undefined> {
  const asked = submission.tenant;
  const { name, uid, finalizers } = asked.metadata;
  const object = verbOf(submission)?.outcome?.object;
  const deleting = object === 'goes';
  return new Promise((resolve, reject) => {
    const judge = (tenant: Tenant | undefined): void => {
      const same = tenant?.metadata.uid === uid;
      // A restore is answered by the Tenant that takes the place of this one.
      if (object === 'replaced' && (!tenant || (same && restoreDue(tenant)))) return tenant && see(tenant);
      if (!tenant || !(same || object === 'replaced')) return resolve(undefined);
      see(tenant);
      if (deleting && restoreDue(tenant))
        return reject(new ConflictError(`The tenant "${name}" is being restored instead.`));
      if (isOver(submission, tenant) || (!deleting && object !== 'mayGo' && tenant.metadata.deletionTimestamp))
        resolve(tenant);
    };
    if (deleting && !finalizers?.length) return resolve(undefined);
    if (isOver(submission, asked)) return resolve(asked);
    follower.watch(asked, judge, signal).catch(reject);
  });
}

/** Rejects if nothing happens to the tenant and no worker begins to poll. */
async function watchForWorker(follower: Follower, untouched: () => boolean, signal: AbortSignal): Promise<never> {
  const lacksWorker = async (): Promise<boolean> =>
    untouched() && !(await follower.hasWorker(signal).catch(() => true)) && untouched();
  await poll(lacksWorker, { everyMs: WORKER_CHECK_MS, signal });
  throw new UnavailableError(
    'No worker is running. The request is saved, and will be carried out once you start "tenantry worker".',
  );
}

/** Steps are only shown, so trouble in reading them doesn't end the wait. Says whether the operations have ended. */
async function showSteps(
  follower: Follower,
  { name, revision }: Submission,
  memberClusters: string[],
  show: NonNullable<WaitOptions['onOperations']>,
): Promise<boolean> {
  const all = await follower.operations(name, memberClusters).catch(() => []);
  const operations = all.filter((operation) => operation.revision === revision);
  show(operations);
  return all.length > 0 && all.every(({ outcome }) => outcome !== 'running') && operations.length > 0;
}

/** Waits until the tenant is Ready, or after a deletion gone or held. The Tenant's status decides; history only adds the steps. */
export async function waitFor(
  follower: Follower,
  submission: Submission,
  options: WaitOptions = {},
): Promise<Tenant | undefined> {
  const { timeoutMs = 300_000, onOperations, onTenant } = options;
  const { name, tenant: asked } = submission;
  const stop = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, stop.signal]) : stop.signal;
  let latest = asked;
  const memberClusters = new Set(memberClustersOf(asked));
  const see = (tenant: Tenant): void => {
    latest = tenant;
    for (const cluster of memberClustersOf(tenant)) memberClusters.add(cluster);
    onTenant?.(tenant);
  };
  const untouched = (): boolean => latest.metadata.resourceVersion === asked.metadata.resourceVersion;
  const timeOut = async (): Promise<never> => {
    await delay(Math.min(timeoutMs, 2 ** 31 - 1), undefined, { signal });
    const waiting = untouched() && statusReason(asked) !== 'Waiting' && statusReason(asked) !== 'Retrying';
    const state = waiting ? 'no worker has taken the request; is "tenantry worker" running?' : statusMessage(latest);
    throw new TimeoutError(
      `Timed out after ${timeoutMs / 1000} s on "${name}", which goes on in the background: ${state}`,
    );
  };
  const follow =
    onOperations && !isOver(submission, asked)
      ? async (): Promise<boolean> =>
          (await showSteps(follower, submission, [...memberClusters], onOperations)) &&
          !awaitsHandover(submission.handovers ?? [], latest)
      : undefined;
  // One cluster's operation may end before another's shows, so only the status ends this.
  const following = follow && poll(() => follow().then(() => false), { maxPauseMs: 500, signal }).catch(() => false);

  let tenant: Tenant | undefined;
  try {
    tenant = await Promise.race([
      answered(follower, submission, signal, see),
      timeOut(),
      watchForWorker(follower, untouched, signal),
    ]);
  } finally {
    stop.abort();
  }
  // History trails the status by the end of one workflow task.
  await following;
  if (follow) await poll(follow, { forMs: 2000 });

  const outcome = verbOf(submission)?.outcome ?? {};
  if (outcome.object === 'goes' || outcome.object === 'mayGo') return tenant;
  if (!tenant || tenant.metadata.deletionTimestamp)
    throw new ConflictError(`The tenant "${name}" was deleted meanwhile.`);
  const failure = outcome.failure?.(tenant, asked);
  if (failure) throw new FailedError(failure);
  if (tenant.status?.phase === 'Failed' && !outcome.ignoresPhase)
    throw new FailedError(`The tenant "${name}" failed: ${statusMessage(tenant)}`);
  return tenant;
}
