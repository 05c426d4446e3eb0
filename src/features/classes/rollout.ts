import { soleCondition } from '../../activities/report-state.js';
import { toSeconds } from '../../platform/duration.js';
import { summarize } from '../../tenant/compare.js';
import { isPaused } from '../../tenant/request.js';
import type { Tenant } from '../../tenant/schema.js';
import { isWell } from '../../tenant/settled.js';
import { statusMessage } from '../../tenant/status/reason.js';
import type { AssignedClass, Revision } from './assigned.js';
import { faultOf, newRollout, observe, revisionAt } from './revisions.js';
import type { ClassStatus, Rollout, TenantClass } from './schema.js';
import { awaitedClass, changesTier, classOf, hasAppliedClass, withAssigned } from './state.js';
import { wavesOf } from './waves.js';

/** So many are moved and have yet to answer, which bounds how many a bad change reaches within a wave. */
const AT_ONCE = 10;
const PROMOTED_BATCH = 200;
/** A step that still fails after this long isn't having a passing trouble. */
const RETRYING_MS = 30_000;
const MOST_NAMED = 20;

type Standing = 'behind' | 'skipped' | 'moving' | 'updated' | 'failed';

export interface Advance {
  status: ClassStatus;
  /** Tenants to store, each with its new revision. */
  moves: Tenant[];
}

interface Judging {
  tenantClass: TenantClass;
  target: Revision;
  rollout: Rollout;
  /** A tenant that was moved to the revision before this has shown that it works. It is empty for a revision that was never complete. */
  since: string;
  now: Date;
}

/** Whether a rollout of this class is for the tenant. One that has been deleted keeps the revision that it was deleted on. */
export const followsClass = (tenant: Tenant, name: string): boolean =>
  classOf(tenant)?.name === name && !awaitedClass(tenant) && !tenant.metadata.deletionTimestamp;

export const movedTo = (tenant: Tenant, target: Revision, now: Date): AssignedClass => ({
  ...target,
  name: classOf(tenant)?.name ?? '',
  default: classOf(tenant)?.default,
  assignedAt: now.toISOString(),
});

const wasMovedSince = (tenant: Tenant, time: string): boolean =>
  classOf(tenant)?.movedBy !== undefined && (classOf(tenant)?.assignedAt ?? '') >= time;

function standingOf(tenant: Tenant, { tenantClass, target, since, now }: Judging): Standing {
  const { digest, assignedAt = '', failedBefore, template } = classOf(tenant) ?? {};
  if (digest !== target.digest) {
    const hosts = [template, target.template].some((one) => (one as Tenant['spec'])?.controlPlane);
    return isPaused(tenant) || (hosts && changesTier(tenant, movedTo(tenant, target, now))) ? 'skipped' : 'behind';
  }
  if (!wasMovedSince(tenant, since)) return 'updated';
  const { phase, conditions } = tenant.status ?? {};
  const isNew = statusMessage(tenant) !== failedBefore;
  const lasts = (from: string, ms: number): boolean => now.getTime() - Date.parse(from) > ms;
  if (hasAppliedClass(tenant)) {
    const isRetrying = phase === 'Degraded' && lasts(conditions?.[0]?.lastTransitionTime ?? '', RETRYING_MS);
    return (phase === 'Failed' || isRetrying) && isNew ? 'failed' : 'updated';
  }
  const timeoutMs = toSeconds(tenantClass.spec?.rollout?.timeout ?? '10m') * 1000;
  const allowedMs = phase === 'Degraded' ? Math.min(timeoutMs, RETRYING_MS) : timeoutMs;
  if (!lasts(assignedAt, allowedMs)) return 'moving';
  return isNew ? 'failed' : 'skipped';
}

/** A failure that an unfinished rollout caused isn't one from before: the next change must be seen to end it. */
function failureBefore(tenant: Tenant, status: ClassStatus): string | undefined {
  const assigned = classOf(tenant);
  if (assigned?.digest !== revisionAt(status, status.completeRevision)?.digest) return assigned?.failedBefore;
  return isWell(tenant.status?.phase) ? undefined : statusMessage(tenant);
}

type Standings = Map<Tenant, Standing>;

const among = (tenants: Tenant[], standings: Standings, ...wanted: Standing[]): Tenant[] =>
  tenants.filter((tenant) => wanted.includes(standings.get(tenant) as Standing));

/** Such a wave has shown nothing of the revision. */
const allSkipped = (tenants: Tenant[], standings: Standings): boolean =>
  tenants.length > 0 && among(tenants, standings, 'skipped').length === tenants.length;

/** Goes past each wave that is done and has had its time. */
function proceed({ tenantClass, rollout, since, now }: Judging, waves: Tenant[][], standings: Standings): Rollout {
  const soakMs = rollout.promoted ? 0 : toSeconds(tenantClass.spec?.rollout?.soak ?? '0s') * 1000;
  let { soakUntil } = rollout;
  for (let wave = rollout.promoted ? waves.length : Math.min(rollout.wave, waves.length); ; wave += 1) {
    if (among(waves.slice(0, wave).flat(), standings, 'behind', 'moving').length > 0)
      return { ...rollout, wave, soakUntil: undefined };
    const tenants = waves[wave - 1] ?? [];
    const isResumed = rollout.resumedAt !== undefined && rollout.wave === wave;
    const guardsOthers = !since && among(waves.slice(wave).flat(), standings, 'behind').length > 0;
    if (guardsOthers && !isResumed && allSkipped(tenants, standings))
      return { ...rollout, wave, soakUntil: undefined, state: 'Halted' };
    if (soakMs > 0 && tenants.some((tenant) => wasMovedSince(tenant, since))) {
      soakUntil ??= new Date(now.getTime() + soakMs).toISOString();
      if (soakUntil > now.toISOString()) return { ...rollout, wave, soakUntil };
    }
    soakUntil = undefined;
    if (wave === waves.length) return { ...rollout, wave, soakUntil, state: 'Complete' };
  }
}

