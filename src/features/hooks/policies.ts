import { on, policy } from '../../platform/kube/admission-policy.js';
import type { KubeObject } from '../../platform/kube/objects.js';
import { API_VERSION, GROUP } from '../../tenant/names.js';

/**
 * Runs once for each other Hook. A cycle of more than two shows by the status that a worker writes, so it can slip
 * through while none runs. Its hooks are then Invalid, and none of them is called.
 */
export function hookCyclePolicy(): KubeObject[] {
  const needs =
    'dyn(params.spec.?after.orValue([])) + (params.?status.?conditions[?0].?observedGeneration.orValue(0) == params.metadata.generation ? params.status.?needs.orValue([]) : [])';
  return policy(
    'hook-cycles',
    {
      failurePolicy: 'Ignore',
      paramKind: { apiVersion: API_VERSION, kind: 'Hook' },
      matchConstraints: { resourceRules: [on(['CREATE', 'UPDATE'], GROUP, 'hooks')] },
      validations: [
        {
          expression: `!(params.metadata.name in object.spec.?after.orValue([])) || (oldObject != null && params.metadata.name in oldObject.spec.?after.orValue([])) || !(object.metadata.name in ${needs})`,
          message: 'spec.after makes a cycle',
          messageExpression: `'spec.after makes a cycle: "' + params.metadata.name + '" comes after this hook'`,
        },
      ],
    },
    { paramRef: { selector: {}, parameterNotFoundAction: 'Allow' } },
  );
}
