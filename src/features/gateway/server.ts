import { once, setMaxListeners } from 'node:events';
import { STATUS_CODES, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { Logger } from 'pino';
import type { Session } from '../../client/session.js';
import { messageOf, UserError } from '../../platform/errors.js';
import { may } from '../../platform/kube/access-review.js';
import { pause, poll } from '../../platform/poll.js';
import { listenOn, type Address } from '../../platform/service/listen.js';
import { WatchHealth } from '../../platform/service/watch-health.js';
import { SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { Callers, type Caller } from './callers.js';
import type { GATEWAY_DEFAULTS } from './defaults.js';
import { Directory } from './directory.js';
import { dispatch } from './dispatch.js';
import type { Admitted, Gateway } from './exchange.js';
import { Kinds } from './kinds.js';
import { Limits } from './limits.js';
import { isLongRunning, passOnUpgrade, writeHead } from './pass-on.js';
import { requestInfoOf } from './request-info.js';
import { sendError, statusOf } from './status.js';
import { followTls, readTls, type TlsSources } from './tls.js';
import { Positions } from './versions.js';

export interface GatewayOptions extends Pick<TlsSources, 'readKeyPair'> {
  session: Session;
  address: Address;
  limits: typeof GATEWAY_DEFAULTS;
  log: Logger;
  signal: AbortSignal;
}

const DRAIN_MS = 3000;
const START_MS = 60_000;

/** A tenant can make as many service accounts as it likes, so they share its limits with its credentials. */
function limitKey({ user }: Caller, directory: Directory): string {
  const [, namespace = '', account = ''] = /^system:serviceaccount:([^:]+):(.*)$/.exec(user) ?? [];
  const tenant =
    namespace === SYSTEM_NAMESPACE
      ? /^([^.]+)\./.exec(account)?.[1]
      : (directory.namespace(namespace)?.tenant ?? /^tenantry:([^:]+):credential:/.exec(user)?.[1]);
  return tenant ? `tenant ${tenant}` : `user ${user}`;
}

function lifetime(answer: ServerResponse | Duplex): AbortSignal {
  const over = new AbortController();
  setMaxListeners(0, over.signal);
  answer.once('close', () => over.abort('closed'));
  return over.signal;
}

function handlers(
  gateway: Gateway,
  callers: Callers,
  { log, limits: settings }: GatewayOptions,
): {
  request: (request: IncomingMessage, response: ServerResponse) => void;
  upgrade: (request: IncomingMessage, socket: Duplex, head: Buffer) => void;
} {
  const limits = new Limits(settings);
  async function admit(request: IncomingMessage, signal: AbortSignal): Promise<Admitted> {
    const info = requestInfoOf(request);
    const caller = await callers.authenticate(request);
    log.debug({ method: request.method, path: info.path, user: caller.user }, 'request');
    const counted = isLongRunning({ ...info, request }) ? 'watches' : 'requests';
    return {
      ...gateway,
      ...info,
      request,
      caller,
      signal,
      limits: limits.admit(limitKey(caller, gateway.directory), counted, signal),
    };
  }
  const report = (error: unknown, signal: AbortSignal): void => {
    if (!signal.aborted && statusOf(error).code >= 500) log.error({ error: messageOf(error) }, 'request failed');
  };
  return {
    request(request, response) {
      const signal = lifetime(response);
      admit(request, signal)
        .then((admitted) => dispatch({ ...admitted, response }))
        .catch((error: unknown) => {
          report(error, signal);
          sendError(response, error);
        });
    },
    upgrade(request, socket, head) {
      const signal = lifetime(socket);
      socket.on('error', () => socket.destroy()).unshift(head);
      admit(request, signal)
        .then((admitted) => passOnUpgrade(admitted, socket))
        .catch((error: unknown) => {
          report(error, signal);
          const status = statusOf(error);
          writeHead(socket, `${status.code} ${STATUS_CODES[status.code]}`, {
            'content-type': 'application/json',
            connection: 'close',
          });
          socket.end(JSON.stringify(status), () => socket.destroy());
        });
    },
  };
}

/** Serves the Kubernetes API until the signal. It stores nothing, so any replica can take any request. */
export async function runGateway(options: GatewayOptions): Promise<void> {
  const { session, address, log, signal: stopping, readKeyPair } = options;
  const { kube } = session;
  if (!kube.transport.server.startsWith('https:')) throw new UserError('The gateway needs an https:// API server.');
  setMaxListeners(0, stopping);
  const clientCertificates = await may(kube, { verb: 'impersonate', resource: 'users' });
  if (!clientCertificates) log.info('it may not impersonate, so it takes tokens and no client certificates');
  const sources = { kube, readKeyPair, clientCertificates };
  const tls = await readTls(sources);

  const [directory, health, callers] = [
    new Directory(),
    new WatchHealth(log, 'RoleBinding'),
    new Callers(kube.transport),
  ];
  const gateway = {
    session,
    own: callers.kube,
    directory,
    kinds: new Kinds(kube),
    positions: new Positions(),
    stopping,
  };
  const { request: serve, upgrade } = handlers(gateway, callers, options);
  const server = createServer({
    ...tls,
    requestCert: clientCertificates,
    rejectUnauthorized: false,
    keepAliveTimeout: 120_000,
    maxHeaderSize: 64 * 1024,
  });
  server.on('upgrade', upgrade).on('request', (request: IncomingMessage, response: ServerResponse) => {
    if (request.url !== '/healthz' && request.url !== '/readyz') return serve(request, response);
    const ok = request.url === '/healthz' || (health.ok && !stopping.aborted);
    response.writeHead(ok ? 200 : 503, { 'content-type': 'text/plain' }).end(ok ? 'ok' : 'not ready');
  });
  const sockets = new Set<Socket>();
  server.on('connection', (socket: Socket) =>
    sockets.add(socket.setKeepAlive(true, 30_000).once('close', () => sockets.delete(socket))),
  );
  const disconnect = (): void => sockets.forEach((socket) => socket.destroy());

  const ending = new AbortController();
  setMaxListeners(0, ending.signal);
  const following = [directory.run(kube, ending.signal, health.report)];
  try {
    if (!(await poll(() => stopping.aborted || (directory.listed && health.ok), { forMs: START_MS })))
      throw new UserError("The gateway can't list namespaces, RBAC objects or classes. The lines above say why.");
    log.info({ url: await listenOn(server, address, 'https') }, 'gateway started');
    following.push(followTls(server, tls, { ...sources, log, signal: ending.signal, onOtherCAs: disconnect }));
    if (!stopping.aborted) await once(stopping, 'abort');
    await Promise.race([new Promise((resolve) => server.close(resolve)), pause(DRAIN_MS, ending.signal)]);
    disconnect();
  } finally {
    ending.abort();
    await Promise.all(following);
  }
  log.info('gateway stopped');
}