function nextRollout(judging: Judging, waves: Tenant[][], standings: Standings): Rollout {
  const { tenantClass, rollout } = judging;
  if (rollout.state === 'Complete' || rollout.state === 'Halted') return rollout;
  const failed = among(waves.flat(), standings, 'failed').filter((one) => wasMovedSince(one, rollout.resumedAt ?? ''));
  if (!rollout.promoted && failed.length > (tenantClass.spec?.rollout?.maxFailures ?? 0))
    return { ...rollout, state: 'Halted', soakUntil: undefined };
  const going = proceed({ ...judging, rollout: { ...rollout, state: 'Progressing' } }, waves, standings);
  const isDone = going.state === 'Complete' && !waves.flat().some((one) => wasMovedSince(one, rollout.startedAt));
  return isPaused(tenantClass) && !isDone ? { ...rollout, state: 'Paused' } : going;
}

function withCounts(rollout: Rollout, waves: Tenant[][], standings: Standings): Rollout {
  const counts = (tenants: Tenant[]): Rollout['waves'][number] => ({
    total: tenants.length,
    updated: among(tenants, standings, 'updated').length,
    failures: among(tenants, standings, 'failed').length,
  });
  const names = (standing: Standing): string[] | undefined => {
    const found = among(waves.flat(), standings, standing).slice(0, MOST_NAMED);
    return found.length > 0 ? found.map(({ metadata }) => metadata.name) : undefined;
  };
  return {
    ...rollout,
    ...counts(waves.flat()),
    waves: waves.map(counts),
    failed: names('failed'),
    skipped: names('skipped'),
  };
}

function messageOf(revision: number, rollout: Rollout, firstFailed: Tenant | undefined): string {
  const { state, updated, total, failures, wave, waves, soakUntil } = rollout;
  const place = state === 'Complete' ? '' : `, in wave ${wave} of ${waves.length}`;
  const soak = soakUntil ? `; the wave is watched until ${soakUntil}` : '';
  const untried = state === 'Halted' && rollout.skipped ? `; skipped: ${summarize(rollout.skipped)}` : '';
  const cause = firstFailed
    ? `; ${failures} failed (${firstFailed.metadata.name}: ${statusMessage(firstFailed)})`
    : untried;
  return `revision ${revision} is on ${updated} of ${total} tenants${place}${soak}${cause}`;
}

function withCondition(
  tenantClass: TenantClass,
  status: ClassStatus,
  reason: string,
  message: string,
  now: Date,
): ClassStatus {
  const holds = reason === 'Complete';
  return { ...status, conditions: soleCondition(tenantClass, { type: 'Ready', holds, reason, message }, now) };
}

/**
 * The next step of a rollout. It follows from the class and its tenants alone, so it is the same whichever worker takes
 * it, and after Temporal has lost its database.
 */
export function advance(tenantClass: TenantClass, users: Tenant[], now: Date): Advance {
  const { metadata, status: earlier = {} } = tenantClass;
  const isChecked = earlier.observedGeneration === metadata.generation;
  const fault = isChecked ? undefined : faultOf(tenantClass);
  if (fault)
    return {
      status: withCondition(tenantClass, { ...earlier, tenants: users.length }, 'Invalid', fault, now),
      moves: [],
    };

  const status = observe(tenantClass, now);
  const target = revisionAt(status, status.revision) as Revision;
  const waves = wavesOf(
    tenantClass.spec,
    users.filter((tenant) => followsClass(tenant, metadata.name)),
  );
  const judge = (rollout: Rollout): [Judging, Standings] => {
    const since = status.completeRevision === target.revision ? rollout.startedAt : '';
    const judging = { tenantClass, target, rollout, since, now };
    return [judging, new Map(waves.flat().map((tenant) => [tenant, standingOf(tenant, judging)]))];
  };
  let [judging, standings] = judge(status.rollout as Rollout);
  // A tenant that was paused, or has come back from a backup, gets the revision by the same waves.
  if (judging.rollout.state === 'Complete' && among(waves.flat(), standings, 'behind').length > 0)
    [judging, standings] = judge(newRollout(judging.rollout.actor, now));
  const rollout = withCounts(nextRollout(judging, waves, standings), waves, standings);

  const due = rollout.state === 'Progressing' ? waves.slice(0, rollout.wave).flat() : [];
  const room = rollout.promoted ? PROMOTED_BATCH : AT_ONCE - among(due, standings, 'moving').length;
  const moves = among(due, standings, 'behind')
    .slice(0, Math.max(0, room))
    .map((tenant) =>
      withAssigned(tenant, {
        ...movedTo(tenant, target, now),
        movedBy: rollout.actor,
        promoted: rollout.promoted,
        failedBefore: failureBefore(tenant, status),
      }),
    );
  const completed = rollout.state === 'Complete' &&
    status.completeRevision !== target.revision && {
      completeRevision: target.revision,
      previousRevision: status.completeRevision,
    };
  const message = messageOf(target.revision, rollout, among(waves.flat(), standings, 'failed')[0]);
  const next = { ...status, ...completed, rollout, tenants: users.length };
  return { status: withCondition(tenantClass, next, rollout.state, message, now), moves };
}
