import { annotation, isCaller, kept, on, policy, type Check } from '../../platform/kube/admission-policy.js';
import type { KubeObject } from '../../platform/kube/objects.js';
import { Annotation, API_VERSION, FINALIZER, GROUP } from '../../tenant/names.js';
import { SOONER } from '../expiry/policies.js';

const USER = 'request.userInfo.username';
const forbid = (expression: string, message: string): Check => ({ expression, message, reason: 'Forbidden' });
const may = (verb: string, resource: string, rest: string): string =>
  `authorizer.group('${GROUP}').resource('${resource}')${rest}.check('${verb}').allowed()`;

const withEachPolicy = (name: string, spec: Parameters<typeof policy>[1]): KubeObject[] =>
  policy(
    name,
    { paramKind: { apiVersion: API_VERSION, kind: 'ApprovalPolicy' }, ...spec },
    { paramRef: { selector: {}, parameterNotFoundAction: 'Allow' } },
  );

const IS_APPROVER = `params.spec.approvers.exists(a, a.kind == 'Group' ? a.name in request.userInfo.?groups.orValue([]) : ${USER} == (a.kind == 'User' ? a.name : 'system:serviceaccount:' + a.?namespace.orValue('') + ':' + a.name))`;

/** For Tenants and claims. Once the object is deleted, the name stays. */
export const honestRequester = forbid(
  `(oldObject != null && ${kept(Annotation.requestedBy)}) || (${annotation('object', Annotation.requestedBy)} in ['', ${USER}] && (oldObject == null || !has(oldObject.metadata.deletionTimestamp)))`,
  `${Annotation.requestedBy} must be your own user name, and can't be changed after the deletion`,
);

const isNamed = (of: string): string => `${annotation(of, Annotation.requestedBy)} == ${USER}`;
const NAME_YOURSELF = `you are an approver here, so you must be named as the one who asks, and another must approve: use Tenantry's CLI or API, or set the annotation ${Annotation.requestedBy} to your user name first`;

/**
 * Kubernetes doesn't record who deleted an object. So an approver may bring about a deletion only under their own name, and
 * one with no name is somebody else's. `sooner` holds if the write brings the object's expiry forward.
 */
function approverChecks(sooner: string): Check[] {
  const owners = (of: string): string => `${of}.metadata.?ownerReferences.orValue([])`;
  return [
    forbid(
      `!variables.isApprover || object != null || has(oldObject.metadata.deletionTimestamp) || ${isNamed('oldObject')}`,
      NAME_YOURSELF,
    ),
    forbid(
      `!variables.isApprover || object == null || !(${isNamed('oldObject')}) || ${isNamed('object')} || variables.isWorker`,
      `you may not take your name out of ${Annotation.requestedBy}`,
    ),
    forbid(
      `!variables.isApprover || object == null || !((${sooner}) || (size(${owners('object')}) > 0 && ${owners('object')} != ${owners('oldObject')}))`,
      'you are an approver here, so you may not have it deleted by an expiry or an owner, which would hide who asked; delete it yourself, or ask somebody else',
    ),
  ];
}

const IS_WORKER = `authorizer.group('${GROUP}').resource(request.resource.resource).subresource('status').check('update').allowed()`;

function selected(of: string): string {
  const value = `${of}.metadata.?labels[?e.key]`;
  const meets = `(${value}.hasValue() && (!e.operator.endsWith('In') || ${value}.value() in e.values)) == (e.operator in ['In', 'Exists'])`;
  const labels = 'params.spec.?selector.?matchLabels.orValue({})';
  return `(${labels}.all(k, ${of}.metadata.?labels[?k] == optional.of(${labels}[k])) && params.spec.?selector.?matchExpressions.orValue([]).all(e, ${meets}))`;
}

/** Runs once for each policy. It fails open, since a missing CRD must not keep Tenants from being written. */
function tenantPolicy(): KubeObject[] {
  const isRecorded = 'oldObject.?status.?approvals.?policies.orValue([]).exists(p, p.name == params.metadata.name)';
  const isSet = (key: string): string => `${annotation('object', key)} != '' && !(${kept(key)})`;
  const holds = (of: string): string => `'${FINALIZER}' in ${of}.metadata.?finalizers.orValue([])`;
  return withEachPolicy('approval-tenants', {
    failurePolicy: 'Ignore',
    matchConstraints: { resourceRules: [on(['UPDATE', 'DELETE'], GROUP, 'tenants')] },
    matchConditions: [{ name: 'under-it', expression: `${isRecorded} || ${selected('oldObject')}` }],
    variables: {
      deletes: "'delete' in params.spec.actions",
      isApprover: `variables.deletes && ${IS_APPROVER}`,
      isWorker: IS_WORKER,
      leaves: `object != null && ${selected('oldObject')} && !${selected('object')}`,
    },
    validations: [
      forbid(
        `!variables.leaves || ${isRecorded}`,
        'these labels would take it out of an approval policy that no worker has recorded for it yet; try again once one has',
      ),
      forbid(
        `object == null || ${isNamed('object')} || !((variables.leaves && ${IS_APPROVER}) || (variables.isApprover && ((${isSet(Annotation.disposal)}) || (${isSet(Annotation.restoreBackup)}))))`,
        NAME_YOURSELF,
      ),
      ...approverChecks(SOONER.tenant),
      forbid(
        `!variables.deletes || object == null || !has(oldObject.metadata.deletionTimestamp) || !(${holds('oldObject')}) || ${holds('object')} || variables.isWorker`,
        `its deletion needs an approval, so the finalizer ${FINALIZER} stays until Tenantry releases it`,
      ),
    ],
  });
}

