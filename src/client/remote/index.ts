import { json } from 'node:stream/consumers';
import type { AccessQuery, AccessReport } from '../../features/access-report/schema.js';
import type { Requests } from '../../features/approvals/client.js';
import type { RequestSummary } from '../../features/approvals/summary.js';
import type { DoctorOptions, Finding } from '../../features/doctor/schema.js';
import type { HistoryQuery, OperationRecord, Verification } from '../../features/history/schema.js';
import { historyParameters } from '../../features/history/state.js';
import type { Claims, ClaimSummary } from '../../features/self-service/client.js';
import type { UsageQuery, UsageReport } from '../../features/usage/schema.js';
import { NotFoundError } from '../../platform/errors.js';
import type { Tenant, TenantManifest } from '../../tenant/schema.js';
import { callOf, type Precondition, type Verb } from '../../tenant/verb.js';
import type { Description } from '../describe.js';
import type { Plan } from '../plan.js';
import type { Submission } from '../requests.js';
import { checkName } from '../session.js';
import type { VerbAction } from '../verbs.js';
import { TimeoutError, waitFor, type WaitOptions } from '../wait.js';
import { ApiConnection, tenantPath, type ApiCall, type RemoteOptions } from './connection.js';
import { followerThrough } from './follower.js';

/** The longest that the API waits. */
const LONGEST_WAIT_S = 600;
const SLACK_S = 60;

export type ClaimMethods = Pick<Claims, 'list' | 'create' | 'delete' | 'extend' | 'restore' | 'wait'>;
export type RequestMethods = Pick<Requests, 'list' | 'askForAccess' | 'approve' | 'deny' | 'wait'>;

/** What the CLI does through the HTTP API, under the names that `Tenantry` has for it. */
export class RemoteClient extends ApiConnection {
  readonly #waitSeconds?: number;
  /** Answers to writes whose end the API didn't see in time. */
  readonly #unfinished = new WeakSet<object>();

  /** The API waits for a claim or a decision as part of the write, so it must know `waitSeconds` by then. */
  constructor(options: RemoteOptions & { waitSeconds?: number }) {
    super(options);
    this.#waitSeconds = options.waitSeconds && Math.min(options.waitSeconds, LONGEST_WAIT_S);
  }

