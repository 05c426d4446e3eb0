import { toTimestamp } from '../../platform/duration.js';
import { DueTimes } from '../../platform/due-times.js';
import { tolerate } from '../../platform/kube/errors.js';
import { withoutManagedFields } from '../../platform/kube/objects.js';
import { WatchCache } from '../../platform/kube/watch-cache.js';
import type { Change } from '../../tenant/cache.js';
import { POLICY_WORKFLOW } from '../../tenant/operation.js';
import type { Tenant } from '../../tenant/schema.js';
import { isInOrder } from '../../tenant/settled.js';
import { TenantChecks, type Due } from '../../tenant/tenant-checks.js';
import type { Watch, WatchContext } from '../../tenant/watch.js';
import { changedIn, isRecorded } from './plan.js';
import { judgeOrphan, lapseOf, review } from './review.js';
import type { ApprovalPolicy, ApprovalRequest } from './schema.js';
import { LIMITS } from './state.js';

const removalOf = ({ status }: ApprovalRequest): number => Date.parse(status?.finishedAt ?? '') + LIMITS.keptMs;

/** Has a tenant's workflow record its policies and requests, and removes requests that were finished long ago. */
export class ApprovalWatch implements Watch {
  readonly #policies = new WatchCache<ApprovalPolicy>();
  readonly #requests = new WatchCache<ApprovalRequest>();
  readonly #byTenant = this.#requests.index(({ spec }) => [spec.tenant]);
  readonly #checks: TenantChecks;
  readonly #dueTimes: DueTimes;

  constructor(private readonly context: WatchContext) {
    this.#checks = new TenantChecks(context, (name) => this.#check(name));
    this.#dueTimes = new DueTimes((name) => this.#checks.add(name), context.signal);
  }

  run(): Promise<unknown> {
    const { kube, signal, reconcile } = this.context;
    return Promise.all([
      this.#policies.run(kube, 'ApprovalPolicy', {
        signal,
        keep: withoutManagedFields,
        onChange: (names, event) => {
          const [before, after] = [event?.before, this.#policies.objects.get(names[0] ?? '')];
          if (event && before?.metadata.generation === after?.metadata.generation) return;
          for (const policy of names.flatMap((name) => this.#policies.objects.get(name) ?? []))
            if (!isInOrder(policy)) reconcile(policy.metadata.name, {}, POLICY_WORKFLOW);
          this.onChange('Tenant');
        },
      }),
      this.#requests.run(kube, 'ApprovalRequest', {
        signal,
        keep: withoutManagedFields,
        onChange: ([name = ''], event) => {
          const request = this.#requests.objects.get(name) ?? event?.before;
          if (!event) this.onChange('Tenant');
          else if (request) this.#checks.add(request.spec.tenant);
        },
      }),
    ]);
  }

  onChange(kind: string, change?: Change): void {
    const { tenants } = this.context.known;
    if (kind !== 'Tenant') return;
    const isInUse = this.#policies.objects.size + this.#requests.objects.size > 0;
    for (const name of change ? [change.name] : [...tenants.keys(), ...this.#byTenant.values()])
      if (isInUse || tenants.get(name)?.status?.approvals) this.#checks.add(name);
  }

  /** No workflow is left to finish the requests of a Tenant that is gone. */
  async #tidy(name: string, requests: ApprovalRequest[]): Promise<void> {
    const { kube, known } = this.context;
    for (const request of requests.filter((one) => removalOf(one) <= Date.now()))
      await kube.delete(request).catch(tolerate(409));
    const open = requests.filter(({ status }) => !status?.finishedAt);
    if (open.length === 0 || known.tenants.has(name) || (await kube.get<Tenant>('Tenant', name))) return;
    for (const request of open) {
      const { finished, ...verdict } = judgeOrphan(request);
      const status = { ...request.status, ...verdict, finishedAt: toTimestamp(Date.now()) };
      await kube.replace({ ...request, status }, 'status').catch(tolerate(404, 409));
    }
  }

  async #check(name: string): Promise<Due | undefined> {
    const { known } = this.context;
    if (!known.complete || !this.#policies.listed || !this.#requests.listed) return { wait: true };
    const requests = this.#byTenant.keys(name).flatMap((key) => this.#requests.objects.get(key) ?? []);
    const times = requests.flatMap((one) => [
      removalOf(one),
      lapseOf(one.metadata),
      Date.parse(one.status?.expiresAt ?? ''),
    ]);
    this.#dueTimes.set(name, name, times);
    await this.#tidy(name, requests);
    const tenant = known.tenants.get(name);
    // A new tenant's first operation begins with a review.
    if (!tenant?.status?.phase) return undefined;
    const policies = [...this.#policies.objects.values()];
    const reviewed = review({ tenant, policies, requests, roles: known.settings.roles }, new Date());
    if (isRecorded(tenant, reviewed)) return undefined;
    const changed = changedIn(reviewed);
    const key = JSON.stringify([
      tenant.status.approvals,
      reviewed.approvals?.policies,
      reviewed.unasked.map(({ subject }) => subject),
      changed.map(({ request, status }) => [request.metadata.resourceVersion, status.state]),
    ]);
    const endsAccess = changed.some(({ request, status }) => request.status?.expiresAt && status.finishedAt);
    const priority = endsAccess ? 'urgent' : reviewed.unasked.length + changed.length > 0 ? 'normal' : 'background';
    // With no policy at all, a run looks for requests only when it is told to compare everything.
    return { key, request: { priority, verify: (policies.length === 0 && !tenant.status.approvals) || undefined } };
  }
}
