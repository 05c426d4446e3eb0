import { leavesPolicy } from '../features/approvals/state.js';
import { checkNotDeleting } from '../features/deletion/state.js';
import type { Handover } from '../features/namespaces/handovers.js';
import { messageOf, UnavailableError } from '../platform/errors.js';
import { restartOnRace } from '../platform/rbac/index.js';
import { Annotation } from '../tenant/names.js';
import { onManagementCluster } from '../tenant/per-cluster.js';
import { priorityOf, revokedBy } from '../tenant/priority.js';
import { requestAnnotations, revisionOf } from '../tenant/request.js';
import type { Tenant, TenantManifest } from '../tenant/schema.js';
import { isSettled } from '../tenant/settled.js';
import { freshId, type Caller, type Precondition, type Verb } from '../tenant/verb.js';
import { mergeManifest } from './merge.js';
import type { Session } from './session.js';
import { verbOf, VERBS, type VerbAction } from './verbs.js';

export const SUBMITTED = [
  'created',
  'configured',
  'unchanged',
  ...Object.values(VERBS).map(({ action }) => action),
] as const;

/** A request that Kubernetes has stored. It will be carried out whether or not anybody waits for it. */
export interface Submission {
  name: string;
  action: (typeof SUBMITTED)[number];
  /** The Tenant as the request left it. */
  tenant: Tenant;
  revision: string;
  /** Namespaces that it gets once other tenants of the same input have released them. */
  handovers?: Handover[];
}

function submission(action: Submission['action'], tenant: Tenant): Submission {
  return { name: tenant.metadata.name, action, tenant, revision: revisionOf(tenant) };
}

/** `again` asks for an operation even though the spec is as it was. */
export async function writeTenant(
  { kube, user }: Caller,
  manifest: TenantManifest,
  live: Tenant | undefined,
  { again = false, whole = false } = {},
): Promise<Submission> {
  checkNotDeleting(live);
  const { object, action, specChanged } = mergeManifest<Tenant>(live, manifest, whole);
  if (action === 'unchanged' && !again) return submission(action, object);
  const generation = (live?.metadata.generation ?? 0) + (specChanged ? 1 : 0);
  const request =
    specChanged || again ? requestAnnotations({ id: freshId(), action: 'apply', actor: user, generation }) : {};
  const requester = live && leavesPolicy(live, object) && { [Annotation.requestedBy]: user };
  const body = {
    ...object,
    metadata: { ...object.metadata, annotations: { ...object.metadata.annotations, ...request, ...requester } },
  };
  return submission(action, await (live ? kube.replace(body) : kube.create(body)));
}

/** Has the tenant's workflow look again, unless nothing is due. `before` is the Tenant that the request changed. */
export async function signal(session: Session, stored: Submission, before?: Tenant): Promise<Submission> {
  const { name, tenant, revision } = stored;
  if (isSettled(tenant)) return stored;
  const priority = priorityOf(onManagementCluster(tenant), undefined, revokedBy(before, tenant));
  const { signalReconcile } = await import('../tenant/temporal/start.js');
  await session
    .onQueue((queue) => signalReconcile(queue, name, { revision, priority }))
    .catch((error: unknown) => {
      throw new UnavailableError(`${messageOf(error)} The request is saved, and a worker will pick it up.`);
    });
  return stored;
}

/** Stores a verb's request and signals it. Nothing is stored if Temporal can't be reached to begin with. */
export async function send<Input>(
  session: Session,
  verb: Verb<VerbAction, Input>,
  name: string,
  input: Input,
  precondition?: Precondition,
): Promise<Submission> {
  await session.queue();
  const caller = { kube: session.kube, user: await session.user() };
  const tenant = await restartOnRace(async () => {
    const live = await session.get(name);
    precondition?.(live);
    return verb.request(caller, live, input);
  });
  return signal(session, submission(verb.action, tenant));
}

export function isAnswered(stored: Submission, tenant: Tenant): boolean {
  const outcome = verbOf(stored)?.outcome;
  const approval = outcome?.awaitsApproval?.(tenant);
  if (approval !== undefined) return approval !== '';
  return outcome?.isAnswered?.(tenant, stored.tenant) ?? isSettled(tenant);
}
