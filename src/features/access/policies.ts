import { annotation, EXEMPTION, isCaller, labelled, on, policy } from '../../platform/kube/admission-policy.js';
import type { KubeObject } from '../../platform/kube/objects.js';
import { readOnlyForMembers } from '../../tenant/admission.js';
import { Annotation, Label } from '../../tenant/names.js';

/** Removing bindings one by one ends nothing while a member makes more, so admission refuses members first. */
export function accessEndedPolicies(): KubeObject[] {
  return [
    ...readOnlyForMembers('access-ended', Label.accessEnded, "members' access to this namespace has ended"),
    // The label outlasts a release: an API server may go on honouring a deleted binding for a moment.
    ...policy('released-bindings', {
      matchConstraints: {
        namespaceSelector: labelled(Label.accessEnded),
        resourceRules: [on(['CREATE', 'UPDATE'], 'rbac.authorization.k8s.io', 'rolebindings')],
      },
      variables: EXEMPTION,
      validations: [
        {
          expression: 'variables.exempt',
          message: `a tenant's access to this namespace has ended, so only an administrator may grant any, until a tenant adopts it or the label ${Label.accessEnded} is removed`,
          reason: 'Forbidden',
        },
      ],
    }),
  ];
}

/** Whoever has a role for a time may bind only themselves, and only until then: see temporary.ts. */
export function temporaryAccessPolicy(): KubeObject[] {
  const holders = annotation('namespaceObject', Annotation.temporaryHolders);
  const subject = `(s.kind == 'ServiceAccount' ? 'User system:serviceaccount:' + s.?namespace.orValue(request.namespace) + ':' + s.name : s.kind + ' ' + s.name)`;
  const made = 'timestamp(object.metadata.creationTimestamp)';
  const isOwn = `timestamp(h[0]) <= ${made} && ${made} < timestamp(h[1]) && object.?subjects.orValue([]).all(s, ${subject} == h[3])`;
  return policy('temporary-access', {
    matchConstraints: {
      namespaceSelector: labelled(Label.tenant),
      resourceRules: [on(['CREATE', 'UPDATE'], 'rbac.authorization.k8s.io', 'rolebindings')],
    },
    variables: {
      ...EXEMPTION,
      own: `${holders}.split('\\n').map(line, line.split(' ', 4)).filter(h, size(h) == 4 && ${isCaller('h[3]')})`,
    },
    validations: [
      {
        expression: `size(variables.own) == 0 || (oldObject == null ? variables.own.exists(h, ${isOwn}) : object.?subjects == oldObject.?subjects && variables.own.exists(h, h[0] != h[1])) || variables.exempt`,
        message:
          'your role here ends at a set time, so you may bind only the user or group that has it, in a new binding, which ends with it',
        reason: 'Forbidden',
      },
    ],
  });
}
