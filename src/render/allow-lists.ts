import { allowedAnnotation, type AllowLists } from '../model/allowed.js';
import { Label } from '../model/names.js';
import type { KubeObject } from '../model/objects.js';
import { annotation, labelled, on, policy, type Check } from './policy.js';

interface List {
  name: keyof AllowLists;
  noun: string;
  /** The values that an object uses, as a CEL list. */
  values: (object: string) => string;
  /** Whether the value `v` is covered by the entry `e`. */
  covered?: string;
}

const optional = (value: string): string => `(${value}.hasValue() ? [string(${value}.value())] : [])`;

/** Both the field and the older annotation count, and an object with neither has the class "(none)". */
function classOf(field: string, key: string): List['values'] {
  return (o) =>
    `[${optional(`${o}.spec.?${field}`)} + ${optional(`${o}.metadata.?annotations[?'${key}']`)}].map(l, size(l) == 0 ? ['(none)'] : l)[0]`;
}

/** As a container runtime reads a name: `nginx` is docker.io/library/nginx. */
const FULL_IMAGE =
  "(!v.contains('/') ? 'docker.io/library/' + v : v.matches('^(localhost|[^/]*[.:A-Z][^/]*)/') ? (v.matches('^docker[.]io/[^/]*$') ? 'docker.io/library/' + v.substring(10) : v) : 'docker.io/' + v)";

const registries: List = {
  name: 'registries',
  noun: 'image',
  values: (o) =>
    [
      ...['containers', 'initContainers', 'ephemeralContainers'].map(
        (field) => `${o}.spec.?${field}.orValue([]).map(c, string(c.?image.orValue('')))`,
      ),
      `${o}.spec.?volumes.orValue([]).filter(c, has(c.image)).map(c, string(c.image.?reference.orValue('')))`,
    ].join(' + '),
  covered: `[${FULL_IMAGE}].exists(i, i.startsWith(e + '/') || (e.contains('/') && (i == e || i.startsWith(e + ':') || i.startsWith(e + '@'))))`,
};

const priorityClasses: List = {
  name: 'priorityClasses',
  noun: 'priority class',
  values: (o) => optional(`${o}.spec.?priorityClassName`),
};
const storageClasses: List = {
  name: 'storageClasses',
  noun: 'storage class',
  values: classOf('storageClassName', 'volume.beta.kubernetes.io/storage-class'),
};
const ingressClasses: List = {
  name: 'ingressClasses',
  noun: 'ingress class',
  values: classOf('ingressClassName', 'kubernetes.io/ingress.class'),
};
const serviceTypes: List = { name: 'serviceTypes', noun: 'service type', values: (o) => optional(`${o}.spec.?type`) };

const ingressHosts: List = {
  name: 'ingressHosts',
  noun: 'host',
  // A rule with no host, or a default backend, can take the traffic of every host.
  values: (o) =>
    `${o}.spec.?rules.orValue([]).map(r, string(r.?host.orValue('(any)'))) + (has(${o}.spec.defaultBackend) ? ['(any)'] : []) + ${o}.spec.?tls.orValue([]).map(t, t.?hosts.orValue([]).map(h, string(h)).join(',')).join(',').split(',').filter(h, h != '')`,
  covered: "v == e || (e.startsWith('*.') && v.endsWith(e.substring(1)))",
};

/** Only what a request adds is checked, so an object from before the list can still be changed and deleted. */
function refusedValues({ name, values, covered = 'v == e' }: List): Record<string, string> {
  const key = allowedAnnotation(name);
  return {
    [`${name}Allowed`]: `${annotation('namespaceObject', key)}.split(',').filter(e, e != '')`,
    [`${name}Before`]: `oldObject == null ? [] : ${values('oldObject')}`,
    [name]: `!namespaceObject.metadata.?annotations[?'${key}'].hasValue() ? [] : (${values('object')}).filter(v, !(v in variables.${name}Before) && !variables.${name}Allowed.exists(e, ${covered}))`,
  };
}

function check({ name, noun }: List): Check {
  const allowed = `variables.${name}Allowed`;
  return {
    expression: `size(variables.${name}) == 0`,
    message: `this ${noun} is not allowed; the namespace's annotation ${allowedAnnotation(name)} lists what is`,
    messageExpression: `'the ${noun} "' + string(variables.${name}[0]) + '" is not allowed in this tenant; allowed ${name}: ' + (size(${allowed}) == 0 ? 'none' : ${allowed}.join(', '))`,
    reason: 'Forbidden',
  };
}

function allowList(name: string, group: string, resources: string[], lists: List[]): KubeObject[] {
  return policy(`allowed-${name}`, {
    matchConstraints: {
      namespaceSelector: labelled(Label.tenant, Label.allowLists),
      resourceRules: [on(['CREATE', 'UPDATE'], group, ...resources)],
    },
    variables: Object.fromEntries(lists.flatMap((list) => Object.entries(refusedValues(list)))),
    validations: lists.map(check),
  });
}

/** These exempt nobody, since controllers create most pods and volume claims. */
export function allowListPolicies(): KubeObject[] {
  return [
    ...allowList('pods', '', ['pods', 'pods/ephemeralcontainers'], [registries, priorityClasses]),
    ...allowList('volumes', '', ['persistentvolumeclaims'], [storageClasses]),
    ...allowList('services', '', ['services'], [serviceTypes]),
    ...allowList('ingresses', 'networking.k8s.io', ['ingresses'], [ingressClasses, ingressHosts]),
  ];
}
