import type { Tenantry } from '../../client/tenantry.js';
import { InputError, NotFoundError } from '../../platform/errors.js';
import { may } from '../../platform/kube/access-review.js';
import { GROUP } from '../../tenant/names.js';
import type { HistoryQuery, OperationRecord } from './schema.js';

const MOST_OPERATIONS = 10_000;

/** For a server that reads Temporal on a caller's behalf. A member sees nothing of an earlier tenant of the same name, or of another. */
export async function historyFor(
  client: Tenantry,
  query: HistoryQuery,
): Promise<{ items: OperationRecord[]; warnings?: string[] }> {
  const [{ session }, { tenant, ...filters }] = [client, query];
  const [live, seesAll] = await Promise.all([
    tenant === undefined ? undefined : session.find(tenant),
    may(session.kube, { group: GROUP, resource: 'tenants', verb: 'list' }),
  ]);
  const [items, warnings] = [[] as OperationRecord[], [] as string[]];
  for await (const record of client.history(query, (warning) => warnings.push(warning))) {
    if (seesAll || (live && record.uid === live.metadata.uid)) items.push(record);
    if (!tenant && items.length > MOST_OPERATIONS)
      throw new InputError(`More than ${MOST_OPERATIONS} operations match. Ask for a shorter time.`);
  }
  if (tenant && !live && items.length + warnings.length === 0 && !Object.values(filters).some(Boolean))
    throw new NotFoundError(`There is no tenant "${tenant}", and no history of one.`);
  // The store's faults name other tenants.
  return {
    items,
    warnings:
      warnings.length === 0
        ? undefined
        : seesAll
          ? warnings
          : ['Older operations may be missing. An administrator can see why.'],
  };
}
