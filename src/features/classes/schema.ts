import { z } from 'zod';
import { isFields, valueAt } from '../../platform/json.js';
import type { KubeObject } from '../../platform/kube/objects.js';
import { duration, labelSelector, metadata, optional } from '../../platform/schema/fields.js';
import { faultsOf, withRules } from '../../platform/schema/rule.js';
import { wording } from '../../platform/wording.js';
import { actor } from '../../tenant/actor-schema.js';
import { LIMITS } from '../../tenant/limits.js';
import { API_VERSION } from '../../tenant/names.js';
import { tenantManifest, tenantSpec } from '../../tenant/schema.js';
import { condition } from '../../tenant/status/schema.js';
import { revision } from './assigned.js';
import { expand } from './merge.js';

const inheritable = tenantSpec.omit({ class: true, expiresAt: true });

/** The shape of a Tenant's spec, without what a value that holds `${tenant}` could fail. */
function templateShape(): Record<string, unknown> {
  const { $schema, ...shape } = z.toJSONSchema(inheritable);
  const loosened = (key: string, value: unknown): unknown => {
    if (key === 'rules' && Array.isArray(value)) return undefined;
    return isFields(value) && value.type === 'string' ? { ...value, pattern: undefined } : value;
  };
  return JSON.parse(JSON.stringify(shape, loosened)) as Record<string, unknown>;
}

/** A template must be a valid spec for a tenant of this name. Each tenant's own spec is checked with it again. */
const EXAMPLE = 'example';

