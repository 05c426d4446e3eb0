import http, { type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { createSecureContext } from 'node:tls';
import type { KubeConfig } from './config-library.js';

/** How long credentials are reused before files are read and exec plugins asked again. */
const CREDENTIAL_REUSE_MS = 30_000;
/** Below the API server's own idle limit, so that we close a spare connection before it does. */
const IDLE_CONNECTION_MS = 30_000;

export interface Exchange {
  method: string;
  path: string;
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

/**
 * Sends bytes to one API server over kept-alive connections. KubeConfig supplies TLS, proxies and credentials; its
 * typed clients aren't used, since they drop fields that they don't know and open a connection for each request.
 */
export class Transport {
  readonly server: string;
  #options?: Promise<RequestOptions>;
  #expires = 0;
  #agent?: { tls: string; agent: http.Agent };

  constructor(readonly config: KubeConfig) {
    this.server = (config.getCurrentCluster()?.server ?? '').replace(/\/$/, '');
  }

  async #authenticate(): Promise<RequestOptions> {
    const options: RequestOptions = {};
    await this.config.applyToHTTPSOptions(options);
    const tls = JSON.stringify([options.ca, options.cert]);
    if (this.#agent?.tls !== tls) {
      const agent = Object.assign(options.agent as http.Agent & { options: http.AgentOptions }, { keepAlive: true });
      // An agent puts its PEMs into the name of its pool at every request, unless they come as a context.
      const pems = { secureContext: createSecureContext(options), ca: undefined, cert: undefined, key: undefined };
      Object.assign(
        agent.options,
        { keepAlive: true, timeout: IDLE_CONNECTION_MS },
        this.config.getCurrentCluster()?.proxyUrl ? {} : pems,
      );
      this.#agent = { tls, agent };
    }
    return { agent: this.#agent.agent, headers: options.headers, auth: options.auth };
  }

  async send({ method, path, headers, body, signal }: Exchange): Promise<IncomingMessage> {
    if (!this.#options || Date.now() > this.#expires) {
      this.#expires = Date.now() + CREDENTIAL_REUSE_MS;
      this.#options = this.#authenticate();
      this.#options.catch(() => (this.#expires = 0));
    }
    const options = await this.#options;
    const length = body === undefined ? {} : { 'content-length': Buffer.byteLength(body) };
    const request = { ...options, method, signal, headers: { ...options.headers, ...headers, ...length } };
    const { request: open } = this.server.startsWith('http:') ? http : https;
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      open(this.server + path, request, resolve)
        .on('error', reject)
        .end(body);
    });
    if (response.statusCode === 401) this.#expires = 0;
    return response;
  }
}
