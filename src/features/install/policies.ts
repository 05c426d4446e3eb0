import { admissionRules } from '../../kinds/crds.js';
import { CONFIG_KINDS, type OwnKind } from '../../kinds/index.js';
import { annotation, EXEMPTION, kept, on, policy, same, type Check } from '../../platform/kube/admission-policy.js';
import { pluralOfKind } from '../../platform/kube/kinds.js';
import type { KubeObject } from '../../platform/kube/objects.js';
import type { Validation } from '../../platform/schema/crds.js';
import { Annotation, CLAIMS_PREFIX, FINALIZER, GROUP } from '../../tenant/names.js';
import { approvalPolicies, claimApprovalPolicy, honestRequester } from '../approvals/policies.js';
import { classAuthority, classKeptWhileDeleted, classUnused, lockPolicy, specField } from '../classes/policies.js';
import { controlPlaneChecks, sameDriver } from '../control-plane/policies.js';
import { VERDICTS } from '../deletion/state.js';
import { hookCyclePolicy } from '../hooks/policies.js';
import { authorityPolicies, claimAuthority } from './authority.js';

function ownPolicy(
  name: string,
  kind: OwnKind,
  operations: string[],
  spec: Omit<Parameters<typeof policy>[1], 'matchConstraints'>,
): KubeObject[] {
  return policy(name, {
    matchConstraints: { resourceRules: [on(operations, GROUP, pluralOfKind(kind))] },
    ...spec,
  });
}

/** Only a changed spec is checked, so that a stricter rule can never keep a finalizer from being released. */
function specPolicy(kind: OwnKind): KubeObject[] {
  return ownPolicy(`${kind.toLowerCase()}-spec`, kind, ['CREATE', 'UPDATE'], {
    matchConditions: [
      {
        name: 'spec-changed',
        expression: 'oldObject == null || object.metadata.generation != oldObject.metadata.generation',
      },
    ],
    validations: admissionRules(kind),
  });
}

const honestActor = {
  expression: `${annotation('object', Annotation.actor)} in ['', request.userInfo.username] || (oldObject != null && ${kept(Annotation.actor)} && ${kept(Annotation.request)})`,
  message: `${Annotation.actor} must be your own user name; remove it and ${Annotation.request} from the manifest`,
  reason: 'Forbidden',
};

