import { z } from 'zod';
import { isBuiltIn, LOCAL_CLUSTER } from '../model/names.js';
import {
  fields,
  flag,
  list,
  marks,
  maybe,
  metadata,
  named,
  subject,
  text,
  whole,
  type Document,
  type Subject,
  type Translator,
} from './document.js';
import { adopting, labelled, rules, toAccess, toRules } from './tenant.js';

const WORKSPACE = 'kubesphere.io/workspace';
const REGO = 'iam.kubesphere.io/rego-override';

export const KubeSphere = {
  workspace: 'tenant.kubesphere.io/Workspace',
  template: 'tenant.kubesphere.io/WorkspaceTemplate',
  role: 'iam.kubesphere.io/WorkspaceRole',
  base: 'iam.kubesphere.io/RoleBase',
  binding: 'iam.kubesphere.io/WorkspaceRoleBinding',
} as const;

const settings = fields({ manager: text, networkIsolation: flag });
const workspaceSchema = z.object({ metadata, spec: settings });
const templateSchema = z.object({
  metadata,
  spec: fields({
    template: fields({ metadata: marks, spec: settings }),
    placement: fields({ clusters: maybe(z.array(z.object({ name: z.string() }))), clusterSelector: whole }),
  }),
});
const roleSchema = z.object({ metadata, rules });
const baseSchema = z.object({
  metadata,
  role: roleSchema.extend({ apiVersion: text, kind: z.literal('WorkspaceRole') }),
});
const bindingSchema = z.object({
  metadata,
  subjects: list(subject),
  roleRef: z.object({ apiGroup: text, kind: z.literal('WorkspaceRole'), name: z.string() }),
});

const workspaceOf = ({ head }: Document): string | undefined => head.metadata.labels?.[WORKSPACE];
const isWorkspace = ({ type }: Document): boolean => type === KubeSphere.workspace || type === KubeSphere.template;
const workspacesIn = (input: Document[]): string[] => [
  ...new Set(input.filter(isWorkspace).flatMap(({ head }) => head.metadata.name ?? [])),
];
const roleName = (name: string): string => (isBuiltIn(name) ? `kubesphere-${name}` : name);

/** What a binding in this workspace gets. A built-in role that isn't given becomes ours of that name, which is narrower. */
function resolveRole(input: Document[], workspace: string, name: string): string | undefined {
  const given = named(input, KubeSphere.role, name);
  if (given) return (workspaceOf(given) ?? workspace) === workspace ? roleName(name) : undefined;
  const bases = input.flatMap(
    ({ type, value }) => (type === KubeSphere.base && baseSchema.safeParse(value).data) || [],
  );
  if (bases.some(({ role }) => `${workspace}-${role.metadata.name}` === name)) return name;
  return name === `${workspace}-admin` ? 'admin' : name === `${workspace}-viewer` ? 'view' : undefined;
}

function emitWorkspace(
  document: Document,
  input: Document[],
  own: z.infer<typeof metadata>,
  { manager, networkIsolation = false }: z.infer<typeof settings>,
  placement?: { clusters?: string[]; selector?: object },
): void {
  const { name } = own;
  const managers: Subject[] = manager ? [{ kind: 'User', name: manager }] : [];
  const bindings = input.flatMap(
    (one) =>
      (one.type === KubeSphere.binding && workspaceOf(one) === name && bindingSchema.safeParse(one.value).data) || [],
  );
  if (networkIsolation)
    document.note(
      [],
      'isolation lets in only its own namespaces and those that the Cluster lists under network.allowFrom',
    );
  const namespaces = labelled(input, WORKSPACE, name).map((namespace) => ({ name: namespace }));
  if (namespaces.length > 0 && (placement?.selector ?? placement?.clusters?.some((one) => one !== LOCAL_CLUSTER)))
    document.lose(
      ['spec', 'placement'],
      "a tenant has the same namespaces on each of its clusters, and adopts any of those names there: check that none is another workspace's",
    );
  document.emit('Tenant', own, {
    ...adopting(document, input, [], namespaces),
    access: toAccess([
      { role: resolveRole(input, name, `${name}-admin`), subjects: managers },
      ...bindings.map(({ roleRef, subjects }) => ({ role: resolveRole(input, name, roleRef.name), subjects })),
    ]),
    network: { isolation: networkIsolation, membersMayOpen: true },
    placement,
  });
}

