import type { IncomingMessage } from 'node:http';
import { messageOf, UnavailableError } from '../errors.js';
import { FieldManager, LOCAL_CLUSTER } from '../names.js';
import { nextTurn, pace } from '../pace.js';
import { MOST_BODY_BYTES, readBody, TooLarge } from './body.js';
import { ApiError, tolerate, type StatusBody } from './errors.js';
import { kindOf, pathOf, resourceOf, type Kind, type Resource } from './kinds.js';
import type { KubeObject } from './objects.js';
import { parseList } from './parse-list.js';
import type { Throttle } from './throttle.js';
import type { Transport } from './transport.js';

export interface KubeSettings {
  fieldManager?: string;
  /** Ends every request made through this handle. */
  signal?: AbortSignal;
  timeoutMs?: number;
  dryRun?: boolean;
  /** Has a write with an unknown field refused, rather than stored without it. */
  strict?: boolean;
  throttle?: Throttle;
  /** The largest answer that is read. A member cluster's is always bounded. */
  mostBytes?: number;
  /** Only for a transport that has no credentials of its own. */
  token?: string;
  /** Sent with every request, to impersonate somebody. */
  headers?: Record<string, string[]>;
  /** Set for a member cluster: its name, and the management cluster. */
  member?: { name: string; hub: Kube };
}

export interface Call {
  query?: Record<string, string | undefined>;
  body?: unknown;
  contentType?: string;
  accept?: string;
}

export interface ListOptions {
  namespace?: string;
  labelSelector?: string;
  fieldSelector?: string;
  metadataOnly?: boolean;
  limit?: number;
  continue?: string;
  /** With 0, the API server answers from its cache, which may lag, and in one page. */
  resourceVersion?: '0';
}

export interface Page<T> {
  items: T[];
  metadata: { resourceVersion?: string; continue?: string };
}

interface UserInfo {
  username: string;
  groups?: string[];
}

const PAGE_SIZE = 500;
/** In characters. Many of these may arrive at once, so each is parsed in a turn of the event loop of its own. */
const LONG_ANSWER = 128 * 1024;
/** Of a whole list from a member cluster, whose administrator decides how long it is. */
const MOST_LIST_BYTES = 64 * 2 ** 20;
const METADATA_ONLY = 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json';

function parseStatus(body: string): StatusBody {
  try {
    return JSON.parse(body) as StatusBody;
  } catch {
    return {};
  }
}

/** Kubernetes objects as plain JSON, each request under a deadline. Retrying is the caller's business. */
export class Kube {
  constructor(
    readonly transport: Transport,
    readonly settings: KubeSettings = {},
  ) {}

  with(settings: KubeSettings): Kube {
    return new Kube(this.transport, { ...this.settings, ...settings });
  }

  get cluster(): string {
    return this.settings.member?.name ?? LOCAL_CLUSTER;
  }

  /** The management cluster, where Tenants, Clusters and TenantRoles are. */
  get hub(): Kube {
    return this.settings.member?.hub.with({ signal: this.settings.signal }) ?? this;
  }

  /** Makes a request and hands a successful response to `read`. The deadline covers both. */
  async exchange<T>(
    method: string,
    path: string,
    call: Call,
    read: (response: IncomingMessage) => Promise<T>,
  ): Promise<T> {
    const { fieldManager = FieldManager.client, timeoutMs = 10_000, dryRun, strict, token } = this.settings;
    const outer = this.settings.signal;
    const writing =
      method === 'GET' || method === 'DELETE'
        ? {}
        : { fieldManager, dryRun: dryRun ? 'All' : undefined, fieldValidation: strict ? 'Strict' : undefined };
    const query = Object.entries({ ...writing, ...call.query }).filter(
      (entry): entry is [string, string] => entry[1] !== undefined,
    );
    const headers = {
      accept: call.accept ?? 'application/json',
      'content-type': call.contentType ?? 'application/json',
      'user-agent': fieldManager,
      ...(token && { authorization: `Bearer ${token}` }),
      ...this.settings.headers,
    };
    await this.settings.throttle?.turn(outer);
    outer?.throwIfAborted();
    const deadline = new AbortController();
    const abort = (): void => deadline.abort();
    let timer: NodeJS.Timeout | undefined;
    outer?.addEventListener('abort', abort);
    try {
      await this.transport.signIn(deadline.signal);
      // Not `await pace()`, which writes that start together would all pass before the first is serialized.
      const turn = call.body === undefined ? undefined : pace();
      if (turn) await turn;
      timer = setTimeout(abort, timeoutMs);
      const response = await this.transport.send({
        method,
        path: query.length > 0 ? `${path}?${new URLSearchParams(query).toString()}` : path,
        headers,
        body: JSON.stringify(call.body),
        signal: deadline.signal,
      });
      const status = response.statusCode ?? 0;
      if (status < 300) return await read(response);
      throw new ApiError(
        status,
        parseStatus(await readBody(response)),
        Number(response.headers['retry-after']) || undefined,
      );
    } catch (error) {
      if (error instanceof ApiError || error instanceof UnavailableError || error instanceof TooLarge) throw error;
      outer?.throwIfAborted();
      const cause = deadline.signal.aborted ? `no answer in ${timeoutMs / 1000} s` : messageOf(error).trim();
      if (this.settings.member) throw new UnavailableError(`Can't reach the cluster "${this.cluster}" (${cause}).`);
      throw new UnavailableError(
        `Can't reach Kubernetes at ${this.transport.server} (${cause}). Check KUBECONFIG and that the cluster is up.`,
      );
    } finally {
      clearTimeout(timer);
      outer?.removeEventListener('abort', abort);
    }
  }