/** A member cluster has no ApprovalPolicies, so the approvers stand on the claims' namespace. */
export function claimApprovalPolicy(): KubeObject[] {
  return policy('approval-claims', {
    matchConstraints: { resourceRules: [on(['UPDATE', 'DELETE'], GROUP, 'namespaceclaims')] },
    variables: {
      isApprover: `${annotation('namespaceObject', Annotation.approvers)}.split('\\n').exists(s, ${isCaller('s')})`,
      isWorker: IS_WORKER,
    },
    validations: approverChecks(SOONER.claim),
  });
}

const decisionsOf = (of: string): string => `${of}.spec.?decisions.orValue([])`;
const ADDED = `oldObject == null || object == null ? [] : ${decisionsOf('object')}.filter(d, !(d in ${decisionsOf('oldObject')}))`;
const FIXED = ['tenant', 'action', 'requester', 'role', 'duration', 'reason', 'summary', 'subject'];

function requestPolicy(): KubeObject[] {
  const asks = "request.operation == 'CREATE' && object.spec.action == 'access'";
  const isBare = ['labels', 'ownerReferences', 'finalizers']
    .map((field) => `!has(object.metadata.${field})`)
    .join(' && ');
  return policy('approval-requests', {
    matchConstraints: { resourceRules: [on(['CREATE', 'UPDATE', 'DELETE'], GROUP, 'approvalrequests')] },
    variables: { isWorker: IS_WORKER, added: ADDED },
    validations: [
      forbid(`!(${asks}) || object.spec.requester == ${USER}`, 'spec.requester must be your own user name'),
      forbid(
        `!(${asks}) || !${USER}.matches('^(tenantry:[^:]+:credential:|system:serviceaccount:tenantry-system:[^.]+[.])')`,
        "a tenant's kubeconfig is shared, so it can't ask for access; ask as yourself",
      ),
      forbid(
        `!(${asks}) || ${may('request', 'tenants', '.name(object.spec.tenant)')}`,
        'only its members may ask for access to a tenant, and only under an approval policy with the action "access"',
      ),
      // That bounds their number, which no quota can for a cluster-scoped kind.
      forbid(
        `!(${asks}) || object.metadata.name.matches('^' + object.spec.tenant + '[.]access-[a-z0-9]{2}$')`,
        'its name must be TENANT.access-XX, with any two lower-case letters or digits',
      ),
      forbid(
        `(request.operation == 'UPDATE' || (${asks})) && ${isBare} && object.metadata.?annotations.orValue({}).all(k, k == '${Annotation.lastApplied}' && size(object.metadata.annotations[k]) < 4096) || variables.isWorker`,
        'only Tenantry may make a request for anything but access, delete one, or give one labels, annotations, owners or finalizers',
      ),
      forbid(`oldObject != null || size(${decisionsOf('object')}) == 0`, 'a new request has no decisions'),
      forbid(
        `request.operation != 'UPDATE' || (${FIXED.map((field) => `object.spec.?${field} == oldObject.spec.?${field}`).join(' && ')} && size(variables.added) <= 1 && ${decisionsOf('object')} == ${decisionsOf('oldObject')} + variables.added)`,
        "a request can't be changed, but for one more decision at the end of spec.decisions",
      ),
      forbid(`variables.added.all(d, d.by == ${USER})`, 'a decision\'s "by" must be your own user name'),
      forbid(
        "variables.added.all(d, d.verdict == 'Deny' || d.by != object.spec.?requester.orValue(''))",
        'nobody may approve their own request',
      ),
      forbid(
        'size(variables.added) == 0 || !oldObject.?status.?finishedAt.hasValue()',
        'this request is finished, so no decision can change it',
      ),
      forbid(
        'variables.added.all(d, !oldObject.?status.?policies.hasValue() || d.policy in oldObject.status.policies)',
        "that policy isn't one of those in the request's status.policies",
      ),
      forbid(
        `size(variables.added) == 0 || ${may('approve', 'approvalpolicies', '.name(variables.added[0].policy)')}`,
        'you are not an approver of that policy',
      ),
    ],
  });
}

/** RBAC would let any administrator approve, and lags behind a change of the policy. */
function approverPolicy(): KubeObject[] {
  return withEachPolicy('approval-decisions', {
    matchConstraints: { resourceRules: [on(['UPDATE'], GROUP, 'approvalrequests')] },
    variables: { added: ADDED },
    validations: [
      forbid(
        `!variables.added.exists(d, d.policy == params.metadata.name) || ${IS_APPROVER}`,
        'you are not an approver of that policy',
      ),
    ],
  });
}

export const approvalPolicies = (): KubeObject[] => [...tenantPolicy(), ...requestPolicy(), ...approverPolicy()];
