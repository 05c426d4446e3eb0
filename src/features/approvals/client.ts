import { randomInt } from 'node:crypto';
import type { WaitLimits } from '../../client/kind-client.js';
import { checkName, type Session } from '../../client/session.js';
import { FailedError, TimeoutError } from '../../client/wait.js';
import { toSeconds } from '../../platform/duration.js';
import { ConflictError, InputError, NotFoundError } from '../../platform/errors.js';
import { rulesIn } from '../../platform/kube/access-review.js';
import { ApiError, tolerate } from '../../platform/kube/errors.js';
import { inParallel } from '../../platform/parallel.js';
import { poll } from '../../platform/poll.js';
import { restartOnRace } from '../../platform/rbac/index.js';
import { wording } from '../../platform/wording.js';
import { API_VERSION, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { checkNotDeleting } from '../deletion/state.js';
import { accessRequest, type AccessRequest, type ApprovalRequest, type Decision } from './schema.js';
import { LIMITS, policiesOf, requestsOf } from './state.js';
import { summarizeOpen, summarizeRequest, type RequestSummary } from './summary.js';

const NAMES = 36 ** 2;
const MOST_TRIES = 50;

export interface DecisionOptions {
  comment?: string;
  /** The UID of the request that was shown. Any other of that name is refused. */
  uid?: string;
}

/** ApprovalRequests, made and decided as the caller, just as kubectl would. */
export class Requests {
  constructor(private readonly session: Session) {}

  async #find(name: string): Promise<ApprovalRequest> {
    const isName = /^[a-z0-9-]{1,63}\.[a-z0-9-]{1,63}$/.test(name);
    const live = isName && (await this.session.kube.get<ApprovalRequest>('ApprovalRequest', name));
    if (!live) throw new NotFoundError(`There is no request ${JSON.stringify(name.slice(0, 130))}.`);
    return live;
  }

  /** Oldest first. A member sees those that the status of its own tenants lists. */
  async list({ tenant }: { tenant?: string } = {}): Promise<RequestSummary[]> {
    const fieldSelector = tenant === undefined ? undefined : `spec.tenant=${checkName(tenant)}`;
    const all = await this.session.kube
      .list<ApprovalRequest>('ApprovalRequest', { fieldSelector })
      .catch(tolerate(403));
    if (all) return all.map(summarizeRequest).sort((a, b) => ((a.createdAt ?? '') < (b.createdAt ?? '') ? -1 : 1));
    const tenants = await inParallel(tenant ? [tenant] : await this.session.ownTenants(), (name) =>
      this.session.find(name),
    );
    return tenants.flatMap((one) => (one ? requestsOf(one).map((open) => summarizeOpen(one.metadata.name, open)) : []));
  }

  async askForAccess(name: string, asked: AccessRequest): Promise<RequestSummary> {
    const { data, error } = accessRequest.safeParse(asked, { error: wording });
    if (!data) throw new InputError(error.issues.map(({ path, message }) => ({ path: path.join('.'), message })));
    const [tenant, requester] = await Promise.all([this.session.get(name), this.session.user()]);
    checkNotDeleting(tenant);
    const policies = policiesOf(tenant, 'access');
    if (policies.length === 0)
      throw new ConflictError(
        `No approval policy lets members of "${name}" ask for access. An administrator can apply one.`,
      );
    const strict = policies.find(({ maxDuration }) => toSeconds(data.duration) > toSeconds(maxDuration));
    if (strict) throw new InputError(`The policy "${strict.name}" allows access for at most ${strict.maxDuration}.`);
    for (let tries = 0; tries < MOST_TRIES; tries += 1) {
      const metadata = { name: `${name}.access-${randomInt(NAMES).toString(36).padStart(2, '0')}` };
      const spec = { tenant: name, action: 'access' as const, requester, ...data };
      const made = await this.session.kube
        .create<ApprovalRequest>({ apiVersion: API_VERSION, kind: 'ApprovalRequest', metadata, spec })
        .catch(tolerate(409));
      if (made) return summarizeRequest(made);
    }
    throw new ConflictError(
      `The members of "${name}" have made too many requests this week. An administrator can delete some.`,
    );
  }

  /** Until a worker has seen the request, it doesn't say which policies it needs. */
  async #policiesFor({ status }: ApprovalRequest): Promise<string[]> {
    if (status?.policies) return status.policies;
    const rules = await rulesIn(this.session.kube, SYSTEM_NAMESPACE);
    return [
      ...new Set(rules.flatMap(({ verbs, resourceNames = [] }) => (verbs.includes('approve') ? resourceNames : []))),
    ];
  }

  /** Decides for each of the request's policies of which the caller is an approver. */
  async #decide(
    name: string,
    verdict: Decision['verdict'],
    { comment, uid }: DecisionOptions,
  ): Promise<RequestSummary> {
    const { kube } = this.session;
    if ((comment?.length ?? 0) > LIMITS.reason)
      throw new InputError(`A comment has at most ${LIMITS.reason} characters.`);
    const [seen, by] = await Promise.all([this.#find(name), this.session.user()]);
    const { state = 'Pending', message, finishedAt } = seen.status ?? {};
    if (finishedAt ?? state === 'Denied')
      throw new ConflictError(`The request ${name} is ${state} already: ${message}.`);
    const add = (policy: string): Promise<ApprovalRequest> =>
      restartOnRace(async () => {
        const live = await this.#find(name);
        const { decisions = [] } = live.spec;
        if (live.metadata.uid !== (uid ?? seen.metadata.uid))
          throw new ConflictError(`The request ${name} is not the one that you saw.`);
        if (decisions.some((one) => one.policy === policy && one.by === by && one.verdict === verdict)) return live;
        return kube.patch(live, { spec: { decisions: [...decisions, { policy, by, verdict, comment }] } });
      });
    let [decided, refusal]: [ApprovalRequest?, Error?] = [];
    for (const policy of await this.#policiesFor(seen))
      try {
        decided = await add(policy);
      } catch (error) {
        if (!(error instanceof ApiError) || error.status !== 403) throw error;
        refusal = error;
      }
    if (!decided) throw refusal ?? new ApiError(403, { message: 'You are not an approver of any policy.' });
    return summarizeRequest(decided);
  }

  approve(name: string, options: DecisionOptions = {}): Promise<RequestSummary> {
    return this.#decide(name, 'Approve', options);
  }

  /** This also ends access that was approved. */
  deny(name: string, options: DecisionOptions = {}): Promise<RequestSummary> {
    return this.#decide(name, 'Deny', options);
  }

  /** Waits until a worker has acted on the request's decisions, and access that was approved is in force. */
  async wait({ name }: RequestSummary, { timeoutMs = 300_000, signal }: WaitLimits = {}): Promise<RequestSummary> {
    const answered = async (): Promise<ApprovalRequest | false> => {
      const live = await this.#find(name);
      const { state, decisions, conditions, finishedAt } = live.status ?? {};
      const isDone = state !== 'Approved' || conditions?.[0]?.status === 'True';
      return (
        (finishedAt !== undefined || (state !== undefined && decisions === live.spec.decisions?.length && isDone)) &&
        live
      );
    };
    const live = await poll(answered, { forMs: timeoutMs, signal });
    if (!live)
      throw new TimeoutError(
        `Timed out after ${timeoutMs / 1000} s on the request ${name}. Your decision is stored; is "tenantry worker" running?`,
      );
    const summary = summarizeRequest(live);
    if (['Refused', 'Cancelled', 'Expired'].includes(summary.state))
      throw new FailedError(`The request ${name} is ${summary.state}: ${summary.message}.`);
    return summary;
  }
}
