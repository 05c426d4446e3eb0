import { GROUP, INSTALLATION_LABEL } from '../names.js';
import type { KubeObject } from './objects.js';

const API_VERSION = 'admissionregistration.k8s.io/v1';

export interface Check {
  expression: string;
  message: string;
  messageExpression?: string;
  reason?: string;
}

interface PolicySpec {
  /** Default: Fail. */
  failurePolicy?: 'Ignore';
  paramKind?: { apiVersion: string; kind: string };
  matchConstraints: { resourceRules: object[]; namespaceSelector?: object; objectSelector?: object };
  matchConditions?: { name: string; expression: string }[];
  variables?: Record<string, string>;
  validations: Check[];
}

/** A ValidatingAdmissionPolicy and its binding. */
export function policy(
  name: string,
  { variables, ...spec }: PolicySpec,
  binding: { paramRef?: object } = {},
): (KubeObject & { spec: object })[] {
  const metadata = { name: `${name}.${GROUP}`, labels: { [INSTALLATION_LABEL]: 'true' } };
  const listed = variables && Object.entries(variables).map(([name, expression]) => ({ name, expression }));
  return [
    {
      apiVersion: API_VERSION,
      kind: 'ValidatingAdmissionPolicy',
      metadata,
      spec: { failurePolicy: 'Fail', ...spec, variables: listed },
    },
    {
      apiVersion: API_VERSION,
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata,
      spec: { policyName: metadata.name, validationActions: ['Deny'], ...binding },
    },
  ];
}

export function on(operations: string[], group: string, ...resources: string[]): object {
  return { apiGroups: [group], apiVersions: ['*'], resources, operations };
}

export const labelled = (...keys: string[]): object => ({
  matchExpressions: keys.map((key) => ({ key, operator: 'Exists' })),
});
export const annotation = (of: string, key: string): string => `${of}.metadata.?annotations[?'${key}'].orValue('')`;

/** Whether an update leaves this annotation as it was. */
export const kept = (key: string): string => `${annotation('object', key)} == ${annotation('oldObject', key)}`;

/** The same for a part of the spec. */
export const same = (path: string): string => `object.?spec${path} == oldObject.?spec${path}`;

/** Whether a text such as `User NAME` or `Group NAME` stands for whoever makes the request. */
export const isCaller = (text: string): string =>
  `(${text} == 'User ' + request.userInfo.username || (${text}.startsWith('Group ') && ${text}.substring(6) in request.userInfo.?groups.orValue([])))`;

/** As `toSeconds`. */
export const seconds = (duration: string): string =>
  `string(${duration}).findAll('[0-9]+[smhd]').map(p, int(p.find('[0-9]+')) * {'s': 1, 'm': 60, 'h': 3600, 'd': 86400}[p.find('[smhd]')]).sum()`;

const mayEverywhere = (verbs: string): string =>
  `authorizer.group(request.resource.group).resource(request.resource.resource).subresource(request.?subResource.orValue('')).name(request.?name.orValue('')).check(${verbs}[request.operation]).allowed()`;

/**
 * `variables.exempt`: whether the caller could do this in any namespace. Administrators, Kubernetes' controllers,
 * operators and our worker can. A member can't, since nothing that is made inside a namespace grants it.
 */
export const EXEMPTION = {
  mayEverywhere: mayEverywhere("{'CREATE': 'create', 'UPDATE': 'update', 'DELETE': 'delete', 'CONNECT': 'create'}"),
  mayOtherwise: `request.operation in ['UPDATE', 'CONNECT'] && ${mayEverywhere("{'UPDATE': 'patch', 'CONNECT': 'get'}")}`,
  exempt: "'system:nodes' in request.userInfo.?groups.orValue([]) || variables.mayEverywhere || variables.mayOtherwise",
};
