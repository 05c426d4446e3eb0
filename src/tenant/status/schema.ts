import { z } from 'zod';
import { approvalStatusFields } from '../../features/approvals/status.js';
import { appliedClass, assignedClass } from '../../features/classes/assigned.js';
import { hookStatusFields } from '../../features/hooks/status.js';
import { optional } from '../../platform/schema/fields.js';
import { PHASES } from './phases.js';

export { PHASES };
export type Phase = (typeof PHASES)[number];

const text = (description: string): z.ZodString => z.string().describe(description);
const names = z.array(z.string());

export const condition = z.object({
  type: text('What the condition is about, such as Ready.'),
  status: z.enum(['True', 'False', 'Unknown']).describe('Whether it holds.'),
  reason: text('The cause in one word, for programs.'),
  message: text('The cause in a sentence, for people.'),
  observedGeneration: optional(z.int(), 'The generation that it speaks of.'),
  lastTransitionTime: text('When its status last changed.'),
});
export type Condition = z.infer<typeof condition>;

/** What a DataStore and a BackupStore both report. */
export const storeStatus = z.object({
  secretVersion: optional(z.string(), 'The resourceVersion of the Secret that was last tried.'),
  conditions: optional(z.array(condition), 'Whether a worker could use the store, and if not, why.'),
});
export type StoreStatus = z.infer<typeof storeStatus>;

const request = z.object({
  id: text("The request's id."),
  action: text('What was asked for.'),
  actor: text('The user who asked.'),
  generation: z.int().describe("The Tenant's generation at that time."),
});
export type TenantRequest = z.infer<typeof request>;

const amounts = z.record(z.string(), z.string());

const share = z.object({
  name: text('The namespace.'),
  hard: amounts.describe('Its share of the totals, by resource.'),
  used: amounts.describe('What it uses, by resource.'),
});

const quota = z.object({
  hard: amounts.describe('The totals that are enforced, by resource.'),
  used: amounts.describe('What all the namespaces use together, by resource.'),
  parked: optional(amounts, 'How much of that use is in claimed namespaces that are being deleted.'),
  exceeded: optional(names, 'Resources whose use is above the total, so that no more is admitted.'),
  uncounted: optional(names, "Resources that Kubernetes doesn't count, so that they limit nothing."),
  namespaces: optional(z.array(share), "Each namespace's share and use. Left out past 5,000 amounts."),
});
export type QuotaStatus = z.infer<typeof quota>;

const deletion = z.object({
  heldUntil: optional(z.string(), 'When the grace period ends.'),
  braked: optional(z.boolean(), 'Held by the deletion brake until an operator confirms or restores.'),
  final: optional(z.boolean(), 'The tenant can no longer be restored.'),
});

const credential = z.object({
  id: text('The id of this issuance. Each is an identity of its own, so that it can be revoked.'),
  issuer: text('What issued it.'),
  secret: text('The Secret in tenantry-system that holds the kubeconfig.'),
  expiresAt: text('When it expires.'),
  renewAt: text('When it is renewed.'),
});

const clusterState = z.object({
  name: text("The Cluster's name."),
  state: z.enum(['Pending', 'Succeeded', 'Failed']).describe('Whether the spec has been applied there.'),
  message: optional(z.string(), 'What the tenant waits for there, or what failed.'),
  observedVersion: optional(z.string(), 'Identifies the Cluster, placement and roles that were last applied.'),
});
export type ClusterState = z.infer<typeof clusterState>;

/** Both CAs are trusted from the first to the last but one. The new one signs for clients from the second on. */
export const CA_STAGES = ['trusting', 'signing', 'waiting', 'serving', 'dropping'] as const;

const caRotation = z.object({
  id: text('The value for the annotation tenantry.io/complete-ca-rotation that completes this rotation.'),
  stage: z.enum(CA_STAGES).describe('How far it has come. At "waiting", an operator runs "tenantry ca complete".'),
});

const controlPlane = z.object({
  namespace: optional(z.string(), 'The namespace in which its pods run.'),
  dataStore: optional(z.string(), 'The DataStore that holds its data.'),
  storageName: optional(z.string(), 'Its prefix or database, and its user, on the DataStore.'),
  id: optional(z.string(), 'The UID of its kube-system namespace. Set once a node can join.'),
  endpoint: optional(z.string(), 'Where nodes and users reach its API server.'),
  version: optional(z.string(), 'The last version that was rolled out.'),
  clusterIP: optional(z.string(), "Its Service's cluster IP."),
  nodePorts: optional(z.record(z.string(), z.int()), "Its Service's node ports, by name."),
  prepared: optional(z.string(), 'A digest of the roles and policies that were last installed in it.'),
  offline: optional(z.enum(['Hibernated', 'Moving']), 'Why its pods are stopped. Moving is a migration or a restore.'),
  writesRefusedMs: optional(z.int(), 'For how many milliseconds its last migration or restore refused writes.'),
  caRotation: optional(caRotation, 'The rotation of its CA that is under way.'),
  certificateAuthorityData: optional(z.string(), 'The CAs that it trusts, from its first rotation on.'),
  restored: optional(z.string(), 'Identifies the last restore from a backup.'),
  epoch: optional(z.string(), "Changes whenever the tenant's kubeconfig is to be issued anew."),
});
export type ControlPlaneStatus = z.infer<typeof controlPlane>;

const outcome = z.object({
  request: text('Identifies the request.'),
  error: optional(z.string(), 'Why it failed, if it did.'),
});