export const workspace: Translator = (document, input) => {
  const { metadata, spec } = document.read(workspaceSchema);
  if (named(input, KubeSphere.template, metadata.name))
    document.note([], 'is made from the WorkspaceTemplate of its name, which counts');
  else emitWorkspace(document, input, metadata, spec);
};

export const workspaceTemplate: Translator = (document, input) => {
  const { metadata, spec } = document.read(templateSchema);
  const {
    template,
    placement: { clusters, clusterSelector },
  } = spec;
  const own = {
    ...metadata,
    labels: { ...metadata.labels, ...template.metadata.labels },
    annotations: { ...metadata.annotations, ...template.metadata.annotations },
  };
  const names = clusters?.map(({ name }) => (name === 'host' ? LOCAL_CLUSTER : name));
  if (names?.length === 0)
    document.lose(['spec', 'placement', 'clusters'], `is empty, and a tenant is always placed: on ${LOCAL_CLUSTER}`);
  emitWorkspace(
    document,
    input,
    own,
    template.spec,
    names ? (names.length > 0 ? { clusters: names } : undefined) : clusterSelector && { selector: clusterSelector },
  );
};

function emitRole(
  document: Document,
  at: string[],
  { metadata, rules }: z.infer<typeof roleSchema>,
  name: string,
  tenant?: string,
): void {
  const { [REGO]: rego, ...annotations } = metadata.annotations ?? {};
  if (rego)
    document.lose([...at, 'metadata', 'annotations', REGO], 'is a Rego policy, which only KubeSphere evaluates');
  if (
    rules.some(
      ({ apiGroups, resources }) =>
        apiGroups.some((group) => group.endsWith('.kubesphere.io')) || resources.includes('workspaces'),
    )
  )
    document.note([...at, 'rules'], 'some name resources that only KubeSphere serves, and so grant nothing here');
  document.emit(
    'TenantRole',
    { name: roleName(name), labels: metadata.labels, annotations },
    { tenant, rules: toRules(rules) },
  );
}

export const workspaceRole: Translator = (document) => {
  const role = document.read(roleSchema);
  emitRole(document, [], role, role.metadata.name, workspaceOf(document));
};

/** KubeSphere makes WORKSPACE-ROLE from it in each workspace. With no workspace given, it becomes a role for any tenant. */
export const roleBase: Translator = (document, input) => {
  const { metadata, role } = document.read(baseSchema);
  const workspaces = workspacesIn(input);
  if (workspaces.length === 0) emitRole(document, ['role'], role, metadata.name);
  for (const tenant of workspaces) {
    const name = `${tenant}-${role.metadata.name}`;
    if (!named(input, KubeSphere.role, name)) emitRole(document, ['role'], role, name, tenant);
  }
};

/** Its workspace takes it in. What is left to do is to say when that can't. */
export const workspaceRoleBinding: Translator = (document, input) => {
  const { roleRef } = document.read(bindingSchema);
  const name = workspaceOf(document);
  if (!name || !workspacesIn(input).includes(name))
    return document.lose(
      ['subjects'],
      name
        ? `get no access, since the Workspace "${name}" isn't given`
        : `get no access without the label ${WORKSPACE}`,
    );
  const role = resolveRole(input, name, roleRef.name);
  if (!role)
    document.lose(['roleRef', 'name'], "gives no access, since that role isn't given, or is another workspace's");
  else if (isBuiltIn(role)) document.note(['roleRef', 'name'], `isn't given, so it becomes the built-in role ${role}`);
};
