import type { Session } from '../../client/session.js';
import { roughDuration } from '../../platform/duration.js';
import { messageOf } from '../../platform/errors.js';
import { may } from '../../platform/kube/access-review.js';
import { ApiError, hasStatus } from '../../platform/kube/errors.js';
import { GROUP, VIEWER_ROLE } from '../../tenant/names.js';
import type { Tenant } from '../../tenant/schema.js';
import { isSettled } from '../../tenant/settled.js';
import { statusMessage, statusReason } from '../../tenant/status/reason.js';
import { workerAnswers } from '../../tenant/temporal/start.js';
import { certificates } from './certificates.js';
import { INSTALL_AGAIN, Skipped, type Check, type CheckContext, type Fault } from './check.js';
import { audit, clusters, stores } from './connected.js';
import { definitions, issuer, policies, webhook } from './installed.js';
import type { DoctorOptions, Finding } from './schema.js';
import { STUCK_AFTER_SECONDS, unreadySince } from './state.js';
import { retention, schedules, workers } from './temporal.js';

const MOST_NAMED = 20;

/** A change that no worker has taken leaves the tenant Ready. It has waited since the last write that wasn't a status. */
function untakenSince(tenant: Tenant): number | undefined {
  const { managedFields = [], deletionTimestamp } = tenant.metadata;
  if (isSettled(tenant) || statusReason(tenant) === 'Held') return undefined;
  const times = [deletionTimestamp, ...managedFields.filter(({ subresource }) => !subresource).map(({ time }) => time)];
  return Math.max(...times.map((time) => Date.parse(time ?? '') || 0));
}

const stuckTenants: Check = {
  name: 'Tenants',
  well: 'none has failed or is stuck',
  remedy: INSTALL_AGAIN,
  run: async ({ tenants, stuckAfterSeconds = STUCK_AFTER_SECONDS }) =>
    (await tenants()).flatMap((tenant): Fault[] => {
      const [{ name }, { phase } = {}, unready] = [tenant.metadata, tenant.status, unreadySince(tenant)];
      const waited = Date.now() - (unready ?? untakenSince(tenant) ?? Date.now());
      if (phase !== 'Failed' && waited <= stuckAfterSeconds * 1000) return [];
      const state =
        unready && phase
          ? `has been ${phase} for ${roughDuration(waited)}: ${statusMessage(tenant)}`
          : `has waited ${roughDuration(waited)} for a worker to take its change`;
      return [[`${name} ${state}`, `"tenantry history ${name}" shows the step that it is at.`]];
    }),
};

const CHECKS = [
  definitions,
  policies,
  workers,
  retention,
  schedules,
  webhook,
  issuer,
  certificates,
  clusters,
  stores,
  audit,
  stuckTenants,
];

async function findingsOf(check: Check, context: CheckContext): Promise<Finding[]> {
  const found = (state: Finding['state'], message: string, remedy?: string): Finding => ({
    check: check.name,
    state,
    message,
    remedy,
  });
  try {
    const faults = await check.run(context);
    const more = faults.length > MOST_NAMED ? [found('fault', `and ${faults.length - MOST_NAMED} more`)] : [];
    return faults.length === 0
      ? [found('ok', check.well)]
      : [...faults.slice(0, MOST_NAMED).map((fault) => found('fault', ...fault)), ...more];
  } catch (error) {
    return [
      error instanceof Skipped || hasStatus(error, 403)
        ? found('skipped', messageOf(error))
        : found('fault', messageOf(error), check.remedy),
    ];
  }
}

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => (made ??= make());
}

/** Makes every check, whatever the others find. Without Kubernetes there is nothing to check, and that is an error. */
export async function diagnose(session: Session, options: DoctorOptions = {}): Promise<Finding[]> {
  if (!(await may(session.kube, { group: GROUP, resource: 'tenants', verb: 'list' })))
    throw new ApiError(403, {
      message: `Checking the installation takes the ClusterRole ${VIEWER_ROLE}, and an administrator for every check.`,
    });
  const context = {
    ...options,
    session,
    tenants: once(() => session.list()),
    hasWorker: once(() => session.onQueue(workerAnswers)),
  };
  return (await Promise.all(CHECKS.map((check) => findingsOf(check, context)))).flat();
}
