import { z } from 'zod';
import { route } from '../../api/route.js';
import type { AccessQuery } from './schema.js';

const filters = z.strictObject({
  at: z.iso.datetime({ offset: true }).optional().describe('As history has it then. Default: now.'),
  user: z.string().optional(),
  group: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe('May be repeated.'),
});

const queryOf = ({ at, user, group }: z.infer<typeof filters>): AccessQuery => ({
  at: at ? new Date(at) : undefined,
  user,
  groups: [group ?? []].flat(),
});

export const ACCESS_ROUTES = [
  route({
    id: 'getAccess',
    method: 'GET',
    path: '/v1/tenants/:name/access',
    summary: 'Who has, or had, which role in a tenant, and why',
    needs: 'get tenants; list tenants for a deleted one',
    query: filters,
    answer: 'AccessReport',
    handle: ({ caller, name, query }) => caller.client.access({ ...queryOf(query), tenant: name }),
  }),
  route({
    id: 'listAccess',
    method: 'GET',
    path: '/v1/access',
    summary: 'Where a user or a group has, or had, a role',
    needs: 'list tenants',
    query: filters,
    answer: 'AccessReport',
    async handle({ caller, query }) {
      await caller.require('list');
      return caller.client.access(queryOf(query));
    },
  }),
];
