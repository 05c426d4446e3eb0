import { reportedState, type ConfigKind, type KindDefinition, type Row } from '../../kinds/definition.js';
import { isInOrder } from '../../tenant/settled.js';
import type { ApprovalPolicy } from './schema.js';

export const APPROVAL_POLICY = {
  name: 'ApprovalPolicy',
  shortName: 'Policy',
  client: 'policies',
  writtenBy: 'apply',
  example: 'production',
  help: {
    group: 'List and delete ApprovalPolicies; "apply" makes and changes them',
    delete: 'Delete an ApprovalPolicy, so that what waits for its approvers goes ahead',
  },
  effect: 'It holds at once for the tenants that it selects, and frees those that it no longer selects',
  printerColumns: [
    { name: 'Actions', type: 'string', jsonPath: '.spec.actions' },
    { name: 'Ready', type: 'string', jsonPath: '.status.conditions[0].status' },
  ],
  row: (policy: ApprovalPolicy): Row => ({
    ACTIONS: policy.spec.actions.join(', '),
    APPROVERS: policy.spec.approvers.map(({ kind, name }) => `${kind} ${name}`).join(', '),
    ...reportedState(policy),
  }),
  isSettled: isInOrder,
} as const satisfies ConfigKind<ApprovalPolicy>;

export const APPROVAL_REQUEST = {
  name: 'ApprovalRequest',
  dottedNames: true,
  selectableFields: ['.spec.tenant'],
  printerColumns: [
    { name: 'Tenant', type: 'string', jsonPath: '.spec.tenant' },
    { name: 'Action', type: 'string', jsonPath: '.spec.action' },
    { name: 'Requester', type: 'string', jsonPath: '.spec.requester' },
    { name: 'State', type: 'string', jsonPath: '.status.state' },
    { name: 'Message', type: 'string', jsonPath: '.status.message' },
  ],
} as const satisfies KindDefinition;