const notProtected: Validation = {
  expression: `!${specField('oldObject', 'deletion.protected')}.orValue(false)`,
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

const verdict = annotation('object', Annotation.deletion);
const verdictKept = `${verdict} == '' || (oldObject != null && ${kept(Annotation.deletion)})`;

/** `final` holds once the deletion can't be undone. */
function timelyVerdict(what: string, final: string): Validation[] {
  return [
    {
      expression: `${verdictKept} || (oldObject != null && has(oldObject.metadata.deletionTimestamp) && ${verdict} in ${JSON.stringify(VERDICTS)})`,
      message: `${Annotation.deletion} is for a ${what} that is being deleted, and is one of: ${VERDICTS.join(', ')}`,
    },
    {
      expression: `${verdictKept} || ${verdict} != 'restore' || oldObject == null || !(${final})`,
      message: `it is too late to restore this ${what}: its deletion is final`,
    },
  ];
}

const claimPrefix = `request.namespace.substring(${CLAIMS_PREFIX.length}) + '-'`;
const inHome = `request.namespace.startsWith('${CLAIMS_PREFIX}')`;

const wellPlaced: Check[] = [
  {
    expression: `oldObject != null || ${inHome}`,
    message: `a tenant's claims belong in the namespace ${CLAIMS_PREFIX}TENANT`,
  },
  {
    expression: `oldObject != null || !${inHome} || object.metadata.name.startsWith(${claimPrefix})`,
    message: "a claim's name is that of the namespace, and must begin with the tenant's name and a dash",
    messageExpression: `'the name of a claim is that of its namespace, and must begin with "' + ${claimPrefix} + '"'`,
  },
];

const holds = (of: string): string => `'${FINALIZER}' in ${of}.metadata.?finalizers.orValue([])`;

const finalizerKept: Check = {
  expression: `oldObject == null || !(${holds('oldObject')}) || ${holds('object')} || variables.exempt`,
  message: `the finalizer ${FINALIZER} is released once the namespace is gone`,
  reason: 'Forbidden',
};

const claimNotProtected: Check = {
  expression: `${annotation('namespaceObject', Annotation.protected)} == '' || has(namespaceObject.metadata.deletionTimestamp) || !(${holds('oldObject')})`,
  message: 'the tenant is protected, and so are the namespaces that it has claimed',
};

/** An older manifest that GitOps applies during a grace period must not cut it short. */
const deletionSettled: Check = {
  expression: `oldObject == null || !has(oldObject.metadata.deletionTimestamp) || (${same('.?deletion.?gracePeriod')} && ${same('.?namespaces')} && (${specField('oldObject', 'deletion.policy')}.orValue('') != 'Retain' || ${same('.?deletion.?policy')}))`,
  message:
    'this tenant has been deleted, so its namespaces, its grace period and Retain are settled; restore it, or delete it now, without its grace period',
};

export function claimPolicies(): KubeObject[] {
  return [
    ...ownPolicy('claim-deletion', 'NamespaceClaim', ['DELETE'], {
      validations: [
        {
          ...notOrphaning,
          message: 'orphaning would not keep its namespace; an administrator can keep it by listing it in the Tenant',
        },
        claimNotProtected,
      ],
    }),
    ...claimAuthority(),
    ...claimApprovalPolicy(),
    ...ownPolicy('claims', 'NamespaceClaim', ['CREATE', 'UPDATE'], {
      variables: EXEMPTION,
      validations: [
        honestActor,
        honestRequester,
        ...wellPlaced,
        finalizerKept,
        ...timelyVerdict('claim', "oldObject.?status.?phase.orValue('') == 'Deleting'"),
      ],
    }),
  ];
}

/** Policies run inside the API server and match only our own kinds, so they hold, and harm nothing, while Tenantry is down. */
export function admissionPolicies(): KubeObject[] {
  // A kind without a policy of its own below gets one as soon as it has a rule that its CRD can't hold.
  const others = CONFIG_KINDS.map(({ name }) => name).filter(
    (kind) => !['Cluster', 'TenantRole', 'DataStore'].includes(kind) && admissionRules(kind).length > 0,
  );
  return [
    ...specPolicy('Tenant'),
    ...specPolicy('Cluster'),
    ...ownPolicy('tenant-protection', 'Tenant', ['DELETE'], {
      validations: [notProtected, notOrphaning, finalizerInPlace],
    }),
    ...ownPolicy('role-spec', 'TenantRole', ['CREATE', 'UPDATE'], { validations: admissionRules('TenantRole') }),
    ...ownPolicy('datastore-spec', 'DataStore', ['CREATE', 'UPDATE'], {
      validations: [sameDriver, ...admissionRules('DataStore')],
    }),
    ...others.flatMap(specPolicy),
    ...ownPolicy('class-authority', 'TenantClass', ['CREATE', 'UPDATE'], {
      validations: [honestActor, clearPause, ...classAuthority],
    }),
    ...ownPolicy('class-deletion', 'TenantClass', ['DELETE'], { validations: [classUnused] }),
    ...lockPolicy(),
    ...approvalPolicies(),
    ...hookCyclePolicy(),
    ...authorityPolicies(),
    ...ownPolicy('tenant-actor', 'Tenant', ['CREATE', 'UPDATE'], {
      validations: [
        honestActor,
        honestRequester,
        rotationKept,
        clearPause,
        deletionSettled,
        classKeptWhileDeleted,
        ...controlPlaneChecks,
        ...timelyVerdict('tenant', 'oldObject.?status.?deletion.?final.orValue(false)'),
      ],
    }),
  ];
}
