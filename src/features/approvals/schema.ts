import { z } from 'zod';
import { toSeconds } from '../../platform/duration.js';
import type { KubeObject } from '../../platform/kube/objects.js';
import { dnsLabel, dnsSubdomain, duration, labelSelector, metadata, optional } from '../../platform/schema/fields.js';
import { withRules } from '../../platform/schema/rule.js';
import { API_VERSION } from '../../tenant/names.js';
import { condition } from '../../tenant/status/schema.js';
import { LIMITS } from './state.js';
import { POLICY_ACTIONS, requestAction, requestState } from './status.js';

const userName = z
  .string()
  .min(1)
  .max(512)
  .regex(/^[^\n]*$/, 'must be one line');

const approver = withRules(
  z.strictObject({
    kind: z.enum(['User', 'Group', 'ServiceAccount']).describe('What the name refers to.'),
    name: userName.describe('The name, as the cluster authenticates it.'),
    namespace: optional(dnsLabel, "A ServiceAccount's namespace."),
  }),
  {
    message: 'a ServiceAccount needs a namespace, and a User or Group takes none',
    check: ({ kind, namespace }) => (kind === 'ServiceAccount') === (namespace !== undefined),
    cel: "(self.kind == 'ServiceAccount') == has(self.namespace)",
    costly: true,
  },
);

const someTime = withRules(duration, {
  message: 'must be longer than zero',
  check: (text) => toSeconds(text) > 0,
  cel: "self.matches('[1-9]')",
});

const policySpec = z.strictObject({
  selector: optional(labelSelector, 'The tenants that it is for, by their labels. Default: every tenant.'),
  approvers: z.array(approver).min(1).max(50).describe('Who may approve. One approval is enough, but not their own.'),
  actions: z
    .array(z.enum(POLICY_ACTIONS))
    .min(1)
    .max(POLICY_ACTIONS.length)
    .describe('With delete, all that destroys data waits for an approval. With access, members may ask for a role.'),
  maxDuration: optional(someTime, `The longest access that may be asked for. Default: ${LIMITS.defaultMaxDuration}.`),
});
export type PolicySpec = z.infer<typeof policySpec>;

export const policyManifest = z
  .strictObject({
    apiVersion: z.literal(API_VERSION),
    kind: z.literal('ApprovalPolicy'),
    metadata,
    spec: policySpec.describe('Which tenants need a second person, for what, and who that may be.'),
  })
  .describe("Has a second person approve the destruction of a tenant's data, or more access for a time.");
export type PolicyManifest = z.infer<typeof policyManifest>;

export const policyStatus = z.object({
  conditions: optional(z.array(condition), 'Whether its approvers have their rights, and its tenants are under it.'),
});

export interface ApprovalPolicy extends KubeObject {
  spec: PolicySpec;
  status?: z.infer<typeof policyStatus>;
}

const decision = z.strictObject({
  policy: dnsLabel.describe('The policy of which you are an approver.'),
  by: userName.describe('Your own user name.'),
  verdict: z.enum(['Approve', 'Deny']).describe('Denying access that was approved ends it.'),
  comment: optional(z.string().max(LIMITS.reason), 'For the record.'),
});
export type Decision = z.infer<typeof decision>;

/** What a member asks for, by the HTTP API or the library. */
export const accessRequest = z.strictObject({
  role: dnsLabel.describe('The role: owner, admin, edit, view, or the name of a TenantRole.'),
  duration: someTime.describe('For how long, from the approval on, such as 2h.'),
  reason: z.string().min(1).max(LIMITS.reason).describe('Why. Approvers see it, and history keeps it.'),
});
export type AccessRequest = z.infer<typeof accessRequest>;

const requestSpec = withRules(
  z.strictObject({
    tenant: dnsLabel.describe("The Tenant's name."),
    action: requestAction,
    requester: optional(userName, 'Who asks. For access, your own user name.'),
    role: optional(accessRequest.shape.role, 'For access: the role.'),
    duration: optional(someTime, 'For access: how long it lasts, from the approval on.'),
    reason: optional(accessRequest.shape.reason, 'Why. Approvers see it, and history keeps it.'),
    summary: optional(z.string().max(1000), 'From Tenantry: what would be destroyed, in words.'),
    subject: optional(z.string().max(300_000), 'From Tenantry: identifies exactly what is asked for.'),
    decisions: optional(z.array(decision).max(32), 'Approvers add to this list. Nothing else can be changed.'),
  }),
  {
    message: 'a request for access has a requester, a role, a duration and a reason, and no summary or subject',
    check: ({ action, requester, role, duration, reason, summary, subject }) =>
      action !== 'access' || (Boolean(requester && role && duration && reason) && (summary ?? subject) === undefined),
    cel: "self.action != 'access' || (has(self.requester) && has(self.role) && has(self.duration) && has(self.reason) && !has(self.summary) && !has(self.subject))",
  },
);
export type RequestSpec = z.infer<typeof requestSpec>;

export const requestManifest = z
  .strictObject({
    apiVersion: z.literal(API_VERSION),
    kind: z.literal('ApprovalRequest'),
    metadata: z.strictObject({ name: dnsSubdomain }),
    spec: requestSpec.describe('What is asked for, and what approvers have decided.'),
  })
  .describe(
    'Something that waits for an approver. Members make one for access, named TENANT.access-XX with two letters or digits. Tenantry makes the others.',
  );

export const requestStatus = z.object({
  state: optional(requestState, 'Absent until a worker has seen it.'),
  message: optional(z.string(), 'What it waits for, or how it ended.'),
  tenantUID: optional(z.string(), 'The very Tenant that it is about.'),
  policies: optional(z.array(z.string()), 'It takes an approver of each of these.'),
  decisions: optional(z.int(), 'How many of its decisions are in history.'),
  expiresAt: optional(z.string(), 'When the access that was approved ends.'),
  finishedAt: optional(z.string(), 'From then on it has no effect, whatever is decided.'),
  conditions: optional(z.array(condition), 'Ready while it is approved and, for access, in force.'),
});
export type RequestStatus = z.infer<typeof requestStatus>;

export interface ApprovalRequest extends KubeObject {
  spec: RequestSpec;
  status?: RequestStatus;
}
