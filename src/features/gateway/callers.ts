import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { TLSSocket } from 'node:tls';
import { LRUCache } from 'lru-cache';
import { withUser } from '../../platform/kube/config.js';
import { tolerate } from '../../platform/kube/errors.js';
import { Http2Transport } from '../../platform/kube/http2-transport.js';
import { Kube } from '../../platform/kube/kube.js';
import { Transport } from '../../platform/kube/transport.js';
import { impersonationHeaders } from '../../platform/kube/user-credentials.js';
import { refusal } from './status.js';

/** Somebody whom the cluster knows. */
export interface Caller {
  user: string;
  groups: string[];
  /** The same for all requests with one credential. */
  id: string;
  /** Acts as the caller. */
  kube: Kube;
  /** What a request that is passed on is sent over, and what says whose it is. */
  passOn: { transport: Transport; headers: Record<string, string | string[]> };
  /** Throws once the credential has ended. */
  confirm: () => Promise<unknown>;
}

/** As long as the API server itself remembers a token. */
const REMEMBERED_MS = 10_000;
/** HTTP drops spaces around a header's value, and so would turn one name into another. */
const SENDABLE = /^(?!\s)\P{Cc}+(?<!\s)$/u;

const unauthorized = (message = 'Unauthorized'): Error => refusal(401, message);
const digestOf = (text: string): string => createHash('sha256').update(text).digest('base64');

/**
 * A token is sent on as it is, over connections that carry no credential of ours. A client certificate ends with its
 * TLS connection, so it is checked here, and its holder is impersonated.
 */
export class Callers {
  readonly #anonymous: Transport;
  readonly #multiplexed: Record<'anonymous' | 'own', Transport>;
  readonly #bySocket = new WeakMap<TLSSocket, Caller | undefined>();
  readonly #byToken = new LRUCache<string, Caller, string>({
    max: 10_000,
    ttl: REMEMBERED_MS,
    ignoreFetchAbort: true,
    fetchMethod: (_, __, { context }) => this.#review(context),
  });

  constructor(private readonly own: Transport) {
    const anonymous = withUser(own.config);
    this.#anonymous = new Transport(anonymous);
    this.#multiplexed = { anonymous: new Http2Transport(anonymous), own: new Http2Transport(own.config) };
  }

  /** With the gateway's own rights. */
  get kube(): Kube {
    return new Kube(this.#multiplexed.own);
  }

  /** Not over HTTP/2, where the API server answers a bad token by closing the connection. */
  async #review(token: string): Promise<Caller> {
    const found = await new Kube(this.#anonymous, { token }).userInfo().catch(tolerate(401, 403));
    if (!found || found.username === 'system:anonymous') throw unauthorized();
    return {
      user: found.username,
      groups: found.groups ?? [],
      id: digestOf(token),
      kube: new Kube(this.#multiplexed.anonymous, { token }),
      passOn: { transport: this.#anonymous, headers: { authorization: `Bearer ${token}` } },
      confirm: () => this.#ofToken(token),
    };
  }

  #ofToken(token: string): Promise<Caller> {
    return this.#byToken.forceFetch(digestOf(token), { context: token });
  }

  #ofCertificate(socket: TLSSocket): Caller | undefined {
    const { subject, valid_to: end, fingerprint256: id } = socket.getPeerCertificate();
    const user: unknown = subject?.CN;
    if (!socket.authorized || typeof user !== 'string') return undefined;
    const groups = [...new Set([subject.O ?? [], 'system:authenticated'].flat())];
    if (![user, ...groups].every((name) => SENDABLE.test(name))) return undefined;
    const headers = impersonationHeaders({ name: user, impersonateUser: user, impersonation: { groups } });
    const confirm = (): Promise<void> =>
      Date.now() < Date.parse(end) ? Promise.resolve() : Promise.reject(unauthorized('The certificate has expired.'));
    const kube = new Kube(this.#multiplexed.own, { headers });
    return { user, groups, id, kube, passOn: { transport: this.own, headers }, confirm };
  }

  /** As at the API server, a good certificate outranks a token. */
  async authenticate({ headers, socket: connection }: IncomingMessage): Promise<Caller> {
    if (Object.keys(headers).some((name) => name.startsWith('impersonate-')))
      throw refusal(403, 'The gateway takes no impersonation. Send this request to the API server itself.');
    const socket = connection as TLSSocket;
    if (!this.#bySocket.has(socket)) this.#bySocket.set(socket, this.#ofCertificate(socket));
    const holder = this.#bySocket.get(socket);
    await holder?.confirm();
    if (holder) return holder;
    const [, token] = /^Bearer +([!-~]+)$/i.exec(headers.authorization ?? '') ?? [];
    if (!token) throw unauthorized();
    return this.#ofToken(token);
  }
}
