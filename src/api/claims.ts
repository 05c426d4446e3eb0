import { TimeoutError } from '../client/wait.js';
import { toSeconds } from '../model/duration.js';
import { noQuery, route, type Route } from './route.js';
import { waitQuery } from './writes.js';

function claimRoute(verb: 'create' | 'delete', method: Route['method'], summary: string): Route {
  return route({
    id: `${verb}Namespace`,
    method,
    path: '/v1/tenants/:name/namespaces/:namespace',
    summary,
    needs: `get tenants; get and ${verb} the tenant's namespaceclaims, as its owners may`,
    query: waitQuery,
    answer: 'Claim',
    async handle({ caller, name, query, request, reply, signal, streams }) {
      if (query.wait) streams.hold(caller.user, signal);
      const claims = caller.client.claims(name);
      const asked = await claims[verb]((request.params as { namespace: string }).namespace);
      try {
        if (query.wait) return await claims.wait(asked, { timeoutMs: toSeconds(query.wait) * 1000, signal });
      } catch (error) {
        if (!(error instanceof TimeoutError) && !signal.aborted) throw error;
      }
      void reply.code(202).header('location', `/v1/tenants/${name}/namespaces`);
      return asked;
    },
  });
}

export const CLAIMS = [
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
  claimRoute('create', 'PUT', 'Claim a self-service namespace'),
  claimRoute('delete', 'DELETE', 'Destroy a claimed namespace'),
];
