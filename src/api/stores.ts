import type { Stores } from '../client/registry.js';
import type { Tenantry } from '../client/tenantry.js';
import type { KubeObject } from '../model/objects.js';
import { checkedBody } from './body.js';
import { noQuery, route, type Exchange, type Route } from './route.js';
import { SCHEMAS } from './schemas.js';
import { storeAndWait, waitQuery } from './waiting.js';

function storeRoutes(
  kind: 'DataStore' | 'BackupStore',
  takes: Route['takes'],
  storesOf: (client: Tenantry) => Pick<Stores<KubeObject>, 'list' | 'wait' | 'remove' | 'waitUntilGone'>,
  add: (client: Tenantry, exchange: Exchange<unknown>) => Promise<KubeObject>,
): Route[] {
  const plural = `${kind.toLowerCase()}s`;
  return [
    route({
      id: `list${kind}s`,
      method: 'GET',
      path: `/v1/${plural}`,
      summary: `List ${kind}s, with their readiness`,
      needs: `list ${plural}`,
      query: noQuery,
      answer: `${kind}List`,
      handle: async ({ caller }) => ({ items: await storesOf(caller.client).list() }),
    }),
    route({
      id: `add${kind}`,
      method: 'PUT',
      path: `/v1/${plural}/:name`,
      summary: 'Register a store, or replace its settings and credentials',
      needs: `get, create and update ${plural}; get, create and patch Secrets in tenantry-system`,
      query: waitQuery,
      body: 'required',
      takes,
      answer: kind,
      handle(exchange) {
        const { client } = exchange.caller;
        return storeAndWait(
          exchange,
          () => add(client, exchange),
          (stored, patience) => storesOf(client).wait(stored, patience),
        );
      },
    }),
    route({
      id: `remove${kind}`,
      method: 'DELETE',
      path: `/v1/${plural}/:name`,
      summary: 'Remove a store that no tenant uses',
      needs: `get and delete ${plural}`,
      query: waitQuery,
      answer: kind,
      handle(exchange) {
        const stores = storesOf(exchange.caller.client);
        return storeAndWait(
          exchange,
          () => stores.remove(exchange.name),
          (removed, patience) => stores.waitUntilGone(removed, patience).then(() => removed),
        );
      },
    }),
  ];
}

export const STORES = [
  ...storeRoutes(
    'DataStore',
    'StoreRegistration',
    ({ dataStores }) => dataStores,
    ({ dataStores }, exchange) => dataStores.add(exchange.name, checkedBody(exchange, SCHEMAS.StoreRegistration)),
  ),
  ...storeRoutes(
    'BackupStore',
    'BackupStoreRegistration',
    ({ backupStores }) => backupStores,
    ({ backupStores }, exchange) =>
      backupStores.add(exchange.name, checkedBody(exchange, SCHEMAS.BackupStoreRegistration)),
  ),
];
