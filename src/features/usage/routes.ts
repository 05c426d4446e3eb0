import { z } from 'zod';
import { route, type Exchange } from '../../api/route.js';
import { seriesOf, toCsv } from './client.js';
import { fullestOf } from './fullest.js';
import { parsePrices } from './state.js';

const FULLEST = 20;

const time = z.iso.datetime({ offset: true });
const period = z.strictObject({ from: time, to: time.optional().describe('Default: now.') });
const datesOf = ({ from, to }: z.infer<typeof period>): { from: Date; to: Date } => ({
  from: new Date(from),
  to: new Date(to ?? Date.now()),
});

const reportQuery = period.extend({
  byLabel: z.string().max(320).optional().describe('Sum up tenants by the value of this label.'),
  prices: z.string().optional().describe('For an hour, such as requests.cpu=0.03,requests.memory=0.004.'),
  format: z.enum(['json', 'csv']).optional(),
});

async function report({ caller, name, query, reply }: Exchange<z.infer<typeof reportQuery>>): Promise<unknown> {
  const { byLabel, prices, format } = query;
  const found = await caller.client.usage({
    tenant: name || undefined,
    ...datesOf(query),
    byLabel,
    prices: parsePrices(prices?.split(',') ?? []),
  });
  if (format !== 'csv') return found;
  void reply.type('text/csv; charset=utf-8');
  return toCsv(found, byLabel);
}

export const USAGE_ROUTES = [
  route({
    id: 'listUsage',
    method: 'GET',
    path: '/v1/usage',
    summary: 'The resource-hours that all tenants requested, also deleted ones',
    needs: 'list tenants',
    query: reportQuery,
    answer: 'UsageReport',
    handle: report,
  }),
  route({
    id: 'getUsage',
    method: 'GET',
    path: '/v1/tenants/:name/usage',
    summary: 'The resource-hours that a tenant requested',
    needs: 'get tenants; list tenants for a deleted one',
    query: reportQuery,
    answer: 'UsageReport',
    handle: report,
  }),
  route({
    id: 'getUsageSeries',
    method: 'GET',
    path: '/v1/tenants/:name/usage/series',
    summary: "A tenant's use and quota over time",
    needs: 'get tenants',
    query: period,
    answer: 'UsageSeries',
    handle: ({ caller, name, query }) => seriesOf(caller.client.session, { tenant: name, ...datesOf(query) }),
  }),
  route({
    id: 'listFullest',
    method: 'GET',
    path: '/v1/usage/fullest',
    summary: `The ${FULLEST} tenants that are nearest to a total of their quota`,
    needs: 'list tenants',
    answer: 'FullestTenants',
    async handle({ caller, tenants, signal }) {
      await caller.require('list');
      await tenants.whenCurrent(signal);
      return { items: fullestOf(tenants.objects.values(), FULLEST) };
    },
  }),
];
