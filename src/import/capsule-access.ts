import { z } from 'zod';
import { list, maybe, named, subject, type Document, type Path } from './document.js';
import { rules, toAccess, toRules } from './tenant.js';

const OWNERS_ROLES = ['admin', 'capsule-namespace-deleter'];
const OWNER_NOTE =
  'owners get the role "owner", which making namespaces takes; beyond "admin", it has a few workload kinds such as PodTemplates';

export const owner = z.object({ kind: subject.shape.kind, name: z.string(), clusterRoles: maybe(z.array(z.string())) });
export const bindings = list(z.object({ clusterRoleName: z.string(), subjects: list(subject) }));

/** The fields of a Capsule Tenant that give access. */
interface Spec {
  owners: z.infer<typeof owner>[];
  additionalRoleBindings: z.infer<typeof bindings>;
  permissions: { matchOwners: { matchLabels?: Record<string, unknown> }[] };
  rules: Record<string, unknown>[];
}

/** Kubernetes' own roles are ours too. Any other must be given, and becomes a TenantRole of this tenant's. */
function roleFor(document: Document, input: Document[], path: Path, clusterRole: string): string | undefined {
  if (['admin', 'edit', 'view'].includes(clusterRole)) return clusterRole;
  const given = named(input, 'rbac.authorization.k8s.io/ClusterRole', clusterRole);
  const parsed = z.object({ rules }).safeParse(given?.value).data;
  if (!given || !parsed)
    return void document.lose(path, `gives no access, since the ClusterRole "${clusterRole}" isn't given`);
  given.used = true;
  const tenant = document.head.metadata.name;
  const base = `${tenant}-${clusterRole.toLowerCase().replace(/[^a-z0-9]+/g, '-')}`;
  const spec = { tenant, rules: toRules(parsed.rules) };
  const made = document.manifests as (Document['head'] & { spec: object })[];
  // "a:b" and "a-b" come to one name, and the holders of one must not get the other's rules.
  for (let number = 1; ; number += 1) {
    const name = number === 1 ? base : `${base}-${number}`;
    const taken = made.find(({ metadata }) => metadata.name === name);
    if (!taken) document.emit('TenantRole', { name }, spec);
    if (!taken || JSON.stringify(taken.spec) === JSON.stringify(spec)) return name;
  }
}

function matchedOwners(document: Document, input: Document[], { permissions }: Spec): z.infer<typeof owner>[] {
  return permissions.matchOwners.flatMap(({ matchLabels = {} }, index) => {
    const path = ['spec', 'permissions', 'matchOwners', index];
    // A selector that was only partly read would match too many.
    const partial = document.remarks.some((remark) => path.every((key, place) => remark.path[place] === key));
    const found = input.filter(
      ({ type, head }) =>
        !partial &&
        type === 'capsule.clastix.io/TenantOwner' &&
        Object.entries(matchLabels).every(([key, value]) => head.metadata.labels?.[key] === value),
    );
    if (found.length === 0) document.lose(path, 'gives no access, since no TenantOwner that it selects is given');
    return found.flatMap((one) => {
      one.used = true;
      const { data } = z.object({ spec: owner }).safeParse(one.value);
      if (!data)
        document.lose(path, `gives the TenantOwner "${one.head.metadata.name}" no access, since it is invalid`);
      return data?.spec ?? [];
    });
  });
}

/** Of a rule, only bindings that hold in every namespace have an equivalent. */
function ruleBindings(document: Document, { rules }: Spec): [Path, z.infer<typeof bindings>[number]][] {
  return rules.flatMap(({ permissions, ...rest }, index) => {
    const path = ['spec', 'rules', index];
    const { bindings: given, ...others } = z.looseObject({ bindings }).safeParse(permissions).data ?? { bindings: [] };
    if (rest.namespaceSelector ?? rest.audience ?? given.length === 0)
      return (document.lose(path, 'has no equivalent'), []);
    for (const field of Object.keys(rest)) document.lose([...path, field], 'has no equivalent');
    for (const field of Object.keys(others)) document.lose([...path, 'permissions', field], 'has no equivalent');
    return given.map((binding, place): [Path, typeof binding] => {
      const at = [...path, 'permissions', 'bindings', place];
      const raw = (permissions as { bindings: object[] }).bindings[place] ?? {};
      for (const field of Object.keys(raw).filter((key) => !(key in binding)))
        document.lose([...at, field], 'has no equivalent');
      return [at, binding];
    });
  });
}

export function accessOf(document: Document, input: Document[], spec: Spec): object[] {
  const owners = [...spec.owners, ...matchedOwners(document, input, spec)].flatMap(
    ({ clusterRoles = OWNERS_ROLES, ...one }, index) => {
      const path =
        index < spec.owners.length ? ['spec', 'owners', index, 'clusterRoles'] : ['spec', 'permissions', 'matchOwners'];
      const owns = OWNERS_ROLES.every((role) => clusterRoles.includes(role));
      const others = clusterRoles.filter((role) => !(owns && OWNERS_ROLES.includes(role)));
      if (!owns) document.lose(path, "an owner with other roles keeps those, but can't make or delete namespaces");
      else document.note(['spec'], OWNER_NOTE);
      return [...(owns ? ['owner'] : []), ...others.map((role) => roleFor(document, input, path, role))].map(
        (role) => ({ role, subjects: [one] }),
      );
    },
  );
  const extra = spec.additionalRoleBindings.map((binding, index): [Path, typeof binding] => [
    ['spec', 'additionalRoleBindings', index],
    binding,
  ]);
  const bound = [...extra, ...ruleBindings(document, spec)].map(([path, { clusterRoleName, subjects }]) => ({
    role: roleFor(document, input, path, clusterRoleName),
    subjects,
  }));
  return toAccess([...owners, ...bound]);
}
