import { checkName, type Session } from '../../client/session.js';
import { InputError, messageOf, NotFoundError } from '../../platform/errors.js';
import { may } from '../../platform/kube/access-review.js';
import type { Kube } from '../../platform/kube/kube.js';
import { inParallel } from '../../platform/parallel.js';
import type { Binding } from '../../platform/rbac/index.js';
import { isManaged } from '../../tenant/metadata.js';
import { GROUP, LOCAL_CLUSTER } from '../../tenant/names.js';
import { memberClustersOf, tenantOn } from '../../tenant/per-cluster.js';
import type { Tenant } from '../../tenant/schema.js';
import { describeSubject } from '../access/plan.js';
import { historyOf } from '../history/client.js';
import { accessOf } from '../history/grants.js';
import { PastAccess, rowsOf } from './past.js';
import type { AccessQuery, AccessReport, AccessRow } from './schema.js';

/** With more namespaces than this, one list of the whole cluster is quicker. */
const FEW_NAMESPACES = 250;

/** The bindings in tenants' namespaces that Tenantry didn't make. */
async function ownBindings(kube: Kube, cluster: string, tenants: Tenant[]): Promise<AccessRow[]> {
  const owners = new Map(
    tenants.flatMap(
      (tenant) =>
        tenantOn(tenant, cluster)?.status?.namespaces?.map((name) => [name, tenant.metadata.name] as const) ?? [],
    ),
  );
  const rows: AccessRow[] = [];
  const see = (binding: Binding): void => {
    const {
      metadata: { name, namespace = '' },
      roleRef,
      subjects = [],
    } = binding;
    const tenant = owners.get(namespace);
    if (!tenant || isManaged(binding)) return;
    const common = {
      tenant,
      role: `${roleRef.kind}/${roleRef.name}`,
      namespaces: [namespace],
      cluster,
      source: `binding ${name}`,
      ownBinding: true,
    };
    for (const subject of subjects)
      rows.push({
        ...common,
        subject: describeSubject(tenant, subject.kind === 'ServiceAccount' ? { namespace, ...subject } : subject),
      });
  };
  await inParallel(owners.size > FEW_NAMESPACES ? [undefined] : [...owners.keys()], (namespace) =>
    kube.forEach<Binding>('RoleBinding', { namespace }, see),
  );
  return rows;
}

async function present(session: Session, tenants: Tenant[], seesAll: boolean): Promise<AccessReport> {
  const warnings: string[] = [];
  const clusters = [...new Set([LOCAL_CLUSTER, ...tenants.flatMap(memberClustersOf)])];
  const bound = await inParallel(clusters, async (cluster) => {
    try {
      // A member sees only the bindings that they could list themselves.
      if (!seesAll && cluster !== LOCAL_CLUSTER) throw new Error('that takes the right to list tenants');
      return await ownBindings(seesAll ? await session.readerOf(cluster) : session.kube, cluster, tenants);
    } catch (error) {
      warnings.push(`Members' own bindings on ${cluster} are left out: ${messageOf(error)}`);
      return [];
    }
  });
  const granted = tenants.flatMap((tenant) => rowsOf(tenant.metadata.name, accessOf(tenant, new Date())));
  return { items: [...granted, ...bound.flat()], warnings };
}

async function past(
  session: Session,
  { tenant, at }: AccessQuery & { at: Date },
  onlyUid?: string,
): Promise<AccessReport> {
  const [tenants, warnings] = [new Map<string, PastAccess>(), [] as string[]];
  const warn = (warning: string): number =>
    warnings.push(onlyUid ? 'Older operations may be missing. An administrator can see why.' : warning);
  for await (const record of historyOf(session, { tenant, until: at }, warn)) {
    if (onlyUid && record.uid !== onlyUid) continue;
    const access = tenants.get(record.tenant) ?? new PastAccess(record.tenant, at);
    tenants.set(record.tenant, access);
    access.add(record);
  }
  const unrecorded = [...tenants].flatMap(([name, { rows }]) => (rows ? [] : [name]));
  if (tenant && !tenants.get(tenant)?.rows)
    throw new NotFoundError(
      [`History has no record of access to "${tenant}" by ${at.toISOString()}.`, ...warnings].join(' '),
    );
  if (unrecorded.length > 0) warnings.push(`History has no record by then of access to: ${unrecorded.join(', ')}`);
  return { items: [...tenants.values()].flatMap(({ rows = [] }) => rows), warnings };
}

/** How a report names a user and their groups. A service account's groups are known. */
function subjectsOf({ user, groups = [] }: AccessQuery): string[] {
  const [, namespace, account] = /^system:serviceaccount:([^:]+):(.+)$/.exec(user ?? '') ?? [];
  const accounts = namespace
    ? [
        `ServiceAccount ${namespace}/${account}`,
        'Group system:serviceaccounts',
        `Group system:serviceaccounts:${namespace}`,
      ]
    : [];
  return [
    ...(user ? [`User ${user}`, 'Group system:authenticated'] : []),
    ...accounts,
    ...groups.map((group) => `Group ${group}`),
  ];
}

export async function reportAccess(session: Session, query: AccessQuery): Promise<AccessReport> {
  const [{ tenant, at }, subjects] = [query, subjectsOf(query)];
  if (tenant !== undefined) checkName(tenant);
  if (tenant === undefined && subjects.length === 0) throw new InputError("Give a tenant's name, a user or a group.");
  if (at && at > new Date()) throw new InputError(`${at.toISOString()} is in the future.`);
  const seesAll = await may(session.kube, { group: GROUP, resource: 'tenants', verb: 'list' });
  const read = async (): Promise<Tenant[]> => (tenant === undefined ? session.list() : [await session.get(tenant)]);
  const { items, warnings } = at
    ? await past(session, { tenant, at }, seesAll ? undefined : (await read())[0]?.metadata.uid)
    : await present(session, await read(), seesAll);
  const wanted = items.filter(({ subject }) => subjects.length === 0 || subjects.includes(subject));
  return { items: wanted.sort((a, b) => a.tenant.localeCompare(b.tenant)), warnings };
}
