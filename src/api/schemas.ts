import { z } from 'zod';
import type { QuotaUse } from '../client/describe.js';
import type { Plan } from '../client/plan.js';
import { SUBMITTED } from '../client/requests.js';
import { accessReport } from '../features/access-report/schema.js';
import { accessRequest } from '../features/approvals/schema.js';
import { requestAction, requestState } from '../features/approvals/status.js';
import type { RequestSummary } from '../features/approvals/summary.js';
import { backupSummary } from '../features/control-plane/backup/schema.js';
import { finding } from '../features/doctor/schema.js';
import type { OperationRecord } from '../features/history/schema.js';
import type { ClaimSummary } from '../features/self-service/client.js';
import { namespaceMarks } from '../features/self-service/schema.js';
import { fullestTenants, usageReport, usageSeries } from '../features/usage/schema.js';
import { shortNameOf } from '../kinds/definition.js';
import { CONFIG_KINDS, type ListedKind } from '../kinds/index.js';
import { KIND_SCHEMAS } from '../kinds/schemas.js';
import { ACTIONS } from '../platform/change-set.js';
import { actor } from '../tenant/actor-schema.js';
import { OPERATIONS } from '../tenant/operation.js';
import { tenantManifest, tenantSpec } from '../tenant/schema.js';
import { tenantStatus } from '../tenant/status/schema.js';
import { REGISTERED } from './caller.js';

const keys = z.record(z.string(), z.string()).optional();

const tenant = z.object({
  apiVersion: z.string(),
  kind: z.literal('Tenant'),
  metadata: z.looseObject({ name: z.string(), uid: z.string(), generation: z.int(), labels: keys, annotations: keys }),
  spec: tenantSpec.optional(),
  status: tenantStatus.optional(),
});

const changeSet = z.object({
  step: z.string(),
  cluster: z.string().optional(),
  changes: z.array(
    z.object({
      action: z.enum(ACTIONS),
      object: z.string(),
      detail: z.string().optional(),
      unconfirmed: z.boolean().optional().describe('It may have been made, but no answer was recorded.'),
    }),
  ),
  unchanged: z.int(),
  omitted: z.int().optional(),
});

const fault = z.object({
  file: z.string().optional(),
  path: z.string().optional(),
  line: z.int().optional(),
  message: z.string(),
});

const fields = z.array(z.object({ path: z.string(), from: z.string().optional(), to: z.string().optional() }));

const plan = z.object({
  kind: z.string(),
  name: z.string(),
  action: z.enum(['created', 'configured', 'unchanged', 'deleted']),
  steps: z.array(changeSet),
  problems: z.array(fault).describe('What would keep the manifest from being applied.'),
  notes: z.array(z.string()),
  fields: fields.optional().describe('The values of its spec that change.'),
  groups: z
    .array(z.object({ tenants: z.array(z.string()), fields, steps: z.array(changeSet), notes: z.array(z.string()) }))
    .optional()
    .describe("Of a class: its tenants that change, grouped by like change, with the steps of each group's first."),
}) satisfies z.ZodType<Plan>;

const timing = { startedAt: z.iso.datetime(), durationMs: z.number() };

const grants = z.array(
  z.object({
    role: z.string(),
    subjects: z.array(z.string()),
    namespaces: z.array(z.string()).optional(),
    expiresAt: z.string().optional(),
    source: z.string().describe('spec, default, class NAME or request NAME.'),
  }),
);

const operation = z.object({
  id: z.string(),
  tenant: z.string(),
  cluster: z.string().optional(),
  uid: z.string(),
  operation: z.enum(OPERATIONS),
  generation: z.int(),
  revision: z.string(),
  actor,
  class: z.object({ name: z.string(), revision: z.int(), author: actor }).optional(),
  authors: z.array(actor).optional().describe('Everybody whose change it carries out.'),
  fields: fields.optional().describe('The labels, annotations and values of the spec that changed.'),
  gained: grants.optional(),
  lost: grants.optional(),
  access: z.object({ grants, namespaces: z.array(z.string()), suspended: z.boolean().optional() }).optional(),
  baseline: z.boolean().optional().describe("The earlier values aren't known, so all that is set is listed."),
  outcome: z.enum(['succeeded', 'failed', 'interrupted', 'running']),
  message: z.string().optional(),
  ...timing,
  workflowId: z.string(),
  runId: z.string(),
  steps: z.array(
    changeSet.extend({
      state: z.enum(['done', 'running', 'waiting', 'retrying', 'failed', 'interrupted']),
      ...timing,
      attempts: z.int(),
      progress: z.string().optional(),
      revoked: z.array(z.string()).optional(),
      failures: z.array(z.string()),
    }),
  ),
}) satisfies z.ZodType<OperationRecord>;

const quotaUse = z.object({
  resource: z.string(),
  scope: z.string().optional(),
  total: z.string(),
  used: z.string(),
  percent: z.number(),
  namespaces: z.array(z.object({ name: z.string(), share: z.string(), used: z.string() })),
}) satisfies z.ZodType<QuotaUse>;