  async #write<T extends object>(method: string, path: string, { query, body }: ApiCall = {}): Promise<T> {
    const seconds = this.#waitSeconds;
    const signal = AbortSignal.timeout(((seconds ?? 0) + SLACK_S) * 1000);
    const response = await this.open(method, path, {
      query: { ...query, wait: seconds && `${seconds}s` },
      body,
      signal,
    });
    const answer = (await json(response)) as T;
    if (response.statusCode === 202) this.#unfinished.add(answer);
    return answer;
  }

  readonly #ended = <T extends { name: string }>(answer: T): Promise<T> =>
    this.#unfinished.has(answer)
      ? Promise.reject(new TimeoutError(`Timed out on "${answer.name}", which goes on in the background.`))
      : Promise.resolve(answer);

  async #items<T>(path: string, query?: ApiCall['query']): Promise<T[]> {
    return (await this.json<{ items: T[] }>('GET', path, { query })).items;
  }

  find(name: string): Promise<Tenant | undefined> {
    return this.get(name).catch((error: unknown) => {
      if (error instanceof NotFoundError) return undefined;
      throw error;
    });
  }

  async list(labelSelector?: string): Promise<Tenant[]> {
    const tenants: Tenant[] = [];
    for await (const tenant of this.search({ labelSelector })) tenants.push(tenant);
    return tenants;
  }

  describe(name: string): Promise<Description> {
    return this.json('GET', tenantPath(name, '/description'));
  }

  async *history(
    { tenant, ...filters }: HistoryQuery,
    onWarning: (warning: string) => void,
  ): AsyncGenerator<OperationRecord> {
    const path = tenant === undefined ? '/v1/history' : tenantPath(tenant, '/history');
    const { items, warnings } = await this.json<{ items: OperationRecord[]; warnings?: string[] }>('GET', path, {
      query: historyParameters(filters),
    });
    warnings?.forEach((warning) => onWarning(warning));
    yield* items;
  }

  verifyHistory(): Promise<Verification> {
    return this.json('POST', '/v1/history/verify');
  }

  access({ tenant, at, user, groups }: AccessQuery): Promise<AccessReport> {
    const query = { at: at?.toISOString(), user, group: groups };
    return this.json('GET', tenant === undefined ? '/v1/access' : tenantPath(tenant, '/access'), { query });
  }

  usage({ tenant, from, to, prices, ...rest }: UsageQuery): Promise<UsageReport> {
    const priced =
      prices &&
      Object.entries(prices)
        .map((pair) => pair.join('='))
        .join();
    const query = { ...rest, from: from.toISOString(), to: to.toISOString(), prices: priced };
    return this.json('GET', tenant === undefined ? '/v1/usage' : tenantPath(tenant, '/usage'), { query });
  }

  async doctor({ stuckAfterSeconds }: DoctorOptions = {}): Promise<Finding[]> {
    const query = { stuckAfter: stuckAfterSeconds && `${stuckAfterSeconds}s` };
    return (await this.json<{ items: Finding[] }>('POST', '/v1/doctor', { query })).items;
  }

  planDeletion(name: string): Promise<Plan> {
    return this.json('POST', tenantPath(name, '/plan'), { query: { delete: true } });
  }

  plan(manifest: TenantManifest, headers?: ApiCall['headers']): Promise<Plan> {
    return this.json('POST', tenantPath(manifest.metadata.name, '/plan'), { body: manifest, headers });
  }

  apply(manifest: TenantManifest, headers?: ApiCall['headers']): Promise<Submission> {
    return this.json('PUT', tenantPath(manifest.metadata.name), { body: manifest, headers });
  }

  /** The precondition is checked here, and the API then acts only on the version that met it. */
  async send(verb: Verb<VerbAction>, name: string, input: object, precondition?: Precondition): Promise<Submission> {
    const { method, path } = callOf(verb, input);
    const response = await this.open('GET', tenantPath(name));
    const live = (await json(response)) as Tenant;
    precondition?.(live);
    const headers = precondition && { 'if-match': response.headers.etag ?? '' };
    return this.json(method, tenantPath(name, path), { headers });
  }

  async wait(submission: Submission, options?: WaitOptions): Promise<Tenant | undefined> {
    const over = new AbortController();
    return waitFor(followerThrough(this, over.signal), submission, options).finally(() => over.abort());
  }

  claims(tenant: string): ClaimMethods {
    const write = (method: string, name: string, below: string, call?: ApiCall): Promise<ClaimSummary> =>
      this.#write(method, tenantPath(tenant, `/namespaces/${checkName(name, 'namespace')}${below}`), call);
    return {
      list: () => this.#items(tenantPath(tenant, '/namespaces')),
      create: (name, body = {}) => write('PUT', name, '', { body }),
      delete: (name, query = {}) => write('DELETE', name, '', { query }),
      extend: (name, by) => write('POST', name, '/extend', { query: { by } }),
      restore: (name) => write('POST', name, '/restore'),
      wait: this.#ended,
    };
  }

  get requests(): RequestMethods {
    const decide =
      (verdict: string): RequestMethods['approve'] =>
      (name, options) =>
        this.#write('POST', `/v1/requests/${encodeURIComponent(name)}/${verdict}`, { query: { ...options } });
    return {
      list: (query) => this.#items<RequestSummary>('/v1/requests', query),
      askForAccess: (name, body) => this.json('POST', tenantPath(name, '/requests'), { body }),
      approve: decide('approve'),
      deny: decide('deny'),
      wait: this.#ended,
    };
  }
}
