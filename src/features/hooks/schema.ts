import { z } from 'zod';
import { toSeconds } from '../../platform/duration.js';
import type { KubeObject } from '../../platform/kube/objects.js';
import { dnsLabel, dnsSubdomain, labelSelector, metadata, optional } from '../../platform/schema/fields.js';
import { withRules } from '../../platform/schema/rule.js';
import { API_VERSION, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { condition } from '../../tenant/status/schema.js';
import { HOOK_EVENTS } from './payloads.js';
import { LIMITS } from './state.js';

const PATH = '(:[0-9]{1,5})?([/?][!-~]*)?$';
const URL_PATTERN = `^(https://([-A-Za-z0-9._]+|\\[[0-9A-Fa-f:.]+\\])|http://(localhost|127([.][0-9]{1,3}){3}|\\[::1\\]))${PATH}`;

const http = z.strictObject({
  url: z
    .string()
    .max(2048, { abort: true })
    .regex(
      new RegExp(URL_PATTERN),
      'must be an https:// address with no user or password; http:// is for loopback only',
    )
    .describe('Where the calls are posted. http:// is for loopback only.'),
  secret: dnsSubdomain.describe(
    `The Secret in ${SYSTEM_NAMESPACE} whose key "secret" signs the calls: whsec_ and base64, or several of those.`,
  ),
  caBundle: optional(
    z.string().max(16 * 1024),
    "The CAs that its certificate is checked against, as PEM or PEM in base64. Default: the system's.",
  ),
  timeout: optional(
    z.string().regex(/^([1-9]|[1-5][0-9]|60)s$/, 'must be 1s to 60s'),
    `How long one attempt may take: 1s to 60s. Default: ${LIMITS.timeout}.`,
  ),
});
export type HttpTarget = z.infer<typeof http>;

const name = z.string().min(1).max(255);

const workflow = z.strictObject({
  type: name.describe("The workflow's type."),
  taskQueue: name.describe("The task queue of your own worker, in Tenantry's Temporal namespace."),
});

export const hookSpec = withRules(
  z.strictObject({
    selector: optional(labelSelector, 'The tenants that it is for, by their labels. Default: every tenant.'),
    http: optional(http, 'Call an HTTP endpoint.'),
    workflow: optional(workflow, 'Run a child workflow.'),
    after: optional(
      z.array(dnsLabel).max(LIMITS.after),
      'The hooks whose outputs it needs. Removal goes the other way.',
    ),
    required: optional(z.boolean(), 'The tenant is Ready, or gone, only when this is done. Default: true.'),
    events: optional(
      z.array(z.enum(HOOK_EVENTS)).min(1).max(HOOK_EVENTS.length),
      'Only tell it of these, as CloudEvents. It then holds nothing up.',
    ),
  }),
  {
    message: 'a hook has either http or workflow',
    check: (spec) => (spec.http === undefined) !== (spec.workflow === undefined),
    cel: 'has(self.http) != has(self.workflow)',
  },
  {
    message: 'a hook with events is only told, over http: it has no workflow or after, and is not required',
    check: ({ events, workflow, after, required }) => !events || (!workflow && !after && required !== true),
    cel: '!has(self.events) || (!has(self.workflow) && !has(self.after) && !(has(self.required) && self.required))',
  },
);
export type HookSpec = z.infer<typeof hookSpec>;

export const hookManifest = withRules(
  z.strictObject({
    apiVersion: z.literal(API_VERSION),
    kind: z.literal('Hook'),
    metadata,
    spec: hookSpec.describe('What is called, for which tenants, and in which order.'),
  }),
  {
    message: 'spec.after makes a cycle: it names the hook itself',
    check: ({ metadata, spec }) => !spec.after?.includes(metadata.name) || [{ path: ['spec', 'after'] }],
    cel: '!has(self.spec.after) || !(self.metadata.name in self.spec.after)',
  },
).describe(
  'Keeps something outside Kubernetes in step with each tenant, such as a DNS zone or a cloud account. Tenantry calls it when a tenant is created, changed and deleted.',
);
export type HookManifest = z.infer<typeof hookManifest>;

export const hookStatus = z.object({
  needs: optional(
    z.array(z.string()),
    'The hooks that it comes after, directly or not. Admission refuses a cycle by it.',
  ),
  conditions: optional(z.array(condition), 'Whether it can be called, and if not, why.'),
});

export interface Hook extends KubeObject {
  spec: HookSpec;
  status?: z.infer<typeof hookStatus>;
}

const outputs = z.record(z.string().regex(/^(?![.]$|[.][.])[-._a-zA-Z0-9]{1,253}$/), z.string()).nullish();

/** Other fields are ignored. */
export const hookAnswer = z.object({ outputs, secretOutputs: outputs });

export const timeoutMsOf = ({ timeout = LIMITS.timeout }: HttpTarget): number => toSeconds(timeout) * 1000;
