import { once, setMaxListeners } from 'node:events';
import { fileURLToPath } from 'node:url';
import { fastifyStatic } from '@fastify/static';
import { fastify, type FastifyInstance } from 'fastify';
import type { Logger } from 'pino';
import { Histogram, type Registry } from 'prom-client';
import { isLoopback } from '../platform/loopback.js';
import type { KeyPair } from '../platform/pki/certificates.js';
import { listen, type Address } from '../platform/service/listen.js';
import { WatchHealth } from '../platform/service/watch-health.js';
import { addMonitoring } from '../worker/health.js';
import { createRegistry } from '../worker/metrics.js';
import { ListedTenants } from './listed-tenants.js';
import { HttpError, sendProblem } from './problems.js';
import { addRoutes, type RouteOptions } from './routes.js';

export interface ServerOptions extends RouteOptions {
  address: Address;
  tls?: KeyPair;
  log: Logger;
  /** Addresses and ranges whose X-Forwarded-For is believed. */
  trustedProxies?: string[];
}

const BODY_BYTES = 1024 * 1024;
const DRAIN_MS = 5000;

const HEADERS = {
  'content-security-policy': "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
};

/** Logs the route and the user, never a header or a query. */
function recordRequests(app: FastifyInstance, log: Logger, registry: Registry): void {
  const durations = new Histogram({
    name: 'tenantry_http_request_duration_seconds',
    help: 'Time to answer a request.',
    labelNames: ['method', 'route', 'status'],
    registers: [registry],
  });
  app.addHook('onResponse', async ({ method, routeOptions, params, caller }, { statusCode: status, elapsedTime }) => {
    const route = routeOptions.url ?? 'none';
    durations.observe({ method, route, status }, elapsedTime / 1000);
    const fields = {
      method,
      route,
      status,
      tenant: (params as { name?: string } | undefined)?.name,
      user: caller?.user,
      durationMs: Math.round(elapsedTime),
    };
    log[route.startsWith('/v1/') ? 'info' : 'debug'](fields, 'request');
  });
}

function createApp({ tls, log, trustedProxies }: ServerOptions): FastifyInstance {
  const settings = {
    loggerInstance: log.child({}, { level: 'warn' }),
    bodyLimit: BODY_BYTES,
    trustProxy: trustedProxies ?? false,
    requestTimeout: 30_000,
    frameworkErrors: sendProblem,
  };
  // The cookies of a person in many groups are longer than Node's default.
  const http = { maxHeaderSize: 64 * 1024 };
  const app = fastify({
    ...settings,
    ...(tls ? { https: { ...tls, ...http } } : { http }),
  }) as unknown as FastifyInstance;
  // JSON is read as YAML is, with the same limits, and errors that name a line.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser(
    ['application/json', 'application/yaml', 'application/x-yaml', 'text/yaml'],
    { parseAs: 'buffer' },
    (_, body, done) => done(null, body),
  );
  app.setErrorHandler((error: Error & { code?: string }, request, reply) => {
    if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') error.message = 'The body is larger than 1 MiB.';
    if (error.code === 'FST_ERR_CTP_INVALID_MEDIA_TYPE')
      error.message = 'Send the body as application/json or application/yaml.';
    sendProblem(error, request, reply);
  });
  app.setNotFoundHandler((request, reply) =>
    sendProblem(new HttpError(404, 'No such route; /openapi.json lists them.'), request, reply),
  );
  app.addHook('onRequest', async (_, reply) => void reply.headers(HEADERS));
  return app;
}

/** Serves the API and the console until the signal, then ends streams and lets other requests finish. It keeps no state. */
export async function runServer(options: ServerOptions): Promise<void> {
  const { session, address, tls, log, signal } = options;
  setMaxListeners(0, signal);
  await session.queue();
  await session.page({ limit: 1 });

  const watches = new WatchHealth(log, 'Tenant');
  const tenants = new ListedTenants();
  const registry = createRegistry(tenants.objects);
  const app = createApp(options);
  recordRequests(app, log, registry);
  addMonitoring(app, { session, watches, registry, stopping: signal });
  await addRoutes(app, options, tenants);
  await app.register(fastifyStatic, { root: fileURLToPath(new URL('../console', import.meta.url)), wildcard: false });

  const url = await listen(app, address, tls ? 'https' : 'http');
  if (!tls && !isLoopback(address.host))
    log.warn('tokens travel in the clear: use --tls-cert and --tls-key, or a proxy that adds TLS');
  log.info({ url }, 'API started');
  const watching = tenants.run(session.reader, signal, (error) => watches.report('Tenant', error));
  await Promise.all([watching, signal.aborted || once(signal, 'abort')]);

  // A connection that falls idle only now would otherwise be kept for its client.
  const sweeping = setInterval(() => app.server.closeIdleConnections(), 100);
  const cutting = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS);
  await app.close();
  clearInterval(sweeping);
  clearTimeout(cutting);
  log.info('API stopped');
}