function checkTemplate(template: unknown, context: z.RefinementCtx): void {
  const refuse = (path: PropertyKey[], message: string): void => context.addIssue({ code: 'custom', path, message });
  if (!isFields(template)) return refuse([], 'must be a map');
  if (JSON.stringify(template).length > LIMITS.templateBytes)
    return refuse([], `is larger than ${LIMITS.templateBytes / 1024} KiB as JSON`);
  for (const path of [['class'], ['expiresAt'], ['controlPlane', 'restoreFrom']])
    if (valueAt(template, path) !== undefined) refuse(path, "is for one tenant, and can't be in a class");
  const expanded = expand(template, EXAMPLE);
  // Elsewhere, as in an annotation, such text may be meant for another tool.
  for (const field of ['access', 'namespaces'] as const) {
    const names = JSON.stringify(expanded[field] ?? [], ['name', 'subjects', 'namespace']);
    const [unknown] = /\$\{[^"}]*\}/.exec(names) ?? [];
    if (unknown) return refuse([field], `has ${unknown}, but only \${tenant} is filled in`);
  }
  // With no namespaces here, those that it names may be the tenants' own.
  const spec = { ...expanded, class: expanded.namespaces ? undefined : EXAMPLE };
  const manifest = { apiVersion: API_VERSION, kind: 'Tenant', metadata: { name: EXAMPLE }, spec };
  for (const issue of tenantManifest.safeParse(manifest, { error: wording }).error?.issues ?? [])
    if (issue.code !== 'unrecognized_keys') refuse(issue.path.slice(1), issue.message);
    else for (const key of issue.keys) refuse([...issue.path.slice(1), key], 'is not a known field');
}

/** Working out the shape takes a while, so it is left until a class is first checked or described. */
const template = z.lazy(() => z.unknown().superRefine(checkTemplate).meta(templateShape()));

/** Fields up to three deep. A path that ends in a dot is that of a map, whose keys can be locked one by one. A placement is locked whole. */
function lockable(schema: unknown, depth = 3): string[] {
  const inner: unknown = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  if (inner instanceof z.ZodRecord) return depth === 1 ? [''] : [];
  if (!(inner instanceof z.ZodObject) || depth === 0) return [];
  return Object.entries(inner.shape).flatMap(([key, field]) => [
    key,
    ...lockable(field, depth - 1).map((path) => `${key}.${path}`),
  ]);
}

const LOCKABLE = `^(${lockable(inheritable)
  .filter((path) => !path.startsWith('placement.'))
  .map((path) => path.replace(/\.$/, '.-').replaceAll('.', '[.]').replace(/-$/, '.+'))
  .join('|')})$`;
const NOT_LOCKABLE = "is not the path of a Tenant's field, such as podSecurity, network.isolation or quota.hard.pods";

const locked = withRules(z.array(z.string().max(300)).max(LIMITS.allowed), {
  message: `an entry ${NOT_LOCKABLE}`,
  check: (paths) => faultsOf(paths, (path) => !new RegExp(LOCKABLE).test(path) && `"${path}" ${NOT_LOCKABLE}`),
  cel: `self.all(path, path.matches('${LOCKABLE}'))`,
  costly: true,
});

const wave = withRules(
  z.strictObject({
    selector: optional(labelSelector, 'Takes the tenants with these labels that no earlier selector has taken.'),
    percent: optional(
      z.int().min(1).max(100),
      "Takes this share of the class's tenants, rounded up, in order of name, from those that no selector takes.",
    ),
  }),
  {
    message: 'a wave has either a selector or a percent',
    check: ({ selector, percent }) => (selector === undefined) !== (percent === undefined),
    cel: 'has(self.selector) != has(self.percent)',
  },
);

const rolloutSpec = z.strictObject({
  waves: optional(
    z.array(wave).max(LIMITS.waves),
    `Which tenants get a change first, in order; at most ${LIMITS.waves}. A last wave takes the rest. Default: one wave.`,
  ),
  soak: optional(duration, 'How long to wait after each wave, for failures that come late. Default: 0s.'),
  maxFailures: optional(z.int().min(0).max(1_000_000), 'More failed tenants than this halt the rollout. Default: 0.'),
  timeout: optional(duration, 'How long a tenant may take over a change before it counts as failed. Default: 10m.'),
});

export const classSpec = z.strictObject({
  template: optional(template, "Any of a Tenant's spec. In any text, ${tenant} stands for the tenant's name."),
  locked: optional(locked, "Paths of fields that a tenant of this class can't set, such as podSecurity."),
  default: optional(z.boolean(), 'Give this class to tenants that are created without one. Default: false.'),
  rollout: optional(rolloutSpec, 'How a change of the template or the locked fields reaches the tenants.'),
});
export type ClassSpec = z.infer<typeof classSpec>;

export const classManifest = z
  .strictObject({
    apiVersion: z.literal(API_VERSION),
    kind: z.literal('TenantClass'),
    metadata,
    spec: optional(classSpec, 'What its tenants get, and how a change reaches them.'),
  })
  .describe('Values that many tenants share. A change goes out to them in waves, and stops if they fail.');
export type ClassManifest = z.infer<typeof classManifest>;

const count = (description: string): z.ZodInt => z.int().describe(description);

const counts = z.object({
  total: count('How many tenants it is for.'),
  updated: count('How many have applied the revision.'),
  failures: count('How many failed on it.'),
});

const rollout = counts.extend({
  state: z
    .enum(['Progressing', 'Paused', 'Halted', 'Complete'])
    .describe('Halted means that too many tenants failed, or that all of a wave were skipped.'),
  wave: count('The wave that it has come to, from 1.'),
  waves: z.array(counts).describe('The counts of each wave.'),
  failed: optional(z.array(z.string()), 'The first 20 tenants that failed.'),
  skipped: optional(
    z.array(z.string()),
    'The first 20 tenants that it passes over: they are paused, were stuck before it, or would gain or lose a control plane.',
  ),
  actor: actor.describe('Who began it.'),
  startedAt: z.string().describe('When it began.'),
  resumedAt: optional(
    z.string(),
    "When it was resumed after a halt. Tenants that were moved earlier can't halt it again.",
  ),
  soakUntil: optional(z.string(), 'When the wait after the current wave ends.'),
  promoted: optional(z.boolean(), 'It goes to all tenants at once, and no failure halts it.'),
});
export type Rollout = z.infer<typeof rollout>;

export const classStatus = z.object({
  observedGeneration: optional(z.int(), 'The last generation that a worker has read.'),
  revision: optional(z.int(), 'The revision that is being rolled out, or was last.'),
  completeRevision: optional(z.int(), 'The last revision whose rollout was complete. New tenants get this one.'),
  previousRevision: optional(z.int(), 'The complete revision before that.'),
  tenants: optional(z.int(), "How many tenants use the class. While any does, it can't be deleted."),
  rollout: optional(rollout, 'How far the revision has come.'),
  revisions: optional(z.array(revision), 'The last five revisions, to which a rollout can go back.'),
  observedPromotion: optional(z.string(), 'The last value of the annotation tenantry.io/promote that was acted on.'),
  observedResumption: optional(z.string(), 'The last value of the annotation tenantry.io/resume that was acted on.'),
  conditions: optional(z.array(condition), 'Ready once the rollout is complete; otherwise it says why not.'),
});
export type ClassStatus = z.infer<typeof classStatus>;

export interface TenantClass extends KubeObject {
  spec?: ClassSpec;
  status?: ClassStatus;
}
