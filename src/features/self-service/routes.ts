import { z } from 'zod';
import { checkedBody, documentsOf, noQuery, route, type Exchange } from '../../api/route.js';
import { storeAndWait, waitQuery } from '../../api/waiting.js';
import type { Claims, ClaimSummary } from './client.js';
import { namespaceMarks } from './schema.js';

const PATH = '/v1/tenants/:name/namespaces/:namespace';
const needs = (verbs: string): string => `get tenants; ${verbs} the tenant's namespaceclaims, as its owners may`;

function answerClaim(
  exchange: Exchange<z.infer<typeof waitQuery>>,
  ask: (claims: Claims, namespace: string) => Promise<ClaimSummary>,
): Promise<unknown> {
  const claims = exchange.caller.client.claims(exchange.name);
  const { namespace } = exchange.request.params as { namespace: string };
  return storeAndWait(
    exchange,
    () => ask(claims, namespace),
    (asked, limits) => claims.wait(asked, limits),
  );
}

export const CLAIM_ROUTES = [
  route({
    id: 'listNamespaces',
    method: 'GET',
    path: '/v1/tenants/:name/namespaces',
    summary: "A tenant's claims for self-service namespaces",
    needs: "get tenants; list the tenant's namespaceclaims",
    query: noQuery,
    answer: 'ClaimList',
    handle: async ({ caller, name }) => ({ items: await caller.client.claims(name).list() }),
  }),
  route({
    id: 'createNamespace',
    method: 'PUT',
    path: PATH,
    summary: 'Claim a self-service namespace',
    needs: needs('get and create'),
    query: waitQuery,
    body: 'optional',
    takes: 'NamespaceMarks',
    answer: 'Claim',
    handle(exchange) {
      const marks = documentsOf(exchange.request).length > 0 ? checkedBody(exchange, namespaceMarks) : {};
      return answerClaim(exchange, (claims, namespace) => claims.create(namespace, marks));
    },
  }),
  route({
    id: 'deleteNamespace',
    method: 'DELETE',
    path: PATH,
    summary: 'Delete a claimed namespace, or confirm a deletion that the brake holds',
    needs: `${needs('get and delete')}; delete tenants for now`,
    query: waitQuery.extend({
      now: z.enum(['true', 'false']).optional().describe("Skip the tenant's grace period."),
      reason: z.string().optional().describe('Why, for the approvers of an approval policy.'),
    }),
    answer: 'Claim',
    handle: (exchange) =>
      answerClaim(exchange, (claims, namespace) =>
        claims.delete(namespace, { now: exchange.query.now === 'true', reason: exchange.query.reason }),
      ),
  }),
  route({
    id: 'extendNamespace',
    method: 'POST',
    path: `${PATH}/extend`,
    summary: "Put off a claimed namespace's expiry",
    needs: needs('get and update'),
    query: waitQuery.extend({ by: z.string().describe('How much longer, such as 3d.') }),
    answer: 'Claim',
    handle: (exchange) => answerClaim(exchange, (claims, namespace) => claims.extend(namespace, exchange.query.by)),
  }),
  route({
    id: 'restoreNamespace',
    method: 'POST',
    path: `${PATH}/restore`,
    summary: 'Bring back a deleted namespace whose data is still held',
    needs: needs('get, patch and create'),
    query: waitQuery,
    answer: 'Claim',
    handle: (exchange) => answerClaim(exchange, (claims, namespace) => claims.restore(namespace)),
  }),
];
