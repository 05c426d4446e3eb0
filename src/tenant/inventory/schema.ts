import { z } from 'zod';
import { coveringPolicy } from '../../features/approvals/status.js';
import { assignedClass } from '../../features/classes/assigned.js';
import { ISSUERS } from '../../features/credentials/schema.js';
import { UserError } from '../../platform/errors.js';
import { identify, type DataObject } from '../../platform/kube/objects.js';
import { actor } from '../actor-schema.js';
import { Annotation } from '../names.js';

export const INVENTORY_KEY = 'inventory.json';

const identity = z.object({
  id: z.string(),
  issuer: z.enum(ISSUERS),
  /** The Cluster's credential settings when it was chosen; different ones call for a new credential. */
  settings: z.string(),
  /** Set once a successor exists: it keeps its access until it expires at this time. */
  until: z.string().optional(),
});
export type Identity = z.infer<typeof identity>;

const keys = z.record(z.string(), z.string()).optional();

const inventory = z.object({
  version: z.literal(1),
  namespaces: z.array(z.string()),
  released: z.array(z.string()),
  identities: z.array(identity),
  /** Service accounts that may exist, recorded until they are seen to be gone. */
  serviceAccounts: z.array(z.string()),
  /** Policies that were in place, as NAMESPACE/NAME or * for all. They stay ours if somebody strips their labels. */
  policies: z.array(z.string()).optional(),
  rotation: z.string().optional(),
  /** Namespaces that were granted to claims. Present for as long as the claims' own namespace may exist. */
  claimed: z.array(z.string()).optional(),
  /** What a claimed namespace used when its claim was deleted. It counts until the namespace is gone. By NAMESPACE, or for a scoped quota NAMESPACE/QUOTA. */
  parked: z.record(z.string(), z.record(z.string(), z.string())).optional(),
  /** The recent deletions of claims that the brake let through: the time of each, by the claim's UID. */
  claimDeletions: keys,
  /** In the management cluster: the member clusters that may hold something of the tenant's, each with an inventory of its own. */
  clusters: z.array(z.string()).optional(),
  /** On a member cluster: the UID of the Tenant that the identities were issued to. */
  uid: z.string().optional(),
  /** Of its control plane. It shows that keys are lost, and must not be made anew. */
  storageName: z.string().optional(),
  /** In a tenant's own cluster: the restore after which the identities were issued. */
  restored: z.string().optional(),
  /** The revision of its class, for a Tenant that comes back without its status. */
  class: assignedClass.optional(),
  /** The kinds that `spec.resources` has ever put into its namespaces. */
  resourceKinds: z.array(z.object({ apiVersion: z.string(), kind: z.string(), plural: z.string() })).optional(),
  /** The approval policies that it is under, for a Tenant that comes back without its status. */
  approvalPolicies: z.array(coveringPolicy).optional(),
  /** A deleted Tenant that is to be created again. */
  restoring: z
    .object({
      uid: z.string(),
      actor,
      labels: keys,
      annotations: keys,
      spec: z.unknown().optional(),
      roles: z
        .array(z.object({ name: z.string(), labels: keys, annotations: keys, spec: z.unknown().optional() }))
        .optional(),
    })
    .optional(),
  /** UIDs of restored Tenants whose members' bindings are still to be put back. */
  restoredFrom: z.array(z.string()).optional(),
});

/** What a tenant has been given. Written ahead of what it lists, and kept apart from the Tenant so that it outlives it. */
export type Inventory = z.infer<typeof inventory>;

export class DamagedInventory extends UserError {}

export function parseInventory(record: DataObject | undefined): Inventory {
  if (!record) return { version: 1, namespaces: [], released: [], identities: [], serviceAccounts: [] };
  try {
    return inventory.parse(JSON.parse(record.data?.[INVENTORY_KEY] ?? ''));
  } catch {
    throw new DamagedInventory(
      `${identify(record)} is damaged or from a newer Tenantry: restore it, or delete it to rebuild it from the spec`,
    );
  }
}

const issuance = z.object({
  id: z.string(),
  issuer: z.string(),
  expiresAt: z.string(),
  renewAt: z.string(),
  sha256: z.string(),
});

/** What a kubeconfig Secret says of its contents. Nothing in it is secret. */
export type Issuance = z.infer<typeof issuance>;

export function parseIssuance(secret: DataObject | undefined): Issuance | undefined {
  try {
    return issuance.parse(JSON.parse(secret?.metadata.annotations?.[Annotation.credential] ?? ''));
  } catch {
    return undefined;
  }
}
