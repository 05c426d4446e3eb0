import http, { type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { createSecureContext } from 'node:tls';
import { messageOf } from '../errors.js';
import { KubeConfig } from './config-library.js';
import { proxyFor } from './proxy.js';
import { impersonationHeaders, UserCredentials } from './user-credentials.js';

/** How long credentials are reused before files are read again. */
const CREDENTIAL_REUSE_MS = 30_000;
/** Below the API server's own idle limit, so that we close a spare connection before it does. */
const IDLE_CONNECTION_MS = 30_000;

export interface Exchange {
  method: string;
  path: string;
  headers: Record<string, string | string[]>;
  body?: string;
  signal: AbortSignal;
}

/** Stops waiting when the signal fires; the work goes on for whoever else waits for it. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** A request takes no notice of its signal while it waits for a tunnel. A failure names the proxy, without its password. */
function throughProxy<T>(proxy: string, answered: Promise<T>, signal: AbortSignal): Promise<T> {
  return unlessAborted(answered, signal).catch((error: unknown) => {
    throw new Error(`through the proxy ${new URL(proxy).host}: ${messageOf(error)}`);
  });
}

/**
 * Sends bytes to one API server over kept-alive connections. KubeConfig supplies TLS, proxies and credentials; its
 * typed clients aren't used, since they drop fields that they don't know and open a connection for each request.
 */
export class Transport {
  readonly server: string;
  readonly #credentials = new UserCredentials();
  #proxy?: string;
  #options?: Promise<RequestOptions>;
  #expires = 0;
  #agent?: { tls: string; agent: http.Agent };

  constructor(readonly config: KubeConfig) {
    this.server = (config.getCurrentCluster()?.server ?? '').replace(/\/$/, '');
  }

  async #authenticate(): Promise<RequestOptions> {
    const cluster = this.config.getCurrentCluster() ?? { name: '', server: '', skipTLSVerify: false };
    const user = this.config.getCurrentUser() ?? { name: 'anonymous' };
    const impersonation = impersonationHeaders(user);
    this.#proxy = cluster.proxyUrl || proxyFor(this.server);
    const current = new KubeConfig();
    current.loadFromClusterAndUser(
      // With the "h", the proxy looks the name up, as it does for kubectl.
      { ...cluster, proxyUrl: this.#proxy?.replace(/^socks5:/, 'socks5h:') },
      await this.#credentials.resolve(user, cluster),
    );
    const options: RequestOptions = {};
    await current.applyToHTTPSOptions(options);
    const tls = JSON.stringify([options.ca, options.cert]);
    if (this.#agent?.tls !== tls) {
      const agent = Object.assign(options.agent as http.Agent & { options: http.AgentOptions }, { keepAlive: true });
      // An agent puts its PEMs into the name of its pool at every request, unless they come as a context.
      const pems = { secureContext: createSecureContext(options), ca: undefined, cert: undefined, key: undefined };
      Object.assign(agent.options, { keepAlive: true, timeout: IDLE_CONNECTION_MS }, this.#proxy ? {} : pems);
      this.#agent = { tls, agent };
    }
    return { agent: this.#agent.agent, headers: { ...options.headers, ...impersonation }, auth: options.auth };
  }

  #current(): Promise<RequestOptions> {
    if (this.#options && Date.now() < this.#expires) return this.#options;
    // All requests share the one run of a plugin, however long it takes.
    this.#expires = Infinity;
    this.#options = this.#authenticate();
    this.#options.then(
      () => (this.#expires = Math.min(Date.now() + CREDENTIAL_REUSE_MS, this.#credentials.expiresAt)),
      () => (this.#expires = 0),
    );
    return this.#options;
  }

  /** Gets the credentials ready. Call it before a deadline starts, since a plugin may wait for a person. */
  async signIn(signal?: AbortSignal): Promise<void> {
    await unlessAborted(this.#current(), signal);
  }

  /** The agent and the headers that requests are made with just now, for a caller that makes its own. */
  requestOptions(): Promise<RequestOptions> {
    return this.#current();
  }

  protected dispatch(url: string, request: RequestOptions, body?: Buffer): Promise<IncomingMessage> {
    const { request: open } = url.startsWith('http:') ? http : https;
    return new Promise((resolve, reject) => void open(url, request, resolve).on('error', reject).end(body));
  }

  async send({ method, path, headers, body, signal }: Exchange): Promise<IncomingMessage> {
    const used = this.#current();
    const options = await unlessAborted(used, signal);
    const bytes = body === undefined ? undefined : Buffer.from(body);
    const length = bytes && { 'content-length': bytes.length };
    const request = { ...options, method, signal, headers: { ...options.headers, ...headers, ...length } };
    const answered = this.dispatch(this.server + path, request, bytes);
    const response = await (this.#proxy ? throughProxy(this.#proxy, answered, signal) : answered);
    if (response.statusCode === 401 && used === this.#options) {
      this.#credentials.forget();
      this.#expires = 0;
    }
    return response;
  }
}
