import { z } from 'zod';
import { toSeconds } from '../model/duration.js';
import { duration } from '../model/fields.js';
import { checkedBody } from './body.js';
import { noQuery, route } from './route.js';
import { SCHEMAS } from './schemas.js';
import { storeAndWait, waitQuery } from './waiting.js';

export const CONTROL_PLANES = [
  route({
    id: 'createJoinCommand',
    method: 'POST',
    path: '/v1/tenants/:name/join-command',
    summary: "Make a short-lived token, and give the line that joins a node to the tenant's control plane",
    needs: 'get tenants, and get tenants/kubeconfig',
    query: z.strictObject({ ttl: duration.default('1h').describe('From 1m to 24h.') }),
    answer: 'JoinCommand',
    async handle({ caller, name, query }) {
      await caller.require('get', name, 'kubeconfig');
      return caller.client.joinCommand(name, { ttlSeconds: toSeconds(query.ttl) });
    },
  }),
  route({
    id: 'listDataStores',
    method: 'GET',
    path: '/v1/datastores',
    summary: 'List DataStores, with their readiness and who uses them',
    needs: 'list datastores',
    query: noQuery,
    answer: 'DataStoreList',
    handle: async ({ caller }) => ({ items: await caller.client.dataStores.list() }),
  }),
  route({
    id: 'addDataStore',
    method: 'PUT',
    path: '/v1/datastores/:name',
    summary: 'Register a store, or replace its settings and credentials',
    needs: 'get, create and update datastores; create and patch Secrets in tenantry-system',
    query: waitQuery,
    body: 'required',
    takes: 'StoreRegistration',
    answer: 'DataStore',
    handle(exchange) {
      const registration = checkedBody(exchange, SCHEMAS.StoreRegistration);
      const { dataStores } = exchange.caller.client;
      return storeAndWait(
        exchange,
        () => dataStores.add(exchange.name, registration),
        (stored, patience) => dataStores.wait(stored, patience),
      );
    },
  }),
  route({
    id: 'removeDataStore',
    method: 'DELETE',
    path: '/v1/datastores/:name',
    summary: 'Remove a store that holds no tenant',
    needs: 'get and delete datastores',
    query: waitQuery,
    answer: 'DataStore',
    handle(exchange) {
      const { dataStores } = exchange.caller.client;
      return storeAndWait(
        exchange,
        () => dataStores.remove(exchange.name),
        (removed, patience) => dataStores.waitUntilGone(removed, patience).then(() => removed),
      );
    },
  }),
];
