import type { Tenantry } from '../../client/tenantry.js';
import { NotFoundError } from '../../platform/errors.js';
import { may } from '../../platform/kube/access-review.js';
import { GROUP } from '../../tenant/names.js';
import type { OperationRecord } from './schema.js';

/** For a server that reads Temporal on a caller's behalf. A member sees nothing of an earlier tenant of the same name. */
export async function historyFor(client: Tenantry, name: string, since?: Date): Promise<OperationRecord[]> {
  const { session } = client;
  const [live, seesAll] = await Promise.all([
    session.find(name),
    may(session.kube, { group: GROUP, resource: 'tenants', verb: 'list' }),
  ]);
  const items: OperationRecord[] = [];
  for await (const record of client.history({ tenant: name, since }))
    if (seesAll || (live && record.uid === live.metadata.uid)) items.push(record);
  if (!live && items.length === 0 && !since)
    throw new NotFoundError(`There is no tenant "${name}", and no history of one.`);
  return items;
}