  async request<T>(method: string, path: string, call: Call = {}): Promise<T> {
    const { member, mostBytes = member ? MOST_BODY_BYTES : Infinity } = this.settings;
    const text = await this.exchange(method, path, call, (response) => readBody(response, mostBytes));
    if (text.length <= LONG_ANSWER) return JSON.parse(text) as T;
    await nextTurn();
    return parseList<T>(text);
  }

  get<T extends KubeObject>(kind: string | Resource, name: string, namespace?: string): Promise<T | undefined> {
    return this.request<T>('GET', pathOf(kind, namespace, name)).catch(tolerate(404));
  }

  async page<T extends KubeObject>(of: Kind | Resource, options: ListOptions = {}): Promise<Page<T>> {
    const { namespace, metadataOnly, limit = PAGE_SIZE, ...selection } = options;
    const { apiVersion, kind } = resourceOf(of);
    const call = { query: { ...selection, limit: String(limit) }, accept: metadataOnly ? METADATA_ONLY : undefined };
    const { items, metadata } = await this.request<Page<T>>('GET', pathOf(of, namespace), call);
    return { items: (items ?? []).map((item) => ({ ...item, apiVersion, kind })), metadata };
  }

  /** Goes through a list a page at a time, and gives its resourceVersion. Where objects are large, pages get shorter, and then longer again. */
  async forEach<T extends KubeObject>(
    kind: Kind | Resource,
    options: ListOptions,
    see: (object: T) => unknown,
    enough?: () => boolean,
  ): Promise<string | undefined> {
    const bounded = this.with({ mostBytes: MOST_BODY_BYTES });
    const { limit: longest = PAGE_SIZE } = options;
    let limit = longest;
    for (let next: string | undefined; ;) {
      if (enough?.()) return undefined;
      let page: Page<T>;
      try {
        page = await bounded.page<T>(kind, { ...options, limit, continue: next });
      } catch (error) {
        if (!(error instanceof TooLarge) || limit <= 1 || options.resourceVersion) throw error;
        limit = Math.ceil(limit / 8);
        continue;
      }
      for (const item of page.items) {
        see(item);
        await pace();
      }
      if (!page.metadata.continue) return page.metadata.resourceVersion;
      next = page.metadata.continue;
      const isShort = (item: T): boolean => JSON.stringify(item).length * limit * 4 < MOST_BODY_BYTES;
      if (limit < longest && page.items.slice(-4).every(isShort)) limit = Math.min(2 * limit, longest);
    }
  }

  async list<T extends KubeObject>(kind: Kind | Resource, options: ListOptions = {}): Promise<T[]> {
    const items: T[] = [];
    let bytes = 0;
    await this.forEach<T>(kind, options, (item) => {
      if (this.settings.member && (bytes += JSON.stringify(item).length) > MOST_LIST_BYTES) {
        const place = `${options.namespace ? `"${options.namespace}" on ` : ''}the cluster "${this.cluster}"`;
        throw new TooLarge(`the list of ${resourceOf(kind).plural} in ${place}`, MOST_LIST_BYTES);
      }
      items.push(item);
    });
    return items;
  }

  create<T extends KubeObject>(object: T, resource: string | Resource = kindOf(object)): Promise<T> {
    return this.request('POST', pathOf(resource, object.metadata.namespace), { body: object });
  }

  /** The object's uid and resourceVersion are preconditions. */
  replace<T extends KubeObject>(
    object: T,
    subresource?: string,
    resource: string | Resource = kindOf(object),
  ): Promise<T> {
    const path = pathOf(resource, object.metadata.namespace, object.metadata.name);
    return this.request('PUT', subresource ? `${path}/${subresource}` : path, { body: object });
  }

  patchMetadata<T extends KubeObject>(object: T, metadata: object, resource?: string | Resource): Promise<T> {
    return this.patch(object, { metadata }, resource);
  }

  /** A merge patch, with the object's uid and resourceVersion as preconditions. */
  patch<T extends KubeObject>(
    object: T,
    fields: { metadata?: object; spec?: object; data?: object },
    resource: string | Resource = kindOf(object),
  ): Promise<T> {
    const { name, namespace, uid, resourceVersion } = object.metadata;
    const body = { ...fields, metadata: { ...fields.metadata, uid, resourceVersion } };
    return this.request('PATCH', pathOf(resource, namespace, name), {
      body,
      contentType: 'application/merge-patch+json',
    });
  }

  /** Server-side apply, for the objects of the installation. */
  apply<T extends KubeObject>(object: T): Promise<T> {
    const path = pathOf(kindOf(object), object.metadata.namespace, object.metadata.name);
    return this.request('PATCH', path, {
      body: object,
      contentType: 'application/apply-patch+yaml',
      query: { force: 'true' },
    });
  }

  /** Deletes this very version of the object. It is no error if it is gone. */
  async delete(object: KubeObject, resource: string | Resource = kindOf(object)): Promise<void> {
    const { name, namespace, uid, resourceVersion } = object.metadata;
    const body = { preconditions: { uid, resourceVersion }, dryRun: this.settings.dryRun ? ['All'] : undefined };
    await this.request('DELETE', pathOf(resource, namespace, name), { body }).catch(tolerate(404));
  }

  /** The caller, as Kubernetes authenticated it. */
  async userInfo(): Promise<UserInfo> {
    const body = { apiVersion: 'authentication.k8s.io/v1', kind: 'SelfSubjectReview' };
    type Review = { status: { userInfo: UserInfo } };
    return (await this.request<Review>('POST', '/apis/authentication.k8s.io/v1/selfsubjectreviews', { body })).status
      .userInfo;
  }

  async whoAmI(): Promise<string> {
    return (await this.userInfo()).username;
  }
}
