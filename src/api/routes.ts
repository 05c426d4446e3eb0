import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { problemAt } from '../client/manifests/index.js';
import { checkName } from '../client/session.js';
import { ACCESS_ROUTES } from '../features/access-report/routes.js';
import { REQUEST_ROUTES } from '../features/approvals/routes.js';
import { ROLLOUT_ROUTES } from '../features/classes/routes.js';
import { CLUSTER_ROUTES } from '../features/clusters/routes.js';
import { CONTROL_PLANE_ROUTES } from '../features/control-plane/routes.js';
import { CREDENTIAL_ROUTES } from '../features/credentials/routes.js';
import { DOCTOR_ROUTES } from '../features/doctor/routes.js';
import type { GatewayAddress } from '../features/gateway/client.js';
import { HISTORY_ROUTES } from '../features/history/routes.js';
import { IMPORT_ROUTES } from '../features/import/routes.js';
import { CLAIM_ROUTES } from '../features/self-service/routes.js';
import { addSignInRoutes, type SignInOptions, takeCookie } from '../features/sign-in/routes.js';
import { USAGE_ROUTES } from '../features/usage/routes.js';
import type { Caller } from './caller.js';
import { EVENTS } from './events.js';
import { KIND_ROUTES } from './kind-routes.js';
import { LIST_EVENTS } from './list-events.js';
import type { ListedTenants } from './listed-tenants.js';
import { openApiDocument } from './openapi.js';
import { HttpError } from './problems.js';
import { limitedAuthentication } from './rate-limit.js';
import { RIGHTS } from './rights.js';
import type { Route } from './route.js';
import { Streams } from './streams.js';
import { READS, WRITES } from './tenant-routes.js';
import { VERB_ROUTES } from './verb-routes.js';

export const ROUTES = [
  ...READS,
  RIGHTS,
  ...WRITES,
  ...VERB_ROUTES,
  ...CREDENTIAL_ROUTES,
  ...HISTORY_ROUTES,
  ...ACCESS_ROUTES,
  ...USAGE_ROUTES,
  ...DOCTOR_ROUTES,
  ...CLAIM_ROUTES,
  ...REQUEST_ROUTES,
  ...CLUSTER_ROUTES,
  ...CONTROL_PLANE_ROUTES,
  ...KIND_ROUTES,
  ...ROLLOUT_ROUTES,
  ...IMPORT_ROUTES,
  LIST_EVENTS,
  ...EVENTS,
];

export interface RouteOptions extends SignInOptions {
  gateway?: GatewayAddress;
  /** Requests a minute for each user. An address gets ten times that without a valid token. */
  rateLimit: number;
  temporalUi?: string;
  signal: AbortSignal;
}

declare module 'fastify' {
  interface FastifyRequest {
    caller?: Caller;
  }
}

function parseQuery(route: Route, request: FastifyRequest): Record<string, unknown> {
  const { data, error } = route.query.safeParse(request.query);
  if (data) return data;
  const problems = error.issues.map(({ path, message }) => problemAt({}, path, message));
  throw new HttpError(
    400,
    `Bad query: ${problems.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join('; ')}`,
    {},
    problems,
  );
}

/** Fires when the response is over, for whatever reason, or the server stops. */
function lifetime({ raw }: FastifyReply, stopping: AbortSignal): AbortSignal {
  const over = new AbortController();
  const abort = (): void => {
    stopping.removeEventListener('abort', abort);
    over.abort();
  };
  stopping.addEventListener('abort', abort);
  raw.once('close', abort);
  if (stopping.aborted || raw.destroyed) abort();
  return over.signal;
}

export async function addRoutes(app: FastifyInstance, options: RouteOptions, tenants: ListedTenants): Promise<void> {
  const { session, rateLimit, temporalUi, provider, gateway, signal } = options;
  const { authenticate, countAnonymous } = await limitedAuthentication(app, session, rateLimit);
  const streams = new Streams();
  const temporalUrl = temporalUi && `${temporalUi}/namespaces/${encodeURIComponent(session.settings.namespace)}`;

  // Before the body is read.
  const onRequest = async (request: FastifyRequest): Promise<void> => {
    takeCookie(request, options);
    request.caller = await authenticate(request);
  };

  for (const route of ROUTES) {
    const handler = async (request: FastifyRequest, reply: FastifyReply): Promise<unknown> => {
      const { name } = request.params as { name?: string };
      const checked = {
        caller: request.caller as Caller,
        name:
          name === undefined
            ? ''
            : checkName(
                name,
                route.path
                  .split('/')[2]
                  ?.replace(/ies$/, 'y')
                  .replace(/(?<=ss)es$|s$/, ''),
              ),
        query: parseQuery(route, request),
      };
      const result = await route.handle({
        ...checked,
        request,
        reply,
        streams,
        tenants,
        settings: { temporalUrl, provider, gateway },
        signal: lifetime(reply, signal),
      });
      if (route.answer === 'application/yaml') void reply.type('application/yaml; charset=utf-8');
      return result;
    };
    app.route({ method: route.method, url: route.path, exposeHeadRoute: false, onRequest, handler });
  }
  await app.register((scope, _, done) => {
    addSignInRoutes(scope.addHook('onRequest', countAnonymous), options);
    done();
  });
  const document = openApiDocument(ROUTES);
  app.get('/openapi.json', () => document);
}
