import type { ListOptions, Page } from '../kube/kube.js';
import { intactIssuance } from '../kube/snapshot.js';
import { isSettled, statusMessage } from '../model/due.js';
import { ConflictError, messageOf, NotFoundError, UnavailableError } from '../model/errors.js';
import type { OperationRecord } from '../model/history.js';
import { parseInventory } from '../model/inventory.js';
import { inventoryName, kubeconfigName, SYSTEM_NAMESPACE } from '../model/names.js';
import type { DataObject } from '../model/objects.js';
import type { Tenant, TenantManifest } from '../model/tenant.js';
import { restartOnRace } from '../rbac/index.js';
import type { HistoryQuery } from '../temporal/history.js';
import { applyCluster, planAll, prepareAll, submit, type Prepared, type SubmitOptions } from './apply.js';
import { Claims } from './claims.js';
import { describeTenant, type Description } from './describe.js';
import type { InstallOptions } from './install.js';
import { toManifests, type Manifest } from './manifests.js';
import { planDeletion, type Plan } from './plan.js';
import {
  requestDeletion,
  requestPause,
  requestRestoration,
  requestRotation,
  requestSuspension,
  type Caller,
  type Submission,
} from './requests.js';
import { checkName, Session, type SessionOptions } from './session.js';
import { waitFor, type WaitOptions } from './wait.js';

/** The library behind the CLI and the HTTP API. Requests return once Kubernetes has stored them; `wait` follows one to its end. */
export class Tenantry {
  readonly session: Session;

  constructor(options: SessionOptions | Session = {}) {
    this.session = options instanceof Session ? options : new Session(options);
  }

  async install(options?: InstallOptions): Promise<string[]> {
    return (await import('./install.js')).install(this.session, options);
  }

  get(name: string): Promise<Tenant> {
    return this.session.get(name);
  }

  async describe(name: string): Promise<Description> {
    return describeTenant(this.session.reader, await this.get(name));
  }

  page(options: Pick<ListOptions, 'labelSelector' | 'limit' | 'continue'> = {}): Promise<Page<Tenant>> {
    return this.session.page(options);
  }

  list(labelSelector?: string): Promise<Tenant[]> {
    return this.session.list(labelSelector);
  }

  async plan(manifest: TenantManifest): Promise<Plan> {
    return (await this.planAll(toManifests([{ value: manifest }])))[0] as Plan;
  }

  planAll(manifests: Manifest[]): Promise<Plan[]> {
    return planAll(this.session, manifests);
  }

  async planDeletion(name: string): Promise<Plan> {
    return planDeletion(this.session.reader, await this.get(name));
  }

  async apply(manifest: TenantManifest, options?: SubmitOptions): Promise<Submission> {
    const [prepared] = await this.prepare(toManifests([{ value: manifest }]));
    return this.submit(prepared as Prepared, options);
  }

  /** For several manifests: `prepare` them all, which refuses the lot if one is bad, then `applyCluster` and `submit` each. */
  async prepare(manifests: Manifest[]): Promise<Prepared[]> {
    await this.session.queue();
    return prepareAll(this.session, manifests);
  }

  applyCluster(manifests: Manifest[]): Promise<string | undefined> {
    return applyCluster(this.session, manifests);
  }

  async submit(prepared: Prepared, options?: SubmitOptions): Promise<Submission> {
    return this.#signal(await submit(this.session, prepared, options));
  }

  /** Replaces the kubeconfig and revokes the old one. Asking twice with one `id` rotates once. */
  rotate(name: string, { id, ...options }: SubmitOptions & { id?: string } = {}): Promise<Submission> {
    return this.#request(name, options, (caller, live) => requestRotation(caller, live, id));
  }

  /** Stops repair and renewal. Changes to the spec, rotation and deletion are still carried out. */
  pause(name: string, options: SubmitOptions = {}): Promise<Submission> {
    return this.#request(name, options, (caller, live) => requestPause(caller, live, true));
  }

  unpause(name: string, options: SubmitOptions = {}): Promise<Submission> {
    return this.#request(name, options, (caller, live) => requestPause(caller, live, false));
  }

  /** Members can then read but not write. */
  suspend(name: string, options: SubmitOptions = {}): Promise<Submission> {
    return this.#request(name, options, (caller, live) => requestSuspension(caller, live, true));
  }

  resume(name: string, options: SubmitOptions = {}): Promise<Submission> {
    return this.#request(name, options, (caller, live) => requestSuspension(caller, live, false));
  }

  /** `now` skips the grace period. On a tenant that the deletion brake holds, this is the confirmation. */
  delete(name: string, { now, ...options }: SubmitOptions & { now?: boolean } = {}): Promise<Submission> {
    return this.#request(name, options, (caller, live) => requestDeletion(caller, live, now));
  }

  /** Brings back a deleted tenant whose data is still held. */
  restore(name: string, options: SubmitOptions = {}): Promise<Submission> {
    return this.#request(name, options, requestRestoration);
  }

  /** The namespaces that a tenant's owners make for themselves. This needs no connection to Temporal. */
  claims(tenant: string): Claims {
    return new Claims(this.session, tenant);
  }

  wait(submission: Submission, options?: WaitOptions): Promise<Tenant | undefined> {
    return waitFor(this.session, submission, options);
  }

  async kubeconfig(name: string): Promise<string> {
    const tenant = await this.get(name);
    const { reader } = this.session;
    const [secret, record] = await Promise.all([
      reader.get<DataObject>('Secret', kubeconfigName(name), SYSTEM_NAMESPACE),
      reader.get<DataObject>('ConfigMap', inventoryName(name), SYSTEM_NAMESPACE),
    ]);
    const issued = intactIssuance(secret)?.id;
    if (tenant.metadata.deletionTimestamp)
      throw new ConflictError(`The tenant "${name}" is being deleted, so it has no kubeconfig.`);
    if (!secret?.data?.kubeconfig || !parseInventory(record).identities.some(({ id }) => id === issued)) {
      throw new NotFoundError(
        `The tenant "${name}" has no working kubeconfig yet: ${statusMessage(tenant) || 'no worker has taken it'}`,
      );
    }
    return Buffer.from(secret.data.kubeconfig, 'base64').toString();
  }

  async *history(query: HistoryQuery): AsyncGenerator<OperationRecord> {
    if (query.tenant !== undefined) checkName(query.tenant);
    const records = (await import('../temporal/history.js')).readHistory(await this.session.queue(), query);
    for (;;) {
      const next = await this.session.onQueue(() => records.next());
      if (next.done) return;
      yield next.value;
    }
  }

  close(): Promise<void> {
    return this.session.close();
  }

  async #request(
    name: string,
    { precondition }: SubmitOptions,
    write: (caller: Caller, live: Tenant) => Promise<Submission>,
  ): Promise<Submission> {
    await this.session.queue();
    const caller = { kube: this.session.kube, user: await this.session.user() };
    const submission = await restartOnRace(async () => {
      const live = await this.get(name);
      precondition?.(live);
      return write(caller, live);
    });
    return this.#signal(submission);
  }

  async #signal(submission: Submission): Promise<Submission> {
    const { name, tenant, revision } = submission;
    if (isSettled(tenant)) return submission;
    const { signalLook } = await import('../temporal/start.js');
    await this.session
      .onQueue((queue) => signalLook(queue, name, { revision }))
      .catch((error: unknown) => {
        throw new UnavailableError(`${messageOf(error)} The request is saved, and a worker will pick it up.`);
      });
    return submission;
  }
}