const claim = z.object({
  name: z.string(),
  phase: z.enum(['Pending', 'Ready', 'Refused', 'Held', 'Restoring', 'Deleting', 'Deleted']),
  message: z.string(),
  expiresAt: z.string().optional(),
}) satisfies z.ZodType<ClaimSummary>;

const request = z.object({
  name: z.string(),
  tenant: z.string(),
  action: requestAction,
  requester: z.string().describe("Empty if Kubernetes didn't record who it was."),
  state: requestState,
  summary: z.string(),
  reason: z.string().optional(),
  expiresAt: z.string().optional(),
  message: z.string().optional(),
  createdAt: z.string().optional(),
  uid: z.string().optional(),
  finished: z.boolean().optional(),
}) satisfies z.ZodType<RequestSummary>;

const object = {
  apiVersion: z.string(),
  kind: z.string(),
  metadata: z.looseObject({ name: z.string(), labels: keys }),
};

/** A kind's object, its list, and what its PUT takes. */
function bodiesOf(kind: ListedKind): [string, z.ZodType][] {
  const name = shortNameOf(kind);
  const { manifest, status } = KIND_SCHEMAS[kind.name];
  // The spec's own description speaks to whoever writes one.
  const spec = (manifest.shape.spec as z.ZodType).meta({ description: undefined });
  const stored = z.object({ ...object, spec, ...(status && { status: status.optional() }) });
  const put =
    kind.writtenBy === 'add' ? KIND_SCHEMAS[kind.name].registration : { name: `${name}Manifest`, schema: manifest };
  return [
    [name, stored],
    [`${name}List`, z.object({ items: z.array(stored) })],
    [put.name, put.schema],
  ];
}

/** The bodies of the API, by their names in the OpenAPI document. */
export const SCHEMAS = {
  TenantManifest: tenantManifest,
  TenantSpec: tenantSpec,
  Tenant: tenant,
  TenantList: z.object({
    items: z.array(tenant),
    continue: z.string().optional().describe('Pass it back for the next page.'),
    total: z.int().optional().describe('Of a search: how many it finds, on all pages.'),
    offset: z.int().optional().describe('Of a search: how many come before this page.'),
    phases: z
      .record(z.string(), z.int())
      .optional()
      .describe('Of a search: how many it finds in each phase, whichever was asked for.'),
  }),
  Description: z.object({
    tenant,
    effective: z.looseObject({}).describe("The spec with its class's values and its defaults filled in."),
    origins: z
      .array(
        z.object({
          path: z.string(),
          value: z.string(),
          from: z.enum(['tenant', 'class']),
          locked: z.boolean().optional(),
        }),
      )
      .optional()
      .describe('For a tenant with a class: where each value comes from.'),
    quota: z.array(quotaUse),
  }),
  Plan: plan,
  Operation: operation,
  History: z.object({
    items: z.array(operation),
    warnings: z.array(z.string()).optional().describe('Why operations may be missing.'),
  }),
  Verification: z.object({ store: z.string(), files: z.int(), operations: z.int(), faults: z.array(z.string()) }),
  AccessReport: accessReport,
  UsageReport: usageReport,
  UsageSeries: usageSeries,
  FullestTenants: fullestTenants,
  Findings: z.object({ items: z.array(finding) }),
  Receipt: z.object({
    name: z.string(),
    action: z.enum(SUBMITTED),
    revision: z.string().describe('Operations that answer this request carry the same value.'),
    done: z.boolean(),
    tenant: tenant.optional().describe('As last seen; absent once it is gone.'),
    warnings: z
      .array(z.string())
      .optional()
      .describe("For a new tenant from a backup: what was left out of the backup's spec."),
    links: z.object({ self: z.string(), events: z.string(), history: z.string() }),
  }),
  ...Object.fromEntries(CONFIG_KINDS.flatMap(bodiesOf)),
  Labels: z.strictObject({ labels: z.record(z.string(), z.string()) }),
  BackupList: z.object({
    items: z.array(backupSummary),
    warnings: z
      .array(z.object({ store: z.string(), message: z.string() }))
      .describe("The stores that couldn't be read."),
  }),
  ForeignObjects: z.looseObject({}).describe('YAML documents, or a List.'),
  Import: z.object({
    items: z.array(z.looseObject(object)),
    yaml: z.string(),
    losses: z.array(fault),
    notes: z.array(fault),
  }),
  JoinCommand: z.object({ command: z.string(), expiresAt: z.iso.datetime() }),
  NamespaceMarks: namespaceMarks,
  Claim: claim,
  ClaimList: z.object({ items: z.array(claim) }),
  AccessRequest: accessRequest,
  Request: request,
  RequestList: z.object({ items: z.array(request) }),
  Session: z.object({
    user: z.string(),
    temporalUrl: z.string().optional(),
    mayAdd: z.array(z.enum(REGISTERED)).describe('What the caller has the rights to register.'),
  }),
  Rights: z.object({ allowed: z.array(z.string()).describe('Each as VERB RESOURCE, such as "update tenants".') }),
  Problem: z.object({ title: z.string(), status: z.int(), detail: z.string(), errors: z.array(fault).optional() }),
};

export type SchemaName = keyof typeof SCHEMAS;
