import { loadKubeConfig, type KubeOptions } from '../kube/config.js';
import { notInstalled, readInstallationId } from '../kube/installation.js';
import { hasStatus } from '../kube/errors.js';
import { Kube, type ListOptions, type Page } from '../kube/kube.js';
import { Transport } from '../kube/transport.js';
import { InputError, NotFoundError } from '../model/errors.js';
import { DNS_LABEL } from '../model/names.js';
import type { Tenant } from '../model/tenant.js';
import type { Queue } from '../temporal/connect.js';
import { taskQueueOf } from '../temporal/ids.js';
import { temporalSettings, type TemporalSettings } from '../temporal/settings.js';

export interface SessionOptions extends KubeOptions {
  /** Default: from TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE and Temporal's other variables. */
  temporal?: TemporalSettings;
}

export function checkName(name: string): string {
  if (name.length > 63 || !DNS_LABEL.test(name)) {
    throw new InputError(
      `${JSON.stringify(name.slice(0, 100))} is not a tenant's name: use up to 63 lower-case letters, digits and dashes.`,
    );
  }
  return name;
}

/** Remembers a success, and tries again after a failure. */
function lazily<T>(make: () => Promise<T>): (() => Promise<T>) & { made?: Promise<T> } {
  const get: ReturnType<typeof lazily<T>> = () =>
    (get.made ??= make().catch((error: unknown) => {
      get.made = undefined;
      throw error;
    }));
  return get;
}

/** The connections to Kubernetes and Temporal. Temporal's SDK takes long to load, so it is loaded on first use. */
export class Session {
  readonly kube: Kube;
  readonly #options: SessionOptions;

  constructor(options: SessionOptions = {}) {
    this.#options = options;
    this.kube = new Kube(new Transport(loadKubeConfig(options)));
  }

  get settings(): TemporalSettings {
    return this.#options.temporal ?? temporalSettings();
  }

  readonly temporal = lazily(async () => (await import('../temporal/connect.js')).connect(this.settings));
  readonly user = lazily(() => this.kube.whoAmI());

  readonly queue = lazily(async (): Promise<Queue> => {
    const taskQueue = taskQueueOf(await readInstallationId(this.kube));
    return { client: await this.temporal(), taskQueue };
  });

  /** Runs calls to Temporal, and turns their failures into a line that says what to do. */
  async onQueue<T>(work: (queue: Queue) => Promise<T>): Promise<T> {
    const queue = await this.queue();
    return work(queue).catch(async (error: unknown) => {
      throw (await import('../temporal/connect.js')).explain(error, this.settings);
    });
  }

  /** A list, unlike a get, tells a missing tenant from a missing CRD. */
  async page(options: ListOptions): Promise<Page<Tenant>> {
    return this.kube.page<Tenant>('Tenant', options).catch((error: unknown) => {
      throw hasStatus(error, 404) ? notInstalled(this.kube) : error;
    });
  }

  async find(name: string): Promise<Tenant | undefined> {
    return (await this.page({ fieldSelector: `metadata.name=${checkName(name)}` })).items[0];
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
