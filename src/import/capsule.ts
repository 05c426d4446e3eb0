import { z } from 'zod';
import { LIMITS } from '../model/limits.js';
import { CLAIMS_PREFIX, Label } from '../model/names.js';
import { accessOf, bindings, owner } from './capsule-access.js';
import { allowList, limitItems, quotaItems, toAllowed, toLimits, toQuota } from './capsule-limits.js';
import {
  count,
  fields,
  flag,
  list,
  marks,
  maybe,
  metadata,
  nonEmpty,
  whole,
  type Document,
  type Path,
  type Translator,
} from './document.js';
import { adopting, labelled, OPEN } from './tenant.js';

const TENANT = 'capsule.clastix.io/tenant';
const PROTECTED = 'capsule.clastix.io/protected';
const PRIORITY_PATTERN = 'priorityclass.capsule.clastix.io/allowed-regex';

const common = { additionalRoleBindings: bindings, containerRegistries: allowList, storageClasses: allowList };

/** v1beta1 and v1beta2. */
const current = z.object({
  metadata,
  spec: fields({
    ...common,
    owners: list(owner),
    permissions: fields({ matchOwners: list(z.object({ matchLabels: whole })) }),
    rules: list(z.looseObject({})),
    namespaceOptions: fields({
      quota: count,
      additionalMetadata: marks,
      additionalMetadataList: list(z.object({ labels: whole, annotations: whole, namespaceSelector: whole })),
    }),
    resourceQuotas: fields({ scope: maybe(z.enum(['Tenant', 'Namespace'])), items: quotaItems }),
    limitRanges: fields({ items: limitItems }),
    networkPolicies: fields({ items: list(whole) }),
    priorityClasses: allowList,
    ingressOptions: fields({ allowedClasses: allowList, allowedHostnames: allowList }),
    serviceOptions: fields({ allowedServices: fields({ nodePort: flag, loadBalancer: flag, externalName: flag }) }),
    cordoned: flag,
    preventDeletion: flag,
    // A claimed namespace's name always has the tenant's as its prefix.
    forceTenantPrefix: flag,
  }),
});
type Spec = z.infer<typeof current>['spec'];

const first = z.object({
  metadata,
  spec: z.object({
    ...common,
    owner,
    namespaceQuota: count,
    namespacesMetadata: fields({ additionalLabels: whole, additionalAnnotations: whole }),
    resourceQuotas: quotaItems,
    limitRanges: limitItems,
    networkPolicies: list(whole),
    ingressClasses: allowList,
    ingressHostnames: allowList,
  }),
});

/** Capsule's annotations are settings, and would do nothing on a Tenant of ours. */
function loseAnnotations(document: Document, annotations: object = {}, understood: Iterable<string> = []): void {
  const known = [PROTECTED, ...understood];
  for (const key of Object.keys(annotations))
    if (key.includes('capsule.clastix.io/') && !known.includes(key))
      document.lose(['metadata', 'annotations', key], 'has no equivalent');
}

