import { API_VERSION } from '../names.js';
import { RBAC_VERSION } from '../rbac/types.js';

/** As Kubernetes spells them: `clusters`, `classes`, `policies`. */
export const pluralOfKind = (kind: string): string =>
  `${kind
    .toLowerCase()
    .replace(/s$/, 'se')
    .replace(/(?<=[^aeiou])y$/, 'ie')}s`;

export interface Resource {
  apiVersion: string;
  kind: string;
  plural: string;
}

const ADMISSION = 'admissionregistration.k8s.io/v1';

const KINDS = {
  Namespace: ['v1', 'namespaces'],
  ConfigMap: ['v1', 'configmaps'],
  Secret: ['v1', 'secrets'],
  ServiceAccount: ['v1', 'serviceaccounts'],
  Event: ['v1', 'events'],
  LimitRange: ['v1', 'limitranges'],
  ResourceQuota: ['v1', 'resourcequotas'],
  NetworkPolicy: ['networking.k8s.io/v1', 'networkpolicies'],
  Service: ['v1', 'services'],
  Endpoints: ['v1', 'endpoints'],
  EndpointSlice: ['discovery.k8s.io/v1', 'endpointslices'],
  PersistentVolume: ['v1', 'persistentvolumes'],
  Node: ['v1', 'nodes'],
  Lease: ['coordination.k8s.io/v1', 'leases'],
  Pod: ['v1', 'pods'],
  Deployment: ['apps/v1', 'deployments'],
  DaemonSet: ['apps/v1', 'daemonsets'],
  PodDisruptionBudget: ['policy/v1', 'poddisruptionbudgets'],
  Ingress: ['networking.k8s.io/v1', 'ingresses'],
  TLSRoute: ['gateway.networking.k8s.io/v1', 'tlsroutes'],
  TenantControlPlane: ['kamaji.clastix.io/v1alpha1', 'tenantcontrolplanes'],
  Role: [RBAC_VERSION, 'roles'],
  RoleBinding: [RBAC_VERSION, 'rolebindings'],
  ClusterRole: [RBAC_VERSION, 'clusterroles'],
  ClusterRoleBinding: [RBAC_VERSION, 'clusterrolebindings'],
  CertificateSigningRequest: ['certificates.k8s.io/v1', 'certificatesigningrequests'],
  CustomResourceDefinition: ['apiextensions.k8s.io/v1', 'customresourcedefinitions'],
  ValidatingWebhookConfiguration: [ADMISSION, 'validatingwebhookconfigurations'],
  ValidatingAdmissionPolicy: [ADMISSION, 'validatingadmissionpolicies'],
  ValidatingAdmissionPolicyBinding: [ADMISSION, 'validatingadmissionpolicybindings'],
} as const;

/** The list of our own kinds adds their names here, as the type of `name`. */
export interface CustomKinds {
  apiVersion: typeof API_VERSION;
}

export type Kind = keyof typeof KINDS | (CustomKinds extends { name: infer Name extends string } ? Name : never);

/** A name that isn't listed above is taken for a kind of our own group. */
export function resourceOf(kind: string | Resource): Resource {
  if (typeof kind !== 'string') return kind;
  if (!Object.hasOwn(KINDS, kind)) return { apiVersion: API_VERSION, kind, plural: pluralOfKind(kind) };
  const [apiVersion, plural] = KINDS[kind as keyof typeof KINDS];
  return { apiVersion, kind, plural };
}

/** Refuses a kind of another group, whose requests would go to a path of ours and find nothing. */
export function kindOf({ apiVersion, kind }: { apiVersion: string; kind: string }): string {
  if (apiVersion === API_VERSION || Object.hasOwn(KINDS, kind)) return kind;
  throw new TypeError(`The kind ${kind} needs its resource from discovery`);
}

export function pathOf(kind: string | Resource, namespace?: string, name?: string): string {
  const { apiVersion, plural } = resourceOf(kind);
  // Dots survive encoding, and a URL would resolve them to another path.
  if (name === '' || name === '.' || name === '..') throw new TypeError(`"${name}" is not a name`);
  const scope = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  return `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}${scope}/${plural}${name ? `/${encodeURIComponent(name)}` : ''}`;
}
