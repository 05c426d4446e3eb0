import { CONFIG_KINDS, type OwnKind } from '../../kinds/index.js';
import { annotation, on, policy, seconds, type Check } from '../../platform/kube/admission-policy.js';
import { pluralOfKind } from '../../platform/kube/kinds.js';
import type { KubeObject } from '../../platform/kube/objects.js';
import { Annotation, CLAIMS_PREFIX, FINALIZER, GROUP } from '../../tenant/names.js';
import { changesClass, classNamespaces, specField } from '../classes/policies.js';
import { SOONER } from '../expiry/policies.js';

const onObject = `authorizer.group('${GROUP}').resource(request.resource.resource).namespace(request.?namespace.orValue('')).name(object.metadata.name)`;

const RIGHTS = {
  mayDelete: `${onObject}.check('delete').allowed()`,
  mayCreate: `${onObject}.check('create').allowed()`,
  isWorker: `${onObject}.subresource('status').check('update').allowed()`,
};

const now = (key: string): string => annotation('object', key);
const before = (key: string): string => annotation('oldObject', key);
const changed = (key: string): string => `${now(key)} != ${before(key)}`;
const isSet = (key: string): string => `${now(key)} != '' && ${changed(key)}`;
const becomes = (key: string, ...values: string[]): string =>
  `${changed(key)} && ${now(key)} in ${JSON.stringify(values)}`;

/** `effect` compares the object with the one that is stored. */
function takes(right: string, what: string, effect: string, allowed: string): Check {
  return {
    expression: `oldObject == null || !(${effect}) || ${allowed}`,
    message: `${what} takes the right to ${right}`,
    reason: 'Forbidden',
  };
}

const takesDelete = (what: string, effect: string): Check => takes('delete it', what, effect, 'variables.mayDelete');
const takesCreate = (what: string, effect: string): Check =>
  takes('create tenants', what, effect, 'variables.mayCreate');

const isProtected = (of: string): string => `${specField(of, 'deletion.protected')}.orValue(false)`;

/** Lifting the protection is a change of its own, so it can't come in the same write. */
function destroys(what: string, effect: string): Check[] {
  return [
    takesDelete(what, effect),
    {
      expression: `oldObject == null || !(${effect}) || !(${isProtected('object')} || ${isProtected('oldObject')})`,
      message: `this tenant is protected, and ${what} destroys data; set spec.deletion.protected to false first`,
    },
  ];
}

const both = (read: (of: string) => string): [string, string] => [read('object'), read('oldObject')];
const lowered = (read: (of: string) => string): string => both(read).join(' < ');
const turnedOn = (read: (of: string) => string): string => `(${both(read).join(') && !(')})`;
const turnedOff = (read: (of: string) => string): string => `!(${both(read).join(') && (')})`;

const graceSeconds = (of: string): string => seconds(`${specField(of, 'deletion.gracePeriod')}.orValue('0s')`);
const adopted = (of: string): string =>
  `(${classNamespaces} + ${of}.?spec.?namespaces.orValue([])).filter(n, n.?adopt.orValue(false)).map(n, n.name)`;
const privileged = (of: string): string =>
  `${of}.?spec.?namespaces.orValue([]).filter(n, n.?podSecurity.orValue('') == 'privileged').map(n, n.name)`;
const plane =
  (field: string): ((of: string) => string) =>
  (of) =>
    `${of}.?spec.?controlPlane.?${field}.orValue(false)`;

/** Whether one of these fields of spec.controlPlane gets a new value. */
const planeSets = (...paths: string[]): string =>
  paths
    .map((path) => both((of) => `${of}.?spec.?controlPlane.?${path.replace('.', '.?')}`))
    .map(([value, earlier]) => `(${value}.hasValue() && ${value} != ${earlier})`)
    .join(' || ');

/** What runs beside a control plane's keys, or decides whom it believes. */
const PLANE_CODE = [
  ...['apiServer', 'controllerManager', 'scheduler', 'kine', 'konnectivity'].flatMap((component) =>
    ['image', 'extraArgs', 'volumeMounts'].map((field) => `${component}.${field}`),
  ),
  ...['konnectivity.agentImage', 'imageRegistry', 'extraContainers', 'extraInitContainers', 'extraVolumes'],
  ...['oidc', 'admissionPlugins', 'kubelet'],
];

const hasBackups = 'oldObject.?status.?chores.?lastBackup.hasValue()';

/** Names its deleter, which releases the brake. */
const namesDeleter = takesDelete(
  `a request to delete in ${Annotation.request}`,
  `${changed(Annotation.request)} && ${now(Annotation.request)}.startsWith('delete/')`,
);

const takesBackRestore = `${changed(Annotation.deletion)} && ${before(Annotation.deletion)} == 'restore'`;

