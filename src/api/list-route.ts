import { z } from 'zod';
import { listByName } from '../client/search.js';
import { specOf } from '../features/classes/state.js';
import type { Page } from '../platform/kube/kube.js';
import { withoutManagedFields } from '../platform/kube/objects.js';
import { selects } from '../platform/kube/selector.js';
import type { Tenant } from '../tenant/schema.js';
import { LONGEST_SEARCH, wordsOf, type SearchPage } from '../tenant/search.js';
import { PHASES } from '../tenant/status/schema.js';
import type { Caller } from './caller.js';
import { Listing, rowOf, type Row } from './listing.js';
import { route, type Exchange } from './route.js';

export const DEFAULT_LIMIT = 100;
export const pageLimit = z.coerce.number().int().min(1).max(500);

/** What the list and its stream both take. */
export const searchFields = {
  continue: z.string().max(4096).optional(),
  search: z
    .string()
    .max(LONGEST_SEARCH)
    .optional()
    .describe('Words that must each occur in the name, the phase, the status message or a label as KEY=VALUE.'),
  phase: z.enum(PHASES).optional(),
};

const clusterLabels = z
  .string()
  .max(4096)
  .refine((text) => text === '' || text.split(',').every((pair) => pair.includes('=')), 'must be KEY=VALUE,KEY=VALUE')
  .optional();

const listQuery = z.strictObject({
  labelSelector: z.string().max(4096).optional(),
  limit: pageLimit.default(DEFAULT_LIMIT),
  ...searchFields,
  role: z.string().max(253).optional().describe('Only tenants whose access names this role.'),
  selects: clusterLabels.describe('Only tenants whose placement selector matches a cluster with these labels.'),
  selectsNot: clusterLabels.describe(
    "Only tenants whose placement selector doesn't match a cluster with these labels.",
  ),
});
type ListQuery = z.output<typeof listQuery>;

function labelsOf(text: string): Record<string, string> {
  const pairs = text ? text.split(',').map((pair) => pair.split('=')) : [];
  return Object.fromEntries(pairs.map(([key = '', ...value]) => [key, value.join('=')]));
}

function specFilters({ role, selects: wanted, selectsNot: unwanted }: ListQuery): ((tenant: Tenant) => boolean)[] {
  const holds = (tenant: Tenant): boolean => specOf(tenant).access?.some((entry) => entry.role === role) ?? false;
  const placed = (text: string, outcome: boolean) => {
    const labels = labelsOf(text);
    return (tenant: Tenant): boolean => {
      const { selector } = specOf(tenant).placement ?? {};
      return selector !== undefined && selects(selector, labels) === outcome;
    };
  };
  return [
    ...(role === undefined ? [] : [holds]),
    ...(wanted === undefined ? [] : [placed(wanted, true)]),
    ...(unwanted === undefined ? [] : [placed(unwanted, false)]),
  ];
}

/** Each is read with the member's own token. */
async function readOwn({ client }: Caller, names: string[], labelSelector?: string): Promise<Tenant[]> {
  return (await listByName(client.session, names, labelSelector)).map(withoutManagedFields);
}

async function memberPage(caller: Caller, own: string[], query: ListQuery): Promise<Page<Tenant>> {
  const remaining = own.filter((name) => name > (query.continue ?? ''));
  const names = remaining.slice(0, query.limit);
  return {
    items: await readOwn(caller, names, query.labelSelector),
    metadata: { continue: remaining.length > names.length ? names.at(-1) : undefined },
  };
}

/** Only for a caller who may list every tenant. A label selector is left to Kubernetes, whose language it is. */
async function cachedRows({ caller, tenants, query, signal }: Exchange<ListQuery>): Promise<readonly Row[]> {
  const { labelSelector } = query;
  await tenants.whenCurrent(signal);
  if (!labelSelector) return tenants.all.rows;
  const selected = new Set<string | undefined>();
  await caller.client.session.kube.forEach('Tenant', { labelSelector, metadataOnly: true }, ({ metadata }) =>
    selected.add(metadata.uid),
  );
  return tenants.all.rows.filter(({ tenant }) => selected.has(tenant.metadata.uid));
}

async function search(exchange: Exchange<ListQuery>, own: string[] | undefined): Promise<SearchPage<Tenant>> {
  const { caller, query, tenants } = exchange;
  const rows = own ? (await readOwn(caller, own, query.labelSelector)).map(rowOf) : await cachedRows(exchange);
  const filters = specFilters(query);
  const listing =
    rows === tenants.all.rows && filters.length === 0 && wordsOf(query.search).length === 0
      ? tenants.all
      : new Listing(
          query.search,
          rows.filter(({ tenant }) => filters.every((filter) => filter(tenant))),
        );
  const page = listing.page(query);
  return { ...page, items: page.items.map(({ tenant }) => tenant) };
}

export const LIST = route({
  id: 'listTenants',
  method: 'GET',
  path: '/v1/tenants',
  summary: 'List or search tenants',
  needs: 'list tenants; a member gets their own',
  query: listQuery,
  answer: 'TenantList',
  async handle(exchange) {
    const { caller, query } = exchange;
    const { labelSelector, limit, continue: next, ...searched } = query;
    const own = await caller.ownTenants();
    if (Object.values(searched).some((value) => value !== undefined)) return search(exchange, own);
    const { items, metadata } = await (own
      ? memberPage(caller, own, query)
      : caller.client.page({ labelSelector, limit, continue: next }));
    return { items: items.map(withoutManagedFields), continue: metadata.continue || undefined };
  },
});