const observed = z.object({
  restore: optional(z.string(), 'The time in the annotation tenantry.io/restore-backup.'),
  caRotation: optional(z.string(), 'The value of the annotation tenantry.io/rotate-ca.'),
  caCompletion: optional(z.string(), 'The value of the annotation tenantry.io/complete-ca-rotation.'),
  asleep: optional(z.boolean(), 'Whether hibernation was asked for.'),
});

const lastBackup = z.object({
  name: text("The backup's name."),
  store: text('The BackupStore that holds it.'),
  createdAt: text('When it was made.'),
  keys: z.int().describe("How many of the DataStore's keys it holds."),
});

const halted = z.object({
  generation: z.int().describe("The Tenant's generation at that time."),
  classAssignedAt: optional(z.string(), 'When it was given the revision of its class that it was on.'),
  request: optional(z.string(), 'The request that was being carried out.'),
  message: text('What failed.'),
});

const chores = z.object({
  observed: optional(observed, 'The requests that the last operation answered.'),
  backup: optional(outcome, 'The last request for a backup that was acted on.'),
  lastBackup: optional(lastBackup, 'The last backup that succeeded.'),
  restore: optional(outcome, 'The last restore in place that failed.'),
  caRotation: optional(outcome, 'The last request to rotate the CA, or to complete that, which was refused.'),
  objected: optional(z.boolean(), 'The tenant is Failed because of what its cluster holds, until that changes.'),
  halted: optional(halted, 'An upgrade, migration or restoreFrom that failed. Applying the Tenant again retries it.'),
});
export type MaintenanceStatus = z.infer<typeof chores>;

const recorded = z.object({
  key: text('Identifies the generation, labels and annotations.'),
  resourceVersion: text("The Tenant's resourceVersion at that time."),
  state: optional(z.string(), 'Its values and grants, compressed. Left out past 192 KiB.'),
});

const statusOnCluster = z.object({
  phase: optional(
    z.enum(PHASES),
    'Ready means usable, with the quota enforced, and Suspended read-only or hibernated. Degraded is retried; Failed needs a change by you.',
  ),
  observedGeneration: optional(z.int(), 'The last generation that ended Ready or Failed.'),
  class: optional(appliedClass, 'The revision of its class that last ended Ready or Failed.'),
  conditions: optional(
    z.array(condition),
    'Ready is always listed, and names what the tenant waits for or fails on. Reconciling, Stalled, Paused, QuotaLow, OverQuota, BackupFailed, AwaitingApproval and Expiring are listed while true.',
  ),
  clusters: optional(z.array(clusterState), "The tenant's state on each cluster."),
  namespaces: optional(names, 'The namespaces that the tenant holds.'),
  namespaceCount: optional(z.int(), 'How many namespaces it holds.'),
  releasedNamespaces: optional(names, 'Namespaces that were dropped from the spec: no access, contents kept.'),
  claimedNamespaces: optional(names, 'The namespaces that its owners made through self-service.'),
  heldNamespaces: optional(names, 'Namespaces whose claims were deleted: no access, and they can be restored.'),
  quota: optional(quota, "The quota's totals and use on one cluster; at the top level, on local."),
  scopedQuotas: optional(z.record(z.string(), quota), 'The same for each scoped quota, by name.'),
  deletion: optional(deletion, 'How far a deletion has come, once access has ended.'),
  controlPlane: optional(controlPlane, "The state of the tenant's own control plane."),
  chores: optional(chores, "How the control plane's last backup, restore, upgrade, migration or CA rotation ended."),
  suspended: optional(z.boolean(), 'Whether a suspension is in force.'),
  credential: optional(credential, "The certificate or token in the tenant's kubeconfig."),
  paused: optional(z.boolean(), 'Repair and renewal are stopped, by the annotation tenantry.io/paused.'),
  observedRotation: optional(z.string(), 'The last value of the annotation tenantry.io/rotate that was acted on.'),
  observedAccess: optional(z.string(), 'A digest of the namespaces and access that were last applied.'),
  observedAdditions: optional(names, 'The time-limited grants and the approval policies that were last applied.'),
  announcedExpiry: optional(z.string(), 'The value of spec.expiresAt that has been announced.'),
  ...hookStatusFields,
  ...approvalStatusFields,
  lastRequest: optional(request, 'The last request that came with an authenticated actor.'),
  recorded: optional(recorded, 'The manifest as history last recorded it, from which the next change is measured.'),
  observedDisposal: optional(z.string(), 'The last request to purge or abandon that was acted on.'),
  released: optional(z.boolean(), 'The tenant is not placed on this cluster, and has no access to it.'),
  mirror: optional(
    z.boolean(),
    "The tenant is not placed here; its namespaces are here for member clusters' accounts.",
  ),
  done: optional(z.boolean(), 'This cluster has been cleaned or abandoned.'),
});
export type StatusOnCluster = z.infer<typeof statusOnCluster>;

export const tenantStatus = statusOnCluster.extend({
  parts: optional(
    z.record(z.string(), statusOnCluster),
    'With a control plane, or any placement but [local]: the status on each cluster, by name. The other fields sum these up.',
  ),
  assignedClass: optional(assignedClass, 'The revision of its class that the tenant is to have, with its template.'),
  unplaced: optional(z.array(clusterState), "Clusters that the spec names and that can't take tenants."),
});
export type TenantStatus = z.infer<typeof tenantStatus>;