/** v1alpha1 in today's shape. Its later features were annotations. */
function readFirst(document: Document): z.infer<typeof current> {
  const { metadata, spec } = document.read(first);
  const { annotations = {} } = metadata;
  const asked = new Set<string>();
  const option = (name: string): string | undefined => (asked.add(name), annotations[name]);
  const names = (name: string): string[] =>
    option(name)
      ?.split(',')
      .map((item) => item.trim())
      .filter(Boolean) ?? [];
  const enabled = (name: string): boolean => option(`capsule.clastix.io/enable-${name}`) !== 'false';
  const more = Object.entries({ user: 'User', group: 'Group', serviceaccount: 'ServiceAccount' }).flatMap(
    ([key, kind]) => names(`owners.capsule.clastix.io/${key}`).map((name) => ({ kind, name })),
  );
  const modern = {
    ...spec,
    owners: [spec.owner, ...more],
    namespaceOptions: {
      quota: spec.namespaceQuota,
      additionalMetadata: {
        labels: spec.namespacesMetadata.additionalLabels,
        annotations: spec.namespacesMetadata.additionalAnnotations,
      },
    },
    resourceQuotas: { scope: option('capsule.clastix.io/resource-quota-scope'), items: spec.resourceQuotas },
    limitRanges: { items: spec.limitRanges },
    networkPolicies: { items: spec.networkPolicies },
    priorityClasses: { allowed: names('priorityclass.capsule.clastix.io/allowed') },
    ingressOptions: { allowedClasses: spec.ingressClasses, allowedHostnames: spec.ingressHostnames },
    serviceOptions: {
      allowedServices: {
        nodePort: enabled('node-ports'),
        externalName: enabled('external-name'),
        loadBalancer: enabled('loadbalancer-service'),
      },
    },
  };
  loseAnnotations(document, annotations, asked);
  const { data, error } = current.safeParse({ metadata, spec: modern });
  return (
    data ??
    document.refuse(['spec'], error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '))
  );
}

function namespacesOf(
  document: Document,
  input: Document[],
  name: string,
  { namespaceOptions }: Spec,
): ReturnType<typeof adopting> {
  const exported = z.object({ status: z.object({ namespaces: z.array(z.string()) }) }).safeParse(document.value).data;
  const general = namespaceOptions.additionalMetadataList.filter((entry, index) => {
    const plain = !entry.namespaceSelector && !JSON.stringify(entry).includes('{{');
    if (!plain)
      document.lose(
        ['spec', 'namespaceOptions', 'additionalMetadataList', index],
        'has a selector or a template, which have no equivalent',
      );
    return plain;
  });
  const merged = (field: 'labels' | 'annotations'): Record<string, string> =>
    Object.assign({}, namespaceOptions.additionalMetadata[field], ...general.map((entry) => entry[field])) as Record<
      string,
      string
    >;
  const names = [...(exported?.status.namespaces ?? []), ...labelled(input, TENANT, name)];
  const marked = { labels: merged('labels'), annotations: merged('annotations') };
  if (names.length > 0)
    return adopting(
      document,
      input,
      ['status', 'namespaces'],
      names.map((one) => ({ name: one, ...marked })),
    );
  document.note(
    [],
    'no namespace of it is known, so it gets a new one; import an export with its status, or use --from-cluster',
  );
  const { namespaces, podSecurity } = adopting(document, [], [], [{ name: `${name}-default`, ...marked }]);
  return { namespaces: namespaces?.map((entry) => ({ ...entry, adopt: undefined })), podSecurity };
}

/** A policy that selects the tenant by Capsule's label would miss the namespaces that are made from now on. */
function toPolicy(spec: object | undefined, name: string): unknown {
  const relabel = (key: string, value: unknown): unknown => {
    const { matchLabels: { [TENANT]: tenant, ...others } = {} } = (
      key === 'namespaceSelector' && value ? value : {}
    ) as { matchLabels?: Record<string, string> };
    return tenant === name ? { ...(value as object), matchLabels: { ...others, [Label.tenant]: name } } : value;
  };
  return JSON.parse(JSON.stringify(spec ?? {}, relabel));
}

function allowedOf(document: Document, spec: Spec, old: boolean, annotations: object = {}): object | undefined {
  const ingress = (field: string, before: string): Path => (old ? ['spec', before] : ['spec', 'ingressOptions', field]);
  const { nodePort, loadBalancer, externalName } = spec.serviceOptions.allowedServices;
  const types = Object.entries({
    ClusterIP: true,
    NodePort: nodePort,
    LoadBalancer: loadBalancer,
    ExternalName: externalName,
  });
  const open = types.filter(([, allowed]) => allowed !== false).map(([type]) => type);
  // v1alpha1's pattern is an annotation, and is reported as one.
  const onlyPattern = old && PRIORITY_PATTERN in annotations ? [] : undefined;
  return nonEmpty({
    registries: toAllowed(document, ['spec', 'containerRegistries'], spec.containerRegistries),
    storageClasses: toAllowed(document, ['spec', 'storageClasses'], spec.storageClasses),
    priorityClasses: toAllowed(document, ['spec', 'priorityClasses'], spec.priorityClasses) ?? onlyPattern,
    ingressClasses: toAllowed(
      document,
      ingress('allowedClasses', 'ingressClasses'),
      spec.ingressOptions.allowedClasses,
    ),
    ingressHosts: toAllowed(
      document,
      ingress('allowedHostnames', 'ingressHostnames'),
      spec.ingressOptions.allowedHostnames,
    ),
    serviceTypes: open.length < types.length ? open : undefined,
  });
}

export const capsuleTenant: Translator = (document, input) => {
  const old = document.head.apiVersion.endsWith('/v1alpha1');
  const { metadata, spec } = old ? readFirst(document) : document.read(current);
  const { name, labels, annotations } = metadata;
  if (!old) loseAnnotations(document, annotations);
  const items = (field: string): Path => ['spec', field, ...(old ? [] : ['items'])];
  const homes = namespacesOf(document, input, name, spec);
  const held = homes.namespaces?.length ?? 1;
  const { quota: cap = LIMITS.namespaces } = spec.namespaceOptions;
  const each = spec.resourceQuotas.scope === 'Namespace' && spec.resourceQuotas.items.length > 0;
  if (each)
    document.lose(
      ['spec', 'resourceQuotas', 'scope'],
      `a quota is the whole tenant's here: it is what its ${held} namespaces have together`,
    );
  const claims = name.length + CLAIMS_PREFIX.length <= 63;
  if (!claims) document.lose(['metadata', 'name'], 'is too long for its owners to make namespaces');
  if (claims && homes.namespaces?.some((entry) => entry.labels ?? entry.annotations))
    document.note([], "namespaces that its owners make from now on don't get its additional metadata");
  const policies = spec.networkPolicies.items.map((policy, index) => ({
    name: `capsule-${index}`,
    spec: toPolicy(policy, name),
  }));
  document.emit('Tenant', metadata, {
    ...homes,
    access: accessOf(document, input, spec),
    quota: toQuota(document, items('resourceQuotas'), spec.resourceQuotas.items, each ? held : 1),
    limits: toLimits(document, items('limitRanges'), spec.limitRanges.items),
    network: { ...OPEN, policies: nonEmpty(policies) },
    allowed: allowedOf(document, spec, old, annotations),
    suspended: spec.cordoned === true || labels?.['capsule.clastix.io/cordon'] === 'enabled' || undefined,
    deletion: spec.preventDeletion || annotations?.[PROTECTED] !== undefined ? { protected: true } : undefined,
    selfService: claims ? { maxNamespaces: Math.max(0, Math.min(cap, LIMITS.namespaces) - held) } : undefined,
  });
};