const TENANT_CHECKS: Check[] = [
  // CEL can't read JSON, so whatever may spell a purge counts as one.
  ...destroys(
    `a purge in ${Annotation.disposal}`,
    `${isSet(Annotation.disposal)} && (${now(Annotation.disposal)}.contains('"purge"') || ${now(Annotation.disposal)}.contains('\\\\'))`,
  ),
  takesDelete(`abandoning a cluster or a hook by ${Annotation.disposal}`, isSet(Annotation.disposal)),
  ...destroys(`${Annotation.deletion}=now or confirm`, becomes(Annotation.deletion, 'now', 'confirm')),
  ...destroys(`restoring a backup by ${Annotation.restoreBackup}`, isSet(Annotation.restoreBackup)),
  ...destroys(
    'lowering spec.controlPlane.backup.keep',
    `${hasBackups} && ${lowered((of) => `${specField(of, 'controlPlane.backup.keep')}.orValue(7)`)}`,
  ),
  takes(
    'delete it',
    'asking for more backups, each of which pushes out an older one,',
    `${hasBackups} && ((${isSet(Annotation.backup)}) || ${planeSets('backup.schedule', 'backup.store')})`,
    'variables.isWorker || variables.mayDelete',
  ),
  takesDelete('taking back a restore', takesBackRestore),
  namesDeleter,
  takesDelete('lifting spec.deletion.protected', turnedOff(isProtected)),
  takesDelete(
    'changing spec.deletion.policy from Retain',
    turnedOff((of) => `${specField(of, 'deletion.policy')}.orValue('') == 'Retain'`),
  ),
  takesDelete('shortening spec.deletion.gracePeriod', lowered(graceSeconds)),
  takes(
    'delete it',
    `removing the finalizer ${FINALIZER}, which ends a deletion before access has ended,`,
    `has(oldObject.metadata.deletionTimestamp) && ${turnedOff((of) => `'${FINALIZER}' in ${of}.metadata.?finalizers.orValue([])`)}`,
    'variables.isWorker || variables.mayDelete',
  ),
  takesCreate(
    'restoring a deleted tenant',
    `(${becomes(Annotation.deletion, 'restore')}) || (${isSet(Annotation.restoredFrom)})`,
  ),
  takesCreate(
    'adopting a namespace',
    'size(variables.adopted) > 0 && (object.?spec.?placement != oldObject.?spec.?placement || !sets.contains(variables.adoptedBefore, variables.adopted))',
  ),
  takesCreate("changing a control plane's images, containers, flags or sign-in", planeSets(...PLANE_CODE)),
  takesCreate('adopting a control plane', `(${turnedOn(plane('adopt'))}) || (${turnedOn(plane('takeOver'))})`),
  takesCreate(
    'podSecurity: privileged, which reaches the nodes,',
    turnedOn((of) => `${specField(of, 'podSecurity')}.orValue('') == 'privileged'`),
  ),
  takesCreate(
    'podSecurity: privileged in a namespace, which reaches the nodes,',
    `!sets.contains(${privileged('oldObject')}, ${privileged('object')})`,
  ),
  takesDelete('changing spec.class', changesClass),
  takesCreate('changing spec.class', changesClass),
  {
    expression: `!(oldObject == null ? object.?spec.?expiresAt.hasValue() : ${SOONER.tenant}) || variables.mayDelete`,
    message: 'setting spec.expiresAt, or bringing it forward, takes the right to delete it',
    reason: 'Forbidden',
  },
];

/** A claim's owners may confirm or undo its deletion. The grace period is the platform's, so they can't cut it short. */
const CLAIM_CHECKS: Check[] = [
  takes(
    'delete the tenant',
    `${Annotation.deletion}=now`,
    becomes(Annotation.deletion, 'now'),
    `authorizer.group('${GROUP}').resource('tenants').name(request.namespace.replace('${CLAIMS_PREFIX}', '', 1)).check('delete').allowed()`,
  ),
  takesDelete('confirming a deletion', `(${becomes(Annotation.deletion, 'confirm')}) || (${takesBackRestore})`),
  takes('create claims', 'restoring a namespace', becomes(Annotation.deletion, 'restore'), 'variables.mayCreate'),
  namesDeleter,
  takesDelete('setting spec.ttl, or shortening it,', SOONER.claim),
];

/** Kubernetes deletes an object whose owners are gone, and doesn't ask whether they ever existed. */
const ownersKept: Check = {
  expression:
    'object.metadata.?ownerReferences.orValue([]).all(o, oldObject != null && o in oldObject.metadata.?ownerReferences.orValue([])) || variables.isWorker || variables.mayDelete',
  message: 'giving it an owner, with which Kubernetes would delete it, takes the right to delete it',
  reason: 'Forbidden',
};

function authority(name: string, kinds: OwnKind[], checks: Check[], variables = {}): KubeObject[] {
  const resources = kinds.map(pluralOfKind);
  return policy(`${name}-authority`, {
    matchConstraints: { resourceRules: [on(['CREATE', 'UPDATE'], GROUP, ...resources)] },
    variables: { ...RIGHTS, ...variables },
    validations: [...checks, ownersKept],
  });
}

export function claimAuthority(): KubeObject[] {
  return authority('claim', ['NamespaceClaim'], CLAIM_CHECKS);
}

/**
 * The right to write an object says nothing of what the write brings about. These policies ask Kubernetes for the right
 * that matches the effect: `delete` for what destroys data or lets it be destroyed, and `create` for what reaches
 * beyond the tenant, as only a new tenant could otherwise do.
 */
export function authorityPolicies(): KubeObject[] {
  // These two come first in the installed policy, which an upgrade then needn't rewrite.
  const configKinds = new Set<OwnKind>(['Cluster', 'TenantRole', ...CONFIG_KINDS.map(({ name }) => name)]);
  return [
    ...authority('tenant', ['Tenant'], TENANT_CHECKS, {
      adopted: adopted('object'),
      adoptedBefore: adopted('oldObject'),
    }),
    ...authority('owner', [...configKinds], []),
  ];
}
