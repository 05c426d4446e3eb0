// What a Tenant's status holds of approvals. The kinds' own schemas need that status's, so these can't be in one file with them.
import { z } from 'zod';
import { optional, verbatim, type LabelSelector } from '../../platform/schema/fields.js';

export const POLICY_ACTIONS = ['delete', 'access'] as const;

export const requestAction = z
  .enum([...POLICY_ACTIONS, 'relabel'])
  .describe('What is asked for: to destroy data, a role for a time, or to leave a policy.');

export const requestState = z
  .enum(['Pending', 'Approved', 'Denied', 'Refused', 'Expired', 'Cancelled'])
  .describe('Denied is by an approver, and Refused by a rule. Cancelled means that it is no longer asked for.');
export type RequestState = z.infer<typeof requestState>;

export const coveringPolicy = z.object({
  name: z.string().describe("The ApprovalPolicy's name."),
  version: z.string().describe('Identifies its spec.'),
  selector: optional(verbatim as z.ZodType<LabelSelector>, 'The tenants that it selects.'),
  actions: z.array(z.enum(POLICY_ACTIONS)).describe('What it is for.'),
  approvers: z.array(z.string()).describe('Who may approve, each as "User NAME" or "Group NAME".'),
  maxDuration: z.string().describe('The longest access that may be asked for.'),
  labels: z.record(z.string(), z.string()).describe('The labels that the tenant had when the policy last selected it.'),
});
export type CoveringPolicy = z.infer<typeof coveringPolicy>;

const openRequest = z.object({
  name: z.string().describe("The ApprovalRequest's name."),
  action: requestAction,
  state: requestState,
  summary: z.string().describe('What is asked for, in words.'),
  requester: optional(z.string(), 'Who asked, if that is known.'),
  reason: optional(z.string(), 'Why.'),
  subject: optional(z.string(), 'Identifies exactly what would be destroyed.'),
  role: optional(z.string(), 'The role that is asked for.'),
  expiresAt: optional(z.string(), 'When the access that was approved ends.'),
});
export type OpenRequest = z.infer<typeof openRequest>;

export const approvalStatusFields = {
  approvals: optional(
    z.object({
      policies: z.array(coveringPolicy).describe('The policies that the tenant is under.'),
      requests: z.array(openRequest).describe('The requests that are open or in force, and the last few for access.'),
    }),
    "The tenant's approval policies and requests.",
  ),
  deletedClaims: optional(
    z.array(
      z.object({
        name: z.string().describe("The claim's name."),
        subject: z.string().describe('Identifies this deletion.'),
        requester: optional(z.string(), 'Who deleted it, if that is known.'),
        reason: optional(z.string(), 'Why.'),
      }),
    ),
    'Under an approval policy: the deleted claims whose namespaces are held.',
  ),
};
