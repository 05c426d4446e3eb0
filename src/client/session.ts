import type { MemberClusters } from '../features/clusters/member-clusters.js';
import { InputError, NotFoundError } from '../platform/errors.js';
import { rulesIn } from '../platform/kube/access-review.js';
import { loadKubeConfig, withUser, type KubeOptions } from '../platform/kube/config.js';
import { ApiError, hasStatus } from '../platform/kube/errors.js';
import { pathOf } from '../platform/kube/kinds.js';
import { Kube, type ListOptions, type Page } from '../platform/kube/kube.js';
import { Transport } from '../platform/kube/transport.js';
import { covers } from '../platform/rbac/covers.js';
import type { PolicyRule } from '../platform/rbac/types.js';
import type { Queue } from '../platform/temporal/connect.js';
import { temporalSettings, type TemporalSettings } from '../platform/temporal/settings.js';
import { notInstalled, readInstallationId } from '../tenant/installation.js';
import { DNS_LABEL, GROUP, LOCAL_CLUSTER, SYSTEM_NAMESPACE } from '../tenant/names.js';
import { taskQueueOf } from '../tenant/operation.js';
import type { Tenant } from '../tenant/schema.js';

export interface SessionOptions extends KubeOptions {
  /** Default: from TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE and Temporal's other variables. */
  temporal?: TemporalSettings;
}

export function checkName(name: string, noun = 'tenant'): string {
  if (name.length > 63 || !DNS_LABEL.test(name)) {
    throw new InputError(
      `${JSON.stringify(name.slice(0, 100))} is not a ${noun}'s name: use up to 63 lower-case letters, digits and dashes.`,
    );
  }
  return name;
}

type Lazy<T> = (() => Promise<T>) & { made?: Promise<T> };

/** Remembers a success, and tries again after a failure. */
function lazily<T>(make: () => Promise<T>): Lazy<T> {
  const get: Lazy<T> = () =>
    (get.made ??= make().catch((error: unknown) => {
      get.made = undefined;
      throw error;
    }));
  return get;
}

/** The connections to Kubernetes and Temporal. Temporal's SDK takes long to load, so it is loaded on first use. */
export class Session {
  /** Acts as the user: the cluster's RBAC decides what it may do. */
  readonly kube: Kube;
  /** Reads what tenants own. It differs from `kube` only in a session made by `as`, whose maker must authorize each use. */
  readonly reader: Kube;
  readonly temporal: Lazy<Queue['client']>;
  readonly queue: Lazy<Queue>;
  /** The member clusters, by the credentials that `reader` can read. */
  readonly members: Lazy<MemberClusters>;
  readonly user = lazily(() => this.kube.whoAmI());
  readonly #options: SessionOptions;
  #anonymous?: Transport;

  constructor(options: SessionOptions = {}, acting?: { base: Session; kube: Kube }) {
    this.#options = options;
    this.kube = acting?.kube ?? new Kube(new Transport(loadKubeConfig(options)));
    this.reader = acting?.base.reader ?? this.kube;
    this.temporal =
      acting?.base.temporal ??
      lazily(async () => (await import('../platform/temporal/connect.js')).connect(this.settings));
    this.members =
      acting?.base.members ??
      lazily(async () => new (await import('../features/clusters/member-clusters.js')).MemberClusters(this.reader));
    this.queue = acting?.base.queue ?? lazily(() => this.#findQueue());
  }

  /** A session for the holder of a bearer token, which shares this one's connections. */
  as(token: string): Session {
    this.#anonymous ??= new Transport(withUser(this.reader.transport.config));
    return new Session(this.#options, { base: this, kube: new Kube(this.#anonymous, { token }) });
  }

  get settings(): TemporalSettings {
    return this.#options.temporal ?? temporalSettings();
  }

  async #findQueue(): Promise<Queue> {
    const taskQueue = taskQueueOf(await readInstallationId(this.reader));
    return { client: await this.temporal(), taskQueue };
  }

  /** A reader of one cluster that gives up soon, so that a dead member cluster holds up no answer. */
  async readerOf(cluster: string): Promise<Kube> {
    return cluster === LOCAL_CLUSTER
      ? this.reader
      : (await (await this.members()).get(cluster)).with({ timeoutMs: 3000 });
  }

  /** Runs calls to Temporal, and turns their failures into a line that says what to do. */
  async onQueue<T>(work: (queue: Queue) => Promise<T>): Promise<T> {
    const queue = await this.queue();
    return work(queue).catch(async (error: unknown) => {
      throw (await import('../platform/temporal/connect.js')).explain(error, this.settings);
    });
  }

  async page(options: ListOptions): Promise<Page<Tenant>> {
    return this.kube.page<Tenant>('Tenant', options).catch((error: unknown) => {
      throw hasStatus(error, 404) ? notInstalled(this.kube) : error;
    });
  }

  async list(labelSelector?: string): Promise<Tenant[]> {
    const tenants: Tenant[] = [];
    let next: string | undefined;
    do {
      const { items, metadata } = await this.page({ labelSelector, continue: next });
      tenants.push(...items);
      next = metadata.continue;
    } while (next);
    return tenants;
  }

  /** The tenants that the user may list by name, as their members may. */
  async ownTenants(): Promise<string[]> {
    const resourceRules = await rulesIn(this.kube, SYSTEM_NAMESPACE);
    const lists = (rule: PolicyRule): boolean =>
      covers([{ ...rule, resourceNames: [] }], [{ apiGroups: [GROUP], resources: ['tenants'], verbs: ['list'] }])
        .covered;
    const names = resourceRules
      .filter(lists)
      .flatMap(({ resourceNames = [] }) => resourceNames.filter((name) => DNS_LABEL.test(name)));
    return [...new Set(names)].sort();
  }

  async find(name: string): Promise<Tenant | undefined> {
    return this.kube.request<Tenant>('GET', pathOf('Tenant', undefined, checkName(name))).catch((error: unknown) => {
      if (!(error instanceof ApiError) || error.status !== 404) throw error;
      // Only a kind that exists names the object that doesn't.
      if (!error.body.details?.name) throw notInstalled(this.kube);
      return undefined;
    });
  }

  async get(name: string): Promise<Tenant> {
    const tenant = await this.find(name);
    if (!tenant) throw new NotFoundError(`There is no tenant "${name}".`);
    return tenant;
  }

  async close(): Promise<void> {
    const client = await this.temporal.made?.catch(() => undefined);
    await client?.connection.close();
  }
}
