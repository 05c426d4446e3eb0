import { noQuery, route, type Route } from './route.js';
import { storeAndWait, waitQuery } from './waiting.js';

function claimRoute(verb: 'create' | 'delete', method: Route['method'], summary: string): Route {
  return route({
    id: `${verb}Namespace`,
    method,
    path: '/v1/tenants/:name/namespaces/:namespace',
    summary,
    needs: `get tenants; get and ${verb} the tenant's namespaceclaims, as its owners may`,
    query: waitQuery,
    answer: 'Claim',
    handle(exchange) {
      const claims = exchange.caller.client.claims(exchange.name);
      const { namespace } = exchange.request.params as { namespace: string };
      return storeAndWait(
        exchange,
        () => claims[verb](namespace),
        (asked, patience) => claims.wait(asked, patience),
      );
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
