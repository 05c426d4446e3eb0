import { fastifyRateLimit, normalizeIP } from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Session } from '../client/session.js';
import { sha256 } from '../tenant/read-snapshot.js';
import { Caller } from './caller.js';
import { HttpError } from './problems.js';

const REMEMBERED_TOKENS = 20_000;
const MINUTE_MS = 60_000;

/** Some proxies forward the caller's port too, which differs for each connection. */
const addressOf = ({ ip = '' }: FastifyRequest): string =>
  normalizeIP(ip.replace(/^([\d.]+):\d+$/, '$1').replace(/^\[(.*)\](:\d+)?$/, '$1'));

function limiter(
  app: FastifyInstance,
  max: number,
  what: string,
  keyGenerator: (request: FastifyRequest) => string,
): Record<'count' | 'refund', (request: FastifyRequest) => Promise<unknown>> {
  const limit = app.createRateLimit({ max, timeWindow: MINUTE_MS, keyGenerator });
  return {
    async count(request) {
      const verdict = await limit(request);
      if (verdict.isAllowed || !verdict.isExceeded) return;
      throw new HttpError(429, `More than ${max} requests a minute ${what}.`, {
        'retry-after': String(verdict.ttlInSeconds),
      });
    },
    refund: (request) => limit(request, { refund: true }),
  };
}

/**
 * Gives the function that says who sent a request, within the rate limits. Many users may share an address, so it is
 * charged only for tokens that aren't accepted, and a token that was accepted lately doesn't depend on it. What is
 * remembered decides only who is charged: Kubernetes checks the token of every request that gets through.
 */
export async function limitedAuthentication(
  app: FastifyInstance,
  session: Session,
  perMinute: number,
): Promise<{
  authenticate: (request: FastifyRequest) => Promise<Caller>;
  /** For a route that takes no token. */
  countAnonymous: (request: FastifyRequest) => Promise<unknown>;
}> {
  await app.register(fastifyRateLimit, { global: false });
  /** By the digest of their token, the least recently accepted first. */
  const users = new Map<string, string>();
  const digestOf = ({ headers }: FastifyRequest): string => sha256(headers.authorization ?? '');
  const byAddress = limiter(app, perMinute * 10, 'from one address without a valid token', addressOf);
  const byUser = limiter(app, perMinute, 'from one user', (request) => users.get(digestOf(request)) ?? '');

  const authenticate = async (request: FastifyRequest): Promise<Caller> => {
    const digest = digestOf(request);
    const known = users.has(digest);
    await (known ? byUser : byAddress).count(request);
    const caller = await Caller.authenticate(session, request.headers.authorization).catch((error: unknown) => {
      if (error instanceof HttpError) users.delete(digest);
      throw error;
    });
    users.delete(digest);
    users.set(digest, caller.user);
    if (users.size > REMEMBERED_TOKENS) users.delete(users.keys().next().value ?? '');
    if (!known) await Promise.all([byAddress.refund(request), byUser.count(request)]);
    return caller;
  };
  return { authenticate, countAnonymous: byAddress.count };
}
