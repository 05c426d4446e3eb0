import { ConflictError } from '../../platform/errors.js';
import { requireRight } from '../../platform/kube/access-review.js';
import { tolerate } from '../../platform/kube/errors.js';
import { pathOf } from '../../platform/kube/kinds.js';
import { deleter } from '../../tenant/actor.js';
import { Annotation, FINALIZER, GROUP } from '../../tenant/names.js';
import { hasFinalizer, requestAnnotations } from '../../tenant/request.js';
import type { Tenant } from '../../tenant/schema.js';
import { statusReason } from '../../tenant/status/reason.js';
import { annotate, freshId, verb, type Caller, type Precondition, type Prompt } from '../../tenant/verb.js';
import { requesterMarksOn } from '../approvals/state.js';
import { assignmentOf, specOf } from '../classes/state.js';
import { hooksOf } from '../hooks/state.js';
import { disposalVerbs, REASON } from './disposal-verbs.js';
import { checkNotProtected, graceEnd, holdOf, isFinal, restoreDue, verdictOf, type Verdict } from './state.js';

async function giveVerdict(caller: Caller, live: Tenant, verdict: Verdict): Promise<Tenant> {
  return verdictOf(live) === verdict ? live : annotate(caller, live, verdict, { [Annotation.deletion]: verdict });
}

async function requestRestoration(caller: Caller, live: Tenant): Promise<Tenant> {
  const { name, deletionTimestamp } = live.metadata;
  if (!deletionTimestamp)
    throw new ConflictError(
      `The tenant "${name}" hasn't been deleted, so there is nothing to restore.${specOf(live).controlPlane ? ' To load a backup, restore that backup.' : ''}`,
    );
  if (isFinal(live) || (!hasFinalizer(live) && !restoreDue(live)))
    throw new ConflictError(`It is too late to restore "${name}": its deletion is final.`);
  return giveVerdict(caller, live, 'restore');
}

/** Deleting a tenant that has been deleted already confirms that, which releases the brake. `now` skips the grace period. */
async function requestDeletion(caller: Caller, live: Tenant, now = false, reason?: string): Promise<Tenant> {
  const { kube, user } = caller;
  checkNotProtected(live);
  if (live.metadata.deletionTimestamp) {
    // Any new request has a hook that refused its removal called again.
    if (isFinal(live) && hooksOf(live).some(({ state }) => state === 'Failed'))
      return annotate(caller, live, 'confirm', { [Annotation.deletion]: 'confirm' });
    const undecided =
      isFinal(live) || !hasFinalizer(live) || verdictOf(live) === 'now'
        ? false
        : now || restoreDue(live) || deleter(live).source !== 'authenticated';
    if (!undecided) return live;
    const deciding = giveVerdict(caller, live, now ? 'now' : 'confirm');
    return (await (now ? deciding : deciding.catch(tolerate(403)))) ?? live;
  }
  const { name, uid, generation = 0 } = live.metadata;
  // Replacing a Tenant drops its finalizer, and without one its access would outlive it.
  const finalizers = hasFinalizer(live) || !live.status ? undefined : [...(live.metadata.finalizers ?? []), FINALIZER];
  // A deletion that will be refused must not leave a name behind.
  const marks = requesterMarksOn(live, user, reason);
  // An approver's is refused until they are named.
  if (Annotation.requestedBy in marks)
    await requireRight(kube, { group: GROUP, resource: 'tenants', name, verb: 'delete' });
  else if (!finalizers) await kube.with({ dryRun: true }).delete(live);
  // The right to delete doesn't include the right to patch; without it, history can't name the actor.
  const annotations = { ...requestAnnotations({ id: freshId(), action: 'delete', actor: user, generation }), ...marks };
  const named = (await kube.patchMetadata(live, { annotations, finalizers }).catch(tolerate(403))) ?? live;
  const body = { preconditions: { uid, resourceVersion: named.metadata.resourceVersion } };
  const answer = await kube.request<Tenant>('DELETE', pathOf('Tenant', undefined, name), { body });
  if (answer.kind !== 'Tenant') return named;
  // A verdict can only follow the deletion, so that none is ever left on a tenant that lives on.
  return now && graceEnd(answer, new Date()) ? requestDeletion(caller, answer, now) : answer;
}

async function confirmDeletion(prompt: Prompt, { now }: { now?: boolean }): Promise<Precondition> {
  const { name, yes } = prompt;
  const shown = await prompt.read();
  if (!yes && !isFinal(shown)) {
    await prompt.showDeletionPlan();
    if (now) prompt.note('With --now there is no grace period.');
    await prompt.askForName('tenant', name);
  }
  return (live) => {
    const same =
      live?.metadata.uid === shown.metadata.uid &&
      live?.metadata.generation === shown.metadata.generation &&
      assignmentOf(live ?? shown) === assignmentOf(shown);
    if (!same && !yes) throw new ConflictError(`Not deleted: the tenant "${name}" changed while you were asked.`);
  };
}

const ownVerbs = {
  /** `now` skips the grace period. On a tenant that the deletion brake holds, this is the confirmation. */
  delete: verb({
    action: 'deleted',
    noun: 'deletion',
    summary: 'Delete a tenant, and wait until all of it is gone or held for a grace period',
    input: [{ name: 'now', description: 'skip the grace period', right: 'patch' }, REASON],
    rights: ['delete'],
    request: (caller, live, { now, reason }: { now?: boolean; reason?: string }) =>
      requestDeletion(caller, live, now, reason),
    outcome: {
      object: 'goes',
      isAnswered: (tenant) => statusReason(tenant) === 'Held' && holdOf(tenant, new Date()) !== undefined,
    },
    command: {
      name: 'delete',
      examples: ['tenantry delete acme', 'tenantry delete acme --yes --timeout 30m'],
      confirm: confirmDeletion,
      result: (name) => `tenant/${name} deleted`,
    },
    route: {
      id: 'deleteTenant',
      method: 'DELETE',
      path: '',
      summary: 'Delete a tenant, or confirm a deletion that the brake holds',
      needs: 'get and delete tenants; patch to be named in history, to confirm, and for now',
    },
  }),

  /** Brings back a deleted tenant whose data is still held. */
  restore: verb({
    action: 'restored',
    noun: 'restore',
    summary: 'Bring back a deleted tenant whose data is still held',
    rights: ['patch'],
    request: requestRestoration,
    outcome: { object: 'replaced' },
    command: { name: 'restore', examples: ['tenantry restore acme'] },
    route: { id: 'restoreTenant', path: '/restore', needs: 'get and patch tenants; create' },
  }),
};

export const deletionVerbs: typeof ownVerbs & typeof disposalVerbs = { ...ownVerbs, ...disposalVerbs };
