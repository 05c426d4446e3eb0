import { checkName, type Session } from '../../client/session.js';
import { InputError, messageOf, NotFoundError } from '../../platform/errors.js';
import { may } from '../../platform/kube/access-review.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { KubeObject } from '../../platform/kube/objects.js';
import { inParallel } from '../../platform/parallel.js';
import type { Binding } from '../../platform/rbac/index.js';
import { isManaged } from '../../tenant/metadata.js';
import { bindingName, GROUP, LOCAL_CLUSTER, Reserved } from '../../tenant/names.js';
import { memberClustersOf, tenantOn } from '../../tenant/per-cluster.js';
import type { Tenant } from '../../tenant/schema.js';
import { describeSubject } from '../access/plan.js';
import { historyOf } from '../history/client.js';
import { accessOf } from '../history/grants.js';
import { PastAccess, rowsOf } from './past.js';
import type { AccessQuery, AccessReport, AccessRow } from './schema.js';

/** With more namespaces than this, one list of the whole cluster is quicker. */
const FEW_NAMESPACES = 250;

/** Whether a subject of one of our bindings is there because of a grant. */
function grantedBy(
  granted: AccessRow[],
): (tenant: string, binding: KubeObject['metadata'], subject: string) => boolean {
  const keys = new Set(
    granted.flatMap(({ tenant, role, source, subject, namespaces = [''] }) =>
      namespaces.map(
        (namespace) =>
          `${tenant} ${source === 'kubeconfig' ? Reserved.credentialBinding : bindingName(role)} ${namespace} ${subject}`,
      ),
    ),
  );
  return (tenant, { name, namespace }, subject) =>
    [subject, subject.replace(`ServiceAccount ${namespace}/`, 'ServiceAccount ')].some((who) =>
      ['', namespace].some((where) => keys.has(`${tenant} ${name} ${where} ${who}`)),
    );
}

/** Whoever is bound in the tenants' namespaces without being among those that are `granted`. */
async function otherBindings(
  kube: Kube,
  cluster: string,
  tenants: Tenant[],
  granted: AccessRow[],
): Promise<AccessRow[]> {
  const owners = new Map(
    tenants.flatMap(
      (tenant) =>
        tenantOn(tenant, cluster)?.status?.namespaces?.map((name) => [name, tenant.metadata.name] as const) ?? [],
    ),
  );
  const [rows, isGranted] = [[] as AccessRow[], grantedBy(granted)];
  const see = (binding: Binding): void => {
    const {
      metadata: { name, namespace = '' },
      roleRef,
      subjects = [],
    } = binding;
    const tenant = owners.get(namespace);
    if (!tenant) return;
    const [ours, isForGrants] = [isManaged(binding), name.startsWith('tenantry:') && name !== Reserved.readerBinding];
    const common = {
      tenant,
      role: `${roleRef.kind}/${roleRef.name}`,
      namespaces: [namespace],
      cluster,
      source: `binding ${name}`,
      ownBinding: !ours || undefined,
      notInSpec: (ours && isForGrants) || undefined,
    };
    for (const one of subjects) {
      const subject = describeSubject(tenant, one.kind === 'ServiceAccount' ? { namespace, ...one } : one);
      if (!ours || !isGranted(tenant, binding.metadata, subject)) rows.push({ ...common, subject });
    }
  };
  await inParallel(owners.size > FEW_NAMESPACES ? [undefined] : [...owners.keys()], (namespace) =>
    kube.forEach<Binding>('RoleBinding', { namespace }, see),
  );
  return rows;
}

async function present(session: Session, tenants: Tenant[], seesAll: boolean): Promise<AccessReport> {
  const warnings: string[] = [];
  const granted = tenants.flatMap((tenant) => rowsOf(tenant.metadata.name, accessOf(tenant, new Date())));
  const clusters = [...new Set([LOCAL_CLUSTER, ...tenants.flatMap(memberClustersOf)])];
  const bound = await inParallel(clusters, async (cluster) => {
    try {
      // A member sees only the bindings that they could list themselves.
      if (!seesAll && cluster !== LOCAL_CLUSTER) throw new Error('that takes the right to list tenants');
      return await otherBindings(seesAll ? await session.readerOf(cluster) : session.kube, cluster, tenants, granted);
    } catch (error) {
      warnings.push(
        `The bindings on ${cluster} weren't read, so only the spec's grants are listed: ${messageOf(error)}`,
      );
      return [];
    }
  });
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
  if (tenants.size === 0) warnings.push(`History has no record of any tenant by ${at.toISOString()}.`);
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
    ...(user ? [`User ${user}`, `User ${user.replace(/^user:/i, '')}`, 'Group system:authenticated'] : []),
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
