import { z } from 'zod';
import { route } from '../../api/route.js';
import { historyFor } from './visible.js';

export const HISTORY_ROUTES = [
  route({
    id: 'getHistory',
    method: 'GET',
    path: '/v1/tenants/:name/history',
    summary: "A tenant's operations, oldest first, also after its deletion",
    needs: 'get tenants; list tenants to see those of a deleted tenant of this name',
    query: z.strictObject({ since: z.iso.datetime({ offset: true }).optional() }),
    answer: 'History',
    handle: async ({ caller, name, query }) => ({
      items: await historyFor(caller.client, name, query.since ? new Date(query.since) : undefined),
    }),
  }),
];
