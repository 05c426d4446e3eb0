import { mergeManifest, type Merged } from '../../client/merge.js';
import { checkName, type Session } from '../../client/session.js';
import { TimeoutError, type WaitOptions } from '../../client/wait.js';
import { checkDuration, toDuration } from '../../platform/duration.js';
import { ConflictError, InputError, NotFoundError } from '../../platform/errors.js';
import { may } from '../../platform/kube/access-review.js';
import { ApiError, tolerate } from '../../platform/kube/errors.js';
import { poll } from '../../platform/poll.js';
import { restartOnRace } from '../../platform/rbac/index.js';
import { NotInstalled } from '../../tenant/installation.js';
import {
  Annotation,
  API_VERSION,
  CLAIMS_PREFIX,
  claimsNamespace,
  DNS_LABEL,
  GROUP,
  LOCAL_CLUSTER,
} from '../../tenant/names.js';
import { tenantOn } from '../../tenant/per-cluster.js';
import { hasFinalizer, isPaused, requestAnnotations } from '../../tenant/request.js';
import type { Tenant } from '../../tenant/schema.js';
import { statusMessage } from '../../tenant/status/reason.js';
import { freshId, type Caller } from '../../tenant/verb.js';
import { requesterMarks } from '../approvals/state.js';
import { specOf } from '../classes/state.js';
import { checkNotDeleting, verdictOf, type Verdict } from '../deletion/state.js';
import { claimExpiry } from '../expiry/state.js';
import { extended } from '../expiry/verbs.js';
import type { ClaimManifest, NamespaceClaim } from './schema.js';
import { maySet, type Marks } from './state.js';

export interface ClaimSummary {
  name: string;
  phase: 'Pending' | 'Ready' | 'Refused' | 'Held' | 'Restoring' | 'Deleting' | 'Deleted';
  message: string;
  /** When it is deleted, if it has a time limit. */
  expiresAt?: string;
}

/** What the status says may be older than a deletion, a verdict on it, or a grant. */
function phaseOf(claim: NamespaceClaim): ClaimSummary['phase'] {
  const { phase = 'Pending', braked } = claim.status ?? {};
  const isStale = phase === 'Refused' ? hasFinalizer(claim) : claim.status?.expiresAt !== claimExpiry(claim);
  if (!claim.metadata.deletionTimestamp) return isStale ? 'Pending' : phase;
  const verdict = verdictOf(claim);
  if (verdict === 'restore' && phase !== 'Deleting') return 'Restoring';
  return phase === 'Held' && (verdict !== 'now' || !claim.status?.heldUntil) && !(braked && verdict)
    ? 'Held'
    : 'Deleting';
}

function summarize(claim: NamespaceClaim): ClaimSummary {
  const [{ metadata, status }, phase] = [claim, phaseOf(claim)];
  return {
    name: metadata.name,
    phase,
    message: (phase === status?.phase && status.message) || 'waiting for a worker',
    expiresAt: claimExpiry(claim),
  };
}

function checkMarks(tenant: Tenant, marks: Marks): void {
  const { selfService } = specOf(tenant);
  for (const [field, allowed = []] of [
    ['labels', selfService?.allowedLabels],
    ['annotations', selfService?.allowedAnnotations],
  ] as const) {
    const refused = Object.keys(marks[field] ?? {}).find((key) => !maySet(field, key, selfService));
    if (refused)
      throw new InputError(
        `This tenant's owners may not set the ${field.slice(0, -1)} ${JSON.stringify(refused.slice(0, 100))}. Allowed: ${allowed.join(', ') || 'none'}.`,
      );
  }
}

/** One tenant's self-service namespaces. It makes and deletes NamespaceClaims as the caller, just as kubectl would. */
export class Claims {
  readonly #home: string;

  constructor(
    private readonly session: Session,
    private readonly tenant: string,
  ) {
    this.#home = claimsNamespace(checkName(tenant));
  }

