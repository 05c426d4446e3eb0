import { route } from '../../api/route.js';
import { historyFilters, queryOf } from './query.js';
import { historyFor } from './visible.js';

export const HISTORY_ROUTES = [
  route({
    id: 'getHistory',
    method: 'GET',
    path: '/v1/tenants/:name/history',
    summary: "A tenant's operations, oldest first, also after its deletion",
    needs: 'get tenants; list tenants to see those of a deleted tenant of this name',
    query: historyFilters,
    answer: 'History',
    handle: ({ caller, name, query }) => historyFor(caller.client, { ...queryOf(query), tenant: name }),
  }),
  route({
    id: 'listHistory',
    method: 'GET',
    path: '/v1/history',
    summary: "All tenants' operations, oldest first",
    needs: 'list tenants',
    query: historyFilters,
    answer: 'History',
    async handle({ caller, query }) {
      await caller.require('list');
      return historyFor(caller.client, queryOf(query));
    },
  }),
  route({
    id: 'verifyHistory',
    method: 'POST',
    path: '/v1/history/verify',
    summary: "Check the audit store's chain for records that were changed or removed",
    needs: 'list tenants',
    answer: 'Verification',
    async handle({ caller }) {
      await caller.require('list');
      return caller.client.verifyHistory();
    },
  }),
];
