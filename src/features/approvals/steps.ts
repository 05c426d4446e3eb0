import { randomBytes } from 'node:crypto';
import type { StepContext } from '../../activities/context.js';
import { defineSteps } from '../../activities/define-step.js';
import { recordEvent } from '../../activities/events.js';
import { changeOf } from '../../activities/planners.js';
import { messageOf } from '../../platform/errors.js';
import { tolerate } from '../../platform/kube/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { DataObject } from '../../platform/kube/objects.js';
import { inParallel } from '../../platform/parallel.js';
import { sameJson } from '../../platform/same-json.js';
import { readNamedRoles } from '../../tenant/intent.js';
import { DamagedInventory, parseInventory } from '../../tenant/inventory/schema.js';
import { Annotation, API_VERSION, inventoryName, isBuiltIn, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import type { Actor, StepResult } from '../../tenant/operation.js';
import { onManagementCluster } from '../../tenant/per-cluster.js';
import type { Tenant } from '../../tenant/schema.js';
import { withStatus } from '../../tenant/status/combine.js';
import { amendedStatus } from '../../tenant/status/report.js';
import { notify } from '../hooks/notices.js';
import type { Ask } from './asks.js';
import { coverage, readPolicies } from './coverage.js';
import { changedIn, newsOf, reviewerOf } from './plan.js';
import { review, type Review, type ReviewInput } from './review.js';
import type { ApprovalPolicy, ApprovalRequest } from './schema.js';
import { policiesOf, requestsOf } from './state.js';

/** Each round writes what the one before it brought about. */
const MOST_ROUNDS = 5;

/** A Tenant that comes back without its status, as after a restore, is still under the policies that it was under. */
async function readEarlier(hub: Kube, { metadata, status }: Tenant): Promise<ReviewInput['earlier']> {
  if (status?.phase ?? status?.approvals) return undefined;
  try {
    const record = await hub.get<DataObject>('ConfigMap', inventoryName(metadata.name), SYSTEM_NAMESPACE);
    return parseInventory(record).approvalPolicies;
  } catch (error) {
    if (error instanceof DamagedInventory) return undefined;
    throw error;
  }
}

async function readReview(hub: Kube, tenant: Tenant, policies: ApprovalPolicy[]): Promise<Review> {
  const fieldSelector = `spec.tenant=${tenant.metadata.name}`;
  const [requests = [], earlier] = await Promise.all([
    hub.list<ApprovalRequest>('ApprovalRequest', { fieldSelector }).catch(tolerate(404)),
    readEarlier(hub, tenant),
  ]);
  const named = requests.flatMap(({ spec, status }) => (status?.finishedAt ? [] : (spec.role ?? [])));
  const roles = await readNamedRoles(
    hub,
    [...new Set(named)].filter((role) => !isBuiltIn(role)),
  );
  return review({ tenant, policies, requests, roles, earlier }, new Date());
}

/** Says whether the Tenant is as it was. */
async function record(hub: Kube, tenant: Tenant, approvals: Review['approvals']): Promise<boolean> {
  if (sameJson(tenant.status?.approvals, approvals)) return true;
  const [local, now] = [onManagementCluster(tenant), new Date()];
  const next = withStatus(local, amendedStatus(local, { approvals }, ['AwaitingApproval'], now), now);
  await hub.replace(next, 'status').catch(tolerate(404, 409));
  return false;
}

/**
 * For before an operation is chosen. It records the tenant's policies, and whatever else takes no person, and then
 * gives `changed`. Where somebody has asked or decided, it gives who that was: the operation `review` is due.
 */
export async function checkApprovals(
  { hub, settings }: Kube,
  tenant: Tenant,
  policies: ApprovalPolicy[],
): Promise<Actor | 'changed' | undefined> {
  const added = coverage(tenant, policies, await readEarlier(hub, tenant));
  if (!sameJson(added, policiesOf(tenant))) {
    await record(hub, tenant, { policies: added, requests: requestsOf(tenant) });
    return 'changed';
  }
  if (settings.member) return undefined;
  const reviewed = await readReview(hub, tenant, policies);
  const reviewer = reviewerOf(reviewed);
  if (reviewer) return reviewer;
  // Where somebody's webhook refuses these, nothing is approved, and the tenant's other work goes on.
  const writes = await Promise.allSettled(
    changedIn(reviewed).map(({ request, status }) => hub.replace({ ...request, status }, 'status')),
  );
  const isWritten = writes.every(({ status }) => status === 'fulfilled');
  return !isWritten || (await record(hub, tenant, reviewed.approvals)) ? undefined : 'changed';
}

async function ask(
  { kube, recorder }: StepContext,
  tenant: Tenant,
  { policies, isFinal, ...spec }: Ask,
): Promise<void> {
  const { name } = tenant.metadata;
  const object: ApprovalRequest = {
    apiVersion: API_VERSION,
    kind: 'ApprovalRequest',
    metadata: { name: `${name}.${spec.action}-${randomBytes(3).toString('hex')}` },
    spec: { tenant: name, ...spec },
  };
  await recorder.record(changeOf({ action: 'created', object }), () => kube.create(object));
}

/** The Event and the notice go first, so that they are sent at least once. */
async function answer(context: StepContext, judged: Review['judged'][number]): Promise<void> {
  const [{ request, status }, news] = [judged, newsOf(judged)];
  const { name, uid } = request.metadata;
  for (const { reason, text } of news) {
    const message = `${name}: ${text}`;
    await recordEvent(context, reason === 'Approved' ? 'Normal' : 'Warning', reason, message);
    if (reason === 'Approved' || reason === 'Denied' || (reason === 'ApprovalNeeded' && status.state === 'Pending'))
      await notify(context, reason, { message, occasion: `${uid} ${text}`, request: name });
  }
  await context.recorder.recordAll(
    news.map(({ text }) => changeOf({ action: 'configured', object: request, detail: text })),
    () => context.kube.replace({ ...request, status }, 'status'),
  );
}

/** Says whether all was recorded already. A request's status is written before the Tenant's, which is what takes effect. */
async function reviewOnce(context: StepContext): Promise<boolean> {
  const { kube, operation } = context;
  const [tenant, policies] = await Promise.all([kube.get<Tenant>('Tenant', operation.tenant), readPolicies(kube)]);
  if (tenant?.metadata.uid !== operation.uid) return true;
  const reviewed = await readReview(kube, tenant, policies);
  const changed = changedIn(reviewed);
  await inParallel(reviewed.unasked, (one) => ask(context, tenant, one));
  await inParallel(changed, (one) => answer(context, one));
  // The name has served, and mustn't be taken for that of whoever asks next.
  const { deletionTimestamp, annotations } = tenant.metadata;
  if (reviewed.unasked.length > 0 && !deletionTimestamp && annotations?.[Annotation.requestedBy])
    await kube
      .patchMetadata(tenant, { annotations: { [Annotation.requestedBy]: null, [Annotation.reason]: null } })
      .catch(tolerate(409));
  return reviewed.unasked.length + changed.length === 0 && record(kube, tenant, reviewed.approvals);
}

/** It gives up rather than being retried, since the tenant's other work waits behind it. The watch asks again. */
async function reviewRequests(context: StepContext): Promise<Pick<StepResult, 'failure'>> {
  context.forget();
  try {
    for (let round = 0; round < MOST_ROUNDS; round += 1) if (await context.racing(() => reviewOnce(context))) break;
    return {};
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

export const approvalSteps = defineSteps({
  reviewRequests: {
    summary: 'Makes the requests that a policy calls for, and records who asked and who decided.',
    run: reviewRequests,
  },
});
