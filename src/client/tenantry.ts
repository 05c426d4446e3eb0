import type { AccessQuery, AccessReport } from '../features/access-report/schema.js';
import { Requests } from '../features/approvals/client.js';
import { APPROVAL_POLICY } from '../features/approvals/kind.js';
import type { ApprovalPolicy } from '../features/approvals/schema.js';
import { Classes } from '../features/classes/client.js';
import { Clusters } from '../features/clusters/client.js';
import {
  BackupStores,
  findBackup,
  listBackups,
  manifestFrom,
  type BackupQuery,
  type BackupReference,
  type BackupWarning,
} from '../features/control-plane/backup/client.js';
import type { BackupSummary } from '../features/control-plane/backup/schema.js';
import { createJoinCommand, type JoinCommand } from '../features/control-plane/hosting/client.js';
import { DataStores } from '../features/control-plane/storage/client.js';
import { readKubeconfig } from '../features/credentials/client.js';
import type { DoctorOptions, Finding } from '../features/doctor/schema.js';
import type { HistoryQuery, OperationRecord, Verification } from '../features/history/schema.js';
import { HOOK } from '../features/hooks/kind.js';
import type { Hook } from '../features/hooks/schema.js';
import type { LiveImportOptions } from '../features/import/client.js';
import type { Import } from '../features/import/sources.js';
import type { InstallOptions } from '../features/install/client.js';
import type { Roles } from '../features/roles/client.js';
import { TENANT_ROLE } from '../features/roles/kind.js';
import { Claims } from '../features/self-service/client.js';
import { signInKubeconfig } from '../features/sign-in/client.js';
import type { ProviderSettings } from '../features/sign-in/state.js';
import type { UninstallOptions } from '../features/uninstall/client.js';
import type { UsageQuery, UsageReport } from '../features/usage/schema.js';
import type { ListOptions, Page } from '../platform/kube/kube.js';
import type { Tenant, TenantManifest } from '../tenant/schema.js';
import type { Verb } from '../tenant/verb.js';
import {
  applyClaims,
  applySettings,
  planAll,
  prepareAll,
  submit,
  type Prepared,
  type Stored,
  type SubmitOptions,
} from './apply.js';
import { describeTenant, type Description } from './describe.js';
import { AppliedClient } from './kind-client.js';
import { isClaim, toManifests, type Manifest } from './manifests/index.js';
import type { WriteOptions } from './merge.js';
import type { Plan } from './plan.js';
import { send, signal, type Submission } from './requests.js';
import { searchTenants, type SearchOptions } from './search.js';
import { checkName, Session, type SessionOptions } from './session.js';
import { VERBS, type VerbAction } from './verbs.js';
import { followerOf, waitFor, type WaitOptions } from './wait.js';

type MethodOf<Definition> =
  Definition extends Verb<string, infer Input>
    ? object extends Input
      ? (name: string, options?: SubmitOptions & Input) => Promise<Submission>
      : (name: string, options: SubmitOptions & Input) => Promise<Submission>
    : never;

/** Editors show the comment on a verb's definition as that of its method. */
type VerbMethods = { [Name in keyof typeof VERBS as Exclude<Name, 'restoreBackup'>]: MethodOf<(typeof VERBS)[Name]> };

/** A base class with one method for each verb. */
const WithVerbs = class {} as new () => VerbMethods;

for (const [method, verb] of Object.entries<Verb<VerbAction>>(VERBS)) {
  function value(this: Tenantry, name: string, { precondition, ...input }: SubmitOptions = {}): Promise<Submission> {
    return send(this.session, verb, name, input, precondition);
  }
  Object.defineProperty(WithVerbs.prototype, method, { value, writable: true, configurable: true });
}

/** The library behind the CLI and the HTTP API. Requests return once Kubernetes has stored them; `wait` follows one to its end. */
export class Tenantry extends WithVerbs {
  readonly session: Session;

