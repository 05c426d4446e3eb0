import { z } from 'zod';
import type { KubeObject } from '../../platform/kube/objects.js';
import { dnsLabel, metadata, optional } from '../../platform/schema/fields.js';
import { withRules, type ManifestRule } from '../../platform/schema/rule.js';
import { LIMITS } from '../../tenant/limits.js';
import { API_VERSION, CLAIMS_PREFIX } from '../../tenant/names.js';
import { claimExpiryFields } from '../expiry/schema.js';
import { isGuardedKey } from './keys.js';

const allowedKey = withRules(
  z
    .string()
    .max(317, { abort: true })
    .regex(/^([A-Za-z0-9][-A-Za-z0-9_./]*[*]?|[*])$/, 'must be a key, which may end in *'),
  {
    message: "can't be allowed: Tenantry or Kubernetes acts on that key",
    check: (key) => !isGuardedKey(key),
    cel: "!self.matches('^([^/]+[.])?(tenantry|kubernetes|k8s|openshift)[.]io/') || (self.startsWith('app.kubernetes.io/') && self != 'app.kubernetes.io/managed-by')",
    costly: true,
  },
);

const allowedKeys = (what: string): z.ZodOptional<z.ZodArray<z.ZodString>> =>
  optional(
    z.array(allowedKey).max(LIMITS.allowed),
    `Keys of a claim's ${what} that its namespace gets too. A final * matches any ending. Default: none.`,
  );

const selfService = z.strictObject({
  maxNamespaces: z
    .int()
    .min(0)
    .max(LIMITS.namespaces)
    .describe(`How many they may make on each cluster, besides spec.namespaces: 0 to ${LIMITS.namespaces}.`),
  allowedLabels: allowedKeys('labels'),
  allowedAnnotations: allowedKeys('annotations'),
});

export const selfServiceFields = {
  selfService: optional(
    selfService,
    "Lets the tenant's owners make namespaces named NAME-*, each with a NamespaceClaim. Default: off.",
  ),
};

const LONGEST_WITH_CLAIMS = 63 - CLAIMS_PREFIX.length;

export const selfServiceNameRule: ManifestRule<{ selfService?: object }> = {
  message: `with spec.selfService, the name can have at most ${LONGEST_WITH_CLAIMS} characters`,
  check: ({ metadata, spec }) =>
    !spec?.selfService || metadata.name.length <= LONGEST_WITH_CLAIMS || [{ path: ['metadata', 'name'] }],
  cel: `!has(self.spec) || !has(self.spec.selfService) || size(self.metadata.name) <= ${LONGEST_WITH_CLAIMS}`,
};

export const claimManifest = z
  .strictObject({
    apiVersion: z.literal(API_VERSION),
    kind: z.literal('NamespaceClaim'),
    metadata,
    spec: optional(
      z.strictObject(claimExpiryFields),
      "Optional: the claim's name is the name of the namespace that it asks for.",
    ),
  })
  .describe(
    `A request by a tenant's owner for a namespace named TENANT-*, made in the namespace ${CLAIMS_PREFIX}TENANT. Deleting the claim deletes that namespace.`,
  );

/** A claim as a file has it. A CRD may say nothing of the namespace, so there an admission policy checks it. */
export const placedClaimManifest = claimManifest
  .extend({
    metadata: metadata.extend({
      namespace: dnsLabel.regex(new RegExp(`^${CLAIMS_PREFIX}`), `must be ${CLAIMS_PREFIX}TENANT`),
    }),
  })
  .superRefine(({ metadata: { name, namespace } }, context) => {
    const prefix = `${namespace.slice(CLAIMS_PREFIX.length)}-`;
    if (context.issues.length === 0 && !name.startsWith(prefix))
      context.addIssue({ code: 'custom', path: ['metadata', 'name'], message: `must begin with "${prefix}"` });
  });
export type ClaimManifest = z.infer<typeof placedClaimManifest>;

const claimCondition = z.object({
  type: z.string().describe('What the condition is about, such as Ready.'),
  status: z.string().describe('Whether it holds: True or False.'),
  reason: z.string().describe('The cause, in one word.'),
});

export const claimStatus = z.object({
  phase: optional(
    z.enum(['Ready', 'Refused', 'Held', 'Deleting']),
    'Absent until a worker has answered. Held means that the claim was deleted and can still be restored.',
  ),
  message: optional(z.string(), 'Why it was refused, or what it waits for.'),
  heldUntil: optional(z.string(), "When the tenant's grace period ends for this deletion."),
  expiresAt: optional(z.string(), 'When it is deleted, by its spec.ttl.'),
  observedChange: optional(
    z.string(),
    "The id of the last change by Tenantry's CLI, API or gateway that was acted on.",
  ),
  braked: optional(z.boolean(), 'Held by the deletion brake until somebody confirms or restores.'),
  conditions: optional(
    z.array(claimCondition),
    'The phase as a condition, for "kubectl wait"; and Expiring, on its last day.',
  ),
});

export interface NamespaceClaim extends KubeObject {
  spec?: { ttl?: string };
  status?: z.infer<typeof claimStatus>;
}

/** What the HTTP API takes with a claim. */
export const namespaceMarks = metadata.omit({ name: true }).extend(claimExpiryFields);
