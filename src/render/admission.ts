import { admissionRules, type OwnKind, type Validation } from '../model/crds.js';
import { Annotation, FINALIZER, GROUP, Label } from '../model/names.js';
import type { KubeObject } from '../model/objects.js';

const API_VERSION = 'admissionregistration.k8s.io/v1';

function policy(name: string, kind: OwnKind, operations: string[], spec: object): (KubeObject & { spec: object })[] {
  const metadata = { name: `${name}.${GROUP}`, labels: { [Label.installation]: 'true' } };
  const resourceRules = [{ apiGroups: [GROUP], apiVersions: ['*'], resources: [`${kind.toLowerCase()}s`], operations }];
  return [
    {
      apiVersion: API_VERSION,
      kind: 'ValidatingAdmissionPolicy',
      metadata,
      spec: { failurePolicy: 'Fail', matchConstraints: { resourceRules }, ...spec },
    },
    {
      apiVersion: API_VERSION,
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata,
      spec: { policyName: metadata.name, validationActions: ['Deny'] },
    },
  ];
}

/** Only a changed spec is checked, so that a stricter rule can never keep a finalizer from being released. */
function specPolicy(kind: OwnKind): KubeObject[] {
  return policy(`${kind.toLowerCase()}-spec`, kind, ['CREATE', 'UPDATE'], {
    matchConditions: [
      {
        name: 'spec-changed',
        expression: 'oldObject == null || object.metadata.generation != oldObject.metadata.generation',
      },
    ],
    validations: admissionRules(kind),
  });
}

const annotation = (of: string, key: string): string => `${of}.metadata.?annotations[?'${key}'].orValue('')`;
const kept = (key: string): string => `${annotation('object', key)} == ${annotation('oldObject', key)}`;

const honestActor = {
  expression: `${annotation('object', Annotation.actor)} in ['', request.userInfo.username] || (oldObject != null && ${kept(Annotation.actor)} && ${kept(Annotation.request)})`,
  message: `${Annotation.actor} must be your own user name; remove it and ${Annotation.request} from the manifest`,
  reason: 'Forbidden',
};

const notProtected: Validation = {
  expression: '!oldObject.?spec.?deletion.?protected.orValue(false)',
  message: 'this tenant is protected; set spec.deletion.protected to false first',
};

const notOrphaning: Validation = {
  expression:
    "request.?options.?propagationPolicy.orValue('') != 'Orphan' && !request.?options.?orphanDependents.orValue(false)",
  message: 'orphaning would not keep its namespaces; set spec.deletion.policy to Retain, then delete it as usual',
};

const finalizerInPlace: Validation = {
  expression: `!oldObject.?status.?phase.hasValue() || has(oldObject.metadata.deletionTimestamp) || '${FINALIZER}' in oldObject.metadata.?finalizers.orValue([])`,
  message:
    'its finalizer is missing, so its access would outlive it; use "tenantry delete", or wait for a worker to put the finalizer back',
};

const rotationPending = (of: string): string =>
  `!(${annotation(of, Annotation.rotate)} in ['', string(oldObject.?status.?observedRotation.orValue(''))])`;

const rotationKept: Validation = {
  expression: `oldObject == null || has(oldObject.metadata.deletionTimestamp) || !(${rotationPending('oldObject')}) || ${rotationPending('object')}`,
  message: `this would take back a rotation that is still to be done; keep the annotation ${Annotation.rotate} as it is, or wait`,
};

const clearPause: Validation = {
  expression: `${annotation('object', Annotation.paused)} in ['', 'true', 'false']`,
  message: `${Annotation.paused} must be "true" or "false"`,
};

/** Policies run inside the API server and match only our own kinds, so they hold, and harm nothing, while Tenantry is down. */
export function admissionPolicies(): KubeObject[] {
  return [
    ...specPolicy('Tenant'),
    ...specPolicy('Cluster'),
    ...policy('tenant-protection', 'Tenant', ['DELETE'], {
      validations: [notProtected, notOrphaning, finalizerInPlace],
    }),
    ...policy('tenant-actor', 'Tenant', ['CREATE', 'UPDATE'], { validations: [honestActor, rotationKept, clearPause] }),
  ];
}