  constructor(options: SessionOptions | Session = {}) {
    super();
    this.session = options instanceof Session ? options : new Session(options);
  }

  async install(options?: InstallOptions): Promise<string[]> {
    return (await import('../features/install/client.js')).install(this.session, options);
  }

  get(name: string): Promise<Tenant> {
    return this.session.get(name);
  }

  /** Gives nothing where `get` would say that there is no such tenant. */
  find(name: string): Promise<Tenant | undefined> {
    return this.session.find(name);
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

  /** The tenants that match, by name, read a page at a time. */
  search(options?: SearchOptions): AsyncGenerator<Tenant> {
    return searchTenants(this.session, options);
  }

  async plan(manifest: TenantManifest, options?: SubmitOptions): Promise<Plan> {
    return (await this.planAll(toManifests([{ value: manifest }], { mayBeStored: true }), options))[0] as Plan;
  }

  planAll(manifests: Manifest[], options?: SubmitOptions): Promise<Plan[]> {
    return planAll(this.session, manifests, options);
  }

  async planDeletion(name: string, { now, precondition }: SubmitOptions & { now?: boolean } = {}): Promise<Plan> {
    const live = await this.get(name);
    precondition?.(live);
    const { planDeletion } = await import('./plan.js');
    return planDeletion(this.session, live, now);
  }

  async apply(manifest: TenantManifest, options?: SubmitOptions): Promise<Submission> {
    const [prepared] = await this.prepare(toManifests([{ value: manifest }], { mayBeStored: true }), options);
    return this.submit(prepared as Prepared);
  }

  /** For several manifests: `prepare` them all, which refuses the lot if one is bad, then `applySettings`, `submit` each, and `applyClaims`. */
  async prepare(manifests: Manifest[], options?: SubmitOptions): Promise<Prepared[]> {
    if (!manifests.every(isClaim)) await this.session.queue();
    return prepareAll(this.session, manifests, options);
  }

  /** Stores the manifests that are neither tenants nor claims. */
  applySettings(manifests: Manifest[], options?: WriteOptions): Promise<Stored[]> {
    return applySettings(this.session, manifests, options);
  }

  /** Stores the NamespaceClaims among the manifests. */
  applyClaims(manifests: Manifest[]): Promise<(Stored & { tenant: string })[]> {
    return applyClaims(this.session, manifests);
  }

  /** Stores the Clusters among the manifests, and says what became of the first. */
  async applyCluster(manifests: Manifest[]): Promise<string | undefined> {
    return (await this.applySettings(manifests.filter(({ object }) => object.kind === 'Cluster')))[0]?.action;
  }

  get dataStores(): DataStores {
    return new DataStores(this.session);
  }

  get backupStores(): BackupStores {
    return new BackupStores(this.session);
  }

  get clusters(): Clusters {
    return new Clusters(this.session);
  }

  get roles(): Roles {
    return new AppliedClient(this.session, TENANT_ROLE);
  }

  get classes(): Classes {
    return new Classes(this.session);
  }

  get hooks(): AppliedClient<Hook> {
    return new AppliedClient(this.session, HOOK);
  }

  get policies(): AppliedClient<ApprovalPolicy> {
    return new AppliedClient<ApprovalPolicy>(this.session, APPROVAL_POLICY);
  }

  /** What waits for an approver. This needs no connection to Temporal. */
  get requests(): Requests {
    return new Requests(this.session);
  }

  async submit(prepared: Prepared, options?: SubmitOptions): Promise<Submission> {
    return signal(this.session, await submit(this.session, prepared, options), prepared.live);
  }

  /** A store that can't be read is an error, unless `onUnread` hears of it and another store answers. */
  backups(query?: BackupQuery, onUnread?: (warning: BackupWarning) => void): Promise<BackupSummary[]> {
    return listBackups(this.session, query, onUnread);
  }

  /** Replaces the data of the tenant's control plane with a backup's. */
  async restoreBackup(
    name: string,
    { backup, store, precondition }: SubmitOptions & BackupReference,
  ): Promise<Submission> {
    const from = await findBackup(this.session, { backup, store });
    return send(this.session, VERBS.restoreBackup, name, from, precondition);
  }

  /** To be applied: a new tenant that starts from a backup, with the spec that the backup has. `onWarning` hears of each part that is left out because a new Tenant can't have it. */
  async manifestFromBackup(
    name: string,
    reference: BackupReference,
    onWarning?: (warning: string) => void,
  ): Promise<TenantManifest> {
    return manifestFrom(this.session, name, await findBackup(this.session, reference), onWarning);
  }

  /** Our manifests for the other products' objects in the cluster. */
  async importFromCluster(options?: LiveImportOptions): Promise<Import> {
    return (await import('../features/import/client.js')).importLive(this.session.kube, options);
  }

  /** Takes the keys and the storage of Kamaji's control plane NAMESPACE/NAME, and gives the Tenant to apply. */
  async takeOver(reference: string, options?: { strict?: boolean }): Promise<Import> {
    return (await import('../features/import/take-over.js')).takeOver(this.session, reference, options);
  }

  /** The namespaces that a tenant's owners make for themselves. This needs no connection to Temporal. */
  claims(tenant: string): Claims {
    return new Claims(this.session, tenant);
  }

  wait(submission: Submission, options?: WaitOptions): Promise<Tenant | undefined> {
    return waitFor(followerOf(this.session), submission, options);
  }

  async kubeconfig(name: string, onMissing?: (warning: string) => void): Promise<string> {
    return readKubeconfig(this.session, await this.get(name), onMissing);
  }

  /** A kubeconfig that holds no secret: it has `tenantry login` sign its user in. */
  async signInKubeconfig(name: string, provider: ProviderSettings): Promise<string> {
    return signInKubeconfig(this.session, await this.get(name), provider);
  }

  /** A `kubeadm join` line for a tenant with a control plane. Its token lasts an hour unless `ttlSeconds` says otherwise. */
  async joinCommand(name: string, { ttlSeconds }: { ttlSeconds?: number } = {}): Promise<JoinCommand> {
    return createJoinCommand(this.session, await this.get(name), ttlSeconds);
  }

  /**
   * Oldest first. A member, who can't reach Temporal, gets it from the gateway that its kubeconfig points at. An audit
   * store that can't be read, or is damaged, is an error unless `onWarning` hears of it.
   */
  async *history(query: HistoryQuery, onWarning?: (warning: string) => void): AsyncGenerator<OperationRecord> {
    if (query.tenant !== undefined) checkName(query.tenant);
    yield* (await import('../features/history/client.js')).historyOf(this.session, query, onWarning);
  }

  /** Checks the audit store's chain. */
  async verifyHistory(): Promise<Verification> {
    return (await import('../features/history/client.js')).verifyHistory(this.session);
  }

  /** Who has, or had, which role where and why. */
  async access(query: AccessQuery): Promise<AccessReport> {
    return (await import('../features/access-report/client.js')).reportAccess(this.session, query);
  }

  /** Resource-hours that were requested. */
  async usage(query: UsageQuery): Promise<UsageReport> {
    return (await import('../features/usage/client.js')).reportUsage(this.session, query);
  }

  /** Checks the installation end to end. */
  async doctor(options?: DoctorOptions): Promise<Finding[]> {
    return (await import('../features/doctor/client.js')).diagnose(this.session, options);
  }

  /** Removes Tenantry, and leaves the tenants' namespaces, access and data. Gives warnings. */
  async uninstall(options?: UninstallOptions): Promise<string[]> {
    return (await import('../features/uninstall/client.js')).uninstall(this.session, options);
  }

  close(): Promise<void> {
    return this.session.close();
  }
}