  #checked(name: string): string {
    if (name.startsWith(`${this.tenant}-`) && name.length <= 63 && DNS_LABEL.test(name)) return name;
    throw new InputError(
      `${JSON.stringify(name.slice(0, 100))} won't do: a namespace of this tenant begins with "${this.tenant}-", and has up to 63 lower-case letters, digits and dashes.`,
    );
  }

  /** A member cluster takes claims but has no Tenants. */
  #tenant(): Promise<Tenant | undefined> {
    return this.session
      .get(this.tenant)
      .catch((error: unknown) => (error instanceof NotInstalled ? undefined : Promise.reject(error as Error)));
  }

  async #requireSelfService(marks: Marks = {}): Promise<void> {
    const tenant = await this.#tenant();
    checkNotDeleting(tenant);
    const { released, mirror } = tenantOn(tenant, LOCAL_CLUSTER)?.status ?? {};
    if (tenant && specOf(tenant).selfService && (released ?? mirror))
      throw new ConflictError(
        `The tenant "${this.tenant}" isn't placed on this cluster. Claim with the context of one that it is on.`,
      );
    if (!tenant) return;
    if (specOf(tenant).selfService) return checkMarks(tenant, marks);
    throw new ConflictError(
      `The tenant "${this.tenant}" has no self-service. An administrator can set spec.selfService.maxNamespaces.`,
    );
  }

  async #request(action: string): Promise<Record<string, string>> {
    return requestAnnotations({ id: freshId(), action, actor: await this.session.user(), generation: 0 });
  }

  #find(name: string): Promise<NamespaceClaim | undefined> {
    return this.session.kube.get('NamespaceClaim', this.#checked(name), this.#home);
  }

  async list(): Promise<ClaimSummary[]> {
    await this.#requireSelfService();
    return (await this.session.kube.list('NamespaceClaim', { namespace: this.#home })).map(summarize);
  }

  /** Repeating it is harmless, and tries a refused claim anew. The namespace gets the labels and annotations, which the tenant must allow, and is deleted `ttl` after its claim was made. */
  async create(name: string, { ttl, ...marks }: Marks & { ttl?: string } = {}): Promise<ClaimSummary> {
    const { kube } = this.session;
    const spec = ttl !== undefined && checkDuration(ttl) ? { ttl } : undefined;
    const annotations = { ...marks.annotations, ...(await this.#request('claim')) };
    const metadata = { name: this.#checked(name), namespace: this.#home, labels: marks.labels, annotations };
    await this.#requireSelfService(marks);
    return restartOnRace(async () => {
      const live = await this.#find(name);
      if (live?.metadata.deletionTimestamp) {
        const undo = phaseOf(live) === 'Held' ? ' Restoring it brings it back.' : '';
        throw new ConflictError(`The namespace "${name}" is still being deleted.${undo}`);
      }
      if (live && phaseOf(live) !== 'Refused') return this.#change(live, marks, spec);
      if (live) await kube.delete(live);
      return summarize(await kube.create({ apiVersion: API_VERSION, kind: 'NamespaceClaim', metadata, spec }));
    }).catch((error: unknown) => {
      if (!(error instanceof ApiError) || !error.message.includes('exceeded quota')) throw error;
      const most = /limited: \S+=(\d+)/.exec(error.message)?.[1];
      throw new ConflictError(
        `The tenant "${this.tenant}" may claim at most ${most} namespaces. Delete one, or a refused claim, first.`,
      );
    });
  }

  /** It names the user, so that history has the change as theirs and not as a repair. */
  async #change(live: NamespaceClaim, marks: Marks, spec?: { ttl: string }): Promise<ClaimSummary> {
    const differs = (field: keyof Marks): boolean =>
      Object.entries(marks[field] ?? {}).some(([key, value]) => (live.metadata[field]?.[key] ?? null) !== value);
    if (!differs('labels') && !differs('annotations') && (spec?.ttl ?? live.spec?.ttl) === live.spec?.ttl)
      return summarize(live);
    const annotations = { ...marks.annotations, ...(await this.#request('change')) };
    return summarize(await this.session.kube.patch(live, { metadata: { labels: marks.labels, annotations }, spec }));
  }

  async #existing(name: string): Promise<NamespaceClaim> {
    const live = await this.#find(name);
    if (live) return live;
    throw new NotFoundError(
      `The tenant "${this.tenant}" has no claim "${name}". Only a namespace that was claimed can be deleted or restored this way.`,
    );
  }

  async #giveVerdict(live: NamespaceClaim, verdict: Verdict): Promise<void> {
    const annotations = { ...(await this.#request(verdict)), [Annotation.deletion]: verdict };
    if (verdictOf(live) !== verdict) await this.session.kube.patchMetadata(live, { annotations });
  }

  /**
   * Ends access to the namespace, and destroys it after the tenant's grace period, which `now` skips. Deleting a claim
   * that has been deleted already confirms that, which releases the brake.
   */
  async delete(name: string, { now = false, reason }: { now?: boolean; reason?: string } = {}): Promise<ClaimSummary> {
    const { kube } = this.session;
    this.#checked(name);
    await this.#requireSelfService();
    // A verdict can only follow the deletion, so admission would refuse it too late.
    if (now && !(await may(kube, { group: GROUP, resource: 'tenants', name: this.tenant, verb: 'delete' })))
      throw new ApiError(403, { message: 'Skipping the grace period takes the right to delete the tenant.' });
    await restartOnRace(async () => {
      let live: NamespaceClaim | undefined = await this.#existing(name);
      if (!live.metadata.deletionTimestamp) {
        const annotations = {
          ...(await this.#request('delete')),
          ...requesterMarks(await this.session.user(), reason),
        };
        await kube.delete((await kube.patchMetadata(live, { annotations }).catch(tolerate(403))) ?? live);
        live = now ? await this.#find(name) : undefined;
      }
      if (!live || live.status?.phase === 'Deleting' || verdictOf(live) === 'now') return;
      if (now || live.status?.braked || verdictOf(live) === 'restore')
        await this.#giveVerdict(live, now ? 'now' : 'confirm');
    });
    return { name, phase: 'Deleting', message: 'waiting for the namespace to go' };
  }

  /** Puts off a namespace's expiry by a duration such as `3d`. */
  extend(name: string, by: string): Promise<ClaimSummary> {
    return restartOnRace(async () => {
      const live = await this.#existing(name);
      const [expiry, { creationTimestamp = '', deletionTimestamp }] = [claimExpiry(live), live.metadata];
      if (deletionTimestamp)
        throw new ConflictError(`The namespace "${name}" has been deleted. Restore it, if its data is still held.`);
      if (!expiry) throw new ConflictError(`The namespace "${name}" doesn't expire.`);
      const ttl = toDuration(Math.ceil((extended(expiry, by) - Date.parse(creationTimestamp)) / 1000));
      return this.#change(live, {}, { ttl });
    });
  }

  /** Takes back a deletion that isn't final. Kubernetes lets the claim go all the same, and `wait` makes it again. */
  async restore(name: string): Promise<ClaimSummary> {
    this.#checked(name);
    await this.#requireSelfService();
    await restartOnRace(async () => {
      const live = await this.#existing(name);
      if (!live.metadata.deletionTimestamp)
        throw new ConflictError(`The namespace "${name}" hasn't been deleted, so there is nothing to restore.`);
      if (live.status?.phase === 'Deleting')
        throw new ConflictError(`It is too late to restore "${name}": its deletion is final.`);
      await this.#giveVerdict(live, 'restore');
    });
    return { name, phase: 'Restoring', message: 'waiting for a worker' };
  }

  /** Waits until the namespace is ready, held or gone. A refused claim is removed, so that it doesn't count against the cap. */
  async wait(
    { name, phase }: ClaimSummary,
    { timeoutMs = 300_000, signal }: Pick<WaitOptions, 'timeoutMs' | 'signal'> = {},
  ): Promise<ClaimSummary> {
    let waiting: string | undefined;
    const ended = async (): Promise<ClaimSummary | undefined> => {
      const live = await this.#find(name);
      waiting = live?.status?.phase === 'Deleting' ? live.status.message : undefined;
      if (phase === 'Deleting') {
        if (!live?.metadata.deletionTimestamp) return { name, phase: 'Deleted', message: '' };
        return phaseOf(live) === 'Held' ? summarize(live) : undefined;
      }
      if (phase === 'Restoring' && !live) return void (await this.create(name));
      if (live && ['Restoring', 'Pending'].includes(phaseOf(live))) return undefined;
      if (!live || live.metadata.deletionTimestamp)
        throw new ConflictError(`The claim "${name}" was deleted meanwhile.`);
      if (live.status?.phase !== 'Refused') return summarize(live);
      await this.session.kube.delete(live).catch(tolerate(403, 409));
      throw new ConflictError(`Refused: ${live.status.message}.`);
    };
    const summary = await poll(ended, { forMs: timeoutMs, signal });
    if (summary) return summary;
    const tenant = await this.#tenant();
    const state = waiting
      ? ` It is ${waiting}.`
      : tenant
        ? ` The tenant is ${isPaused(tenant) ? 'paused' : `${tenant.status?.phase} (${statusMessage(tenant)})`}.`
        : '';
    throw new TimeoutError(
      `Timed out after ${timeoutMs / 1000} s on "${name}", which goes on in the background.${state}`,
    );
  }
}

export const claimantOf = ({ metadata }: ClaimManifest): string => metadata.namespace.slice(CLAIMS_PREFIX.length);

/** Stores a NamespaceClaim as its manifest has it, and names the caller on a new one. */
export function writeClaim({ kube, user }: Caller, manifest: ClaimManifest): Promise<Merged<NamespaceClaim>['action']> {
  const { name, namespace } = manifest.metadata;
  return restartOnRace(async () => {
    const live = await kube.get<NamespaceClaim>('NamespaceClaim', name, namespace);
    if (live?.metadata.deletionTimestamp) throw new ConflictError(`The namespace "${name}" is still being deleted.`);
    const { object, action } = mergeManifest<NamespaceClaim>(live, manifest);
    if (action === 'configured') await kube.replace(object);
    if (action === 'created') {
      const request = requestAnnotations({ id: freshId(), action: 'claim', actor: user, generation: 0 });
      const annotations = { ...object.metadata.annotations, ...request };
      await kube.create({ ...object, metadata: { ...object.metadata, annotations } });
    }
    return action;
  });
}
