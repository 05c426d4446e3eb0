import type { IncomingHttpHeaders, OutgoingHttpHeaders } from 'node:http';
import { request as httpsRequest, type RequestOptions } from 'node:https';
import { pipeline, Readable, type Duplex } from 'node:stream';
import { createProxyServer } from 'httpxy';
import { messageOf, UnavailableError } from '../../platform/errors.js';
import { callerMay, type Admitted, type Exchange } from './exchange.js';
import { isTrue } from './request-info.js';
import { followCredential, followRights } from './revocation.js';
import { parseVersion } from './versions.js';

/** Headers that say who is asking, or could make a proxy on the way drop those that we add. */
const NOT_PASSED_ON =
  /^(authorization|x-remote-.*|x-real-ip|x-forwarded-.*|proxy-.*|connection|keep-alive|upgrade|expect|host)$/;

const proxy = createProxyServer({ changeOrigin: true });
// A watch may have no event to send for minutes, and its client waits for the headers.
proxy.on('proxyRes', (answer, _, response) => {
  if (!answer.headers['content-length']) setImmediate(() => response.writableEnded || response.flushHeaders());
});

/** It lasts until somebody ends it. */
export const isLongRunning = ({
  attributes,
  query,
  request,
}: Pick<Admitted, 'attributes' | 'query' | 'request'>): boolean =>
  attributes?.verb === 'watch' || isTrue(query.get('follow')) || request.headers.upgrade !== undefined;

async function asCaller({
  request,
  caller,
}: Admitted): Promise<{ agent: RequestOptions['agent']; headers: IncomingHttpHeaders }> {
  const { agent, headers: own } = await caller.passOn.transport.requestOptions();
  const kept = Object.entries(request.headers).filter(([name]) => !NOT_PASSED_ON.test(name));
  const from = { 'x-forwarded-for': request.socket.remoteAddress ?? '' };
  return {
    agent,
    headers: { ...Object.fromEntries(kept), ...from, ...(own as IncomingHttpHeaders), ...caller.passOn.headers },
  };
}

function endWithRight(exchange: Admitted, end: () => void): void {
  const { attributes } = exchange;
  if (!attributes) return;
  followRights(exchange, {
    concerns: (namespace) => namespace === attributes.namespace,
    check: async () => ((await callerMay(exchange, attributes)) ? undefined : end()),
    onRefused: end,
  });
}

const unreachable = (error: unknown): Error =>
  new UnavailableError(`The gateway can't reach the API server (${messageOf(error)}).`);

/** `body` is for a request that has been read already. */
export async function passOn(exchange: Exchange, body?: Buffer): Promise<void> {
  const { request, response, caller, path, query } = exchange;
  const { agent, headers } = await asCaller(exchange);
  // A client whose rights have grown since its list brings a version of ours.
  const position = parseVersion(query.get('resourceVersion') ?? '');
  if (position) query.set('resourceVersion', String(position.least));
  Object.assign(request, { headers }, position && { url: `${path}?${query.toString()}` });
  const end = (): void => void response.destroy();
  if (request.method === 'GET') endWithRight(exchange, end);
  if (isLongRunning(exchange)) followCredential(exchange, end);
  const { transport } = caller.passOn;
  const secure = !transport.config.getCurrentCluster()?.skipTLSVerify;
  exchange.signal.throwIfAborted();
  await proxy
    .web(request, response, { target: transport.server, agent, secure, buffer: body && Readable.from([body]) })
    .catch((error: unknown) => Promise.reject(unreachable(error)));
}

export function writeHead(socket: Duplex, status: string, headers: OutgoingHttpHeaders): void {
  const lines = Object.entries(headers).flatMap(([name, value]) =>
    [value ?? []].flat().map((one) => `${name}: ${one}`),
  );
  socket.write([`HTTP/1.1 ${status}`, ...lines, '', ''].join('\r\n'), 'latin1');
}

/**
 * exec, attach and port-forward. Proxy libraries upgrade only to WebSocket, and many clients ask for SPDY. The
 * caller's bytes are sent on only once the API server has switched protocols: until then it would read them as a request.
 */
export async function passOnUpgrade(exchange: Admitted, socket: Duplex): Promise<void> {
  const { request, caller, signal } = exchange;
  const { agent, headers } = await asCaller(exchange);
  const server = new URL(caller.passOn.transport.server);
  const upgrade = { connection: 'Upgrade', upgrade: request.headers.upgrade };
  const { 'content-length': _length, 'transfer-encoding': _encoding, ...bodiless } = headers;
  const path = server.pathname.replace(/\/$/, '') + request.url;
  const upstream = httpsRequest(server, {
    agent,
    method: request.method,
    path,
    headers: { ...bodiless, ...upgrade },
    signal,
  });
  endWithRight(exchange, () => socket.destroy());
  await new Promise<void>((resolve, reject) => {
    upstream.on('error', (error) => reject(unreachable(error)));
    upstream.once('response', (answer) => {
      const { 'transfer-encoding': _chunked, ...rest } = answer.headers;
      writeHead(socket, `${answer.statusCode} ${answer.statusMessage}`, { ...rest, connection: 'close' });
      pipeline(answer, socket, () => socket.destroy());
      resolve();
    });
    upstream.once('upgrade', (answer, tunnel, head) => {
      writeHead(socket, '101 Switching Protocols', answer.headers);
      tunnel.setTimeout(0).setNoDelay().unshift(head);
      pipeline(socket, tunnel, socket, () => [socket, tunnel].map((one) => one.destroy()));
      resolve();
    });
    upstream.end();
  });
}
