import type { IncomingMessage } from 'node:http';
import { InputError, messageOf, NotFoundError, UnavailableError, type Problem } from '../../platform/errors.js';
import { readBody } from '../../platform/kube/body.js';
import { KubeConfig } from '../../platform/kube/config-library.js';
import { loadKubeConfig, type KubeOptions, type UserEntry } from '../../platform/kube/config.js';
import { ApiError } from '../../platform/kube/errors.js';
import { Transport } from '../../platform/kube/transport.js';
import { isLoopback } from '../../platform/loopback.js';
import type { Tenant } from '../../tenant/schema.js';
import type { SearchOptions } from '../search.js';
import { checkName } from '../session.js';

export interface RemoteOptions extends KubeOptions {
  /** The address of `tenantry serve`. */
  server: string;
}

export interface ApiCall {
  query?: Record<string, string | number | boolean | string[] | undefined>;
  body?: unknown;
  headers?: Record<string, string>;
  /** Default: one that fires after two minutes. */
  signal?: AbortSignal;
}

const ANSWER_MS = 120_000;
const MOST_BYTES = 256 * 2 ** 20;

export const tenantPath = (name: string, below = ''): string => `/v1/tenants/${checkName(name)}${below}`;

function userOf(options: KubeOptions): UserEntry {
  if (options.as ?? options.asGroup) throw new InputError("--as doesn't work through the HTTP API.");
  if (process.env.TENANTRY_TOKEN) return { name: 'caller', token: process.env.TENANTRY_TOKEN.trim() };
  const user: Partial<UserEntry> = loadKubeConfig(options).getCurrentUser() ?? {};
  if (user.impersonateUser) throw new InputError('The kubeconfig sets "as", which doesn\'t work through the HTTP API.');
  if (!user.token && !user.tokenFile && !user.exec)
    throw new InputError("The HTTP API takes a token, and the kubeconfig's user has none. Set TENANTRY_TOKEN.");
  return { name: 'caller', token: user.token, tokenFile: user.tokenFile, exec: user.exec as unknown };
}

async function refusalOf(response: IncomingMessage, server: string): Promise<Error> {
  const status = response.statusCode ?? 0;
  const text = await readBody(response);
  if (!response.headers['content-type']?.startsWith('application/problem+json'))
    return new UnavailableError(`${server} answered with status ${status}. Is it the address of "tenantry serve"?`);
  const { detail, errors } = JSON.parse(text) as { detail: string; errors?: Problem[] };
  if (status === 400 || status === 422) return new InputError(errors?.length ? errors : detail);
  return status === 404 ? new NotFoundError(detail) : new ApiError(status, { message: detail });
}

/** Tenantry's HTTP API, called with the token of TENANTRY_TOKEN or of the kubeconfig's user. `get` loads no more than this. */
export class ApiConnection {
  readonly #transport: Transport;

  constructor({ server, ...options }: RemoteOptions) {
    const url = /^https?:\/\//.test(server) && URL.canParse(server) ? new URL(server) : undefined;
    if (!url) throw new InputError(`The server ${JSON.stringify(server)} is not an http:// or https:// address.`);
    const plain = url.protocol === 'http:';
    if (plain && !isLoopback(url.hostname))
      throw new InputError(`Your token would travel to ${server} in the clear. Use https://, or a port-forward.`);
    const config = new KubeConfig();
    // The library takes an http:// address only with this flag.
    config.loadFromClusterAndUser(
      { name: 'api', server: url.origin + url.pathname, skipTLSVerify: plain },
      userOf(options),
    );
    this.#transport = new Transport(config);
  }

  /** Gives the answer unread, unless it is a refusal. */
  async open(
    method: string,
    path: string,
    { query = {}, body, headers, signal }: ApiCall = {},
  ): Promise<IncomingMessage> {
    const { server } = this.#transport;
    const given = Object.entries(query).flatMap(([key, value]) =>
      [value ?? []].flat().map((one) => [key, String(one)]),
    );
    await this.#transport.signIn(signal);
    const response = await this.#transport
      .send({
        method,
        path: given.length > 0 ? `${path}?${new URLSearchParams(given as [string, string][]).toString()}` : path,
        headers: { ...headers, ...(body !== undefined && { 'content-type': 'application/json' }) },
        body: JSON.stringify(body),
        signal: signal ?? AbortSignal.timeout(ANSWER_MS),
      })
      .catch((error: unknown) => {
        throw new UnavailableError(`Can't reach Tenantry's API at ${server} (${messageOf(error)}).`);
      });
    if ((response.statusCode ?? 0) >= 300) throw await refusalOf(response, server);
    return response;
  }

  async text(method: string, path: string, call?: ApiCall): Promise<string> {
    return readBody(await this.open(method, path, call), MOST_BYTES);
  }

  async json<T>(method: string, path: string, call?: ApiCall): Promise<T> {
    return JSON.parse(await this.text(method, path, call)) as T;
  }

  get(name: string): Promise<Tenant> {
    return this.json('GET', tenantPath(name));
  }

  async *search({ labelSelector, search, phase }: SearchOptions = {}): AsyncGenerator<Tenant> {
    let next: string | undefined;
    do {
      const query = { labelSelector, search, phase, limit: 500, continue: next };
      const page = await this.json<{ items: Tenant[]; continue?: string }>('GET', '/v1/tenants', { query });
      yield* page.items;
      next = page.continue;
    } while (next);
  }
}
