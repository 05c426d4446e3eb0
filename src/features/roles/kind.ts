import type { ConfigKind, Row } from '../../kinds/definition.js';
import { isInOrder } from '../../tenant/settled.js';
import { otherManagerOf } from '../../tenant/target-cluster.js';
import type { TenantRole } from './schema.js';

function stateOf(role: TenantRole): Row {
  const manager = otherManagerOf(role);
  if (manager) return { STATE: 'Ignored', MESSAGE: `managed by ${manager}` };
  if (role.metadata.deletionTimestamp) return { STATE: 'Deleted', MESSAGE: 'kept while its tenant can be restored' };
  const current = role.status?.conditions?.find(
    ({ observedGeneration }) => observedGeneration === role.metadata.generation,
  );
  return { STATE: current?.reason ?? 'Pending', MESSAGE: current?.message ?? 'waiting for a worker' };
}

export const TENANT_ROLE = {
  name: 'TenantRole',
  shortName: 'Role',
  client: 'roles',
  writtenBy: 'apply',
  operatorWrites: true,
  example: 'deployer',
  help: {
    group: 'List and delete TenantRoles; "apply" makes and changes them',
    delete: 'Delete a TenantRole, which ends the access that it gave',
  },
  effect: 'It reaches every cluster where a tenant uses it',
  printerColumns: [
    { name: 'Tenant', type: 'string', jsonPath: '.spec.tenant' },
    { name: 'Synced', type: 'string', jsonPath: '.status.conditions[0].status' },
    { name: 'Message', type: 'string', jsonPath: '.status.conditions[0].message' },
  ],
  row: (role: TenantRole): Row => ({ TENANT: role.spec?.tenant ?? '(any)', ...stateOf(role) }),
  isSettled: (role: TenantRole): boolean => isInOrder(role) || otherManagerOf(role) !== undefined,
} as const satisfies ConfigKind<TenantRole>;
