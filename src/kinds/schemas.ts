import { z } from 'zod';
import {
  policyManifest,
  policyStatus,
  requestManifest,
  requestStatus,
  type PolicyManifest,
} from '../features/approvals/schema.js';
import { classManifest, classStatus, type ClassManifest } from '../features/classes/schema.js';
import {
  clusterManifest,
  clusterRegistration,
  clusterStatus,
  type ClusterManifest,
} from '../features/clusters/schema.js';
import {
  backupStoreManifest,
  backupStoreRegistration,
  backupStoreStatus,
  type BackupStoreManifest,
} from '../features/control-plane/backup/schema.js';
import {
  dataStoreManifest,
  dataStoreRegistration,
  dataStoreStatus,
  type DataStoreManifest,
} from '../features/control-plane/storage/schema.js';
import { hookManifest, hookStatus, type HookManifest } from '../features/hooks/schema.js';
import { roleManifest, roleStatus, type RoleManifest } from '../features/roles/schema.js';
import {
  claimManifest,
  claimStatus,
  placedClaimManifest,
  type ClaimManifest,
} from '../features/self-service/schema.js';
import type { ResourceSchemas } from '../platform/schema/crds.js';
import { tenantManifest, type TenantManifest } from '../tenant/schema.js';
import { tenantStatus } from '../tenant/status/schema.js';
import type { OwnKind, RegisteredKind } from './index.js';

interface KindSchemas extends ResourceSchemas {
  /** What the CRD holds, where that is less than a file must say. */
  stored?: z.ZodObject;
}

interface RegisteredSchemas {
  /** The body of its PUT, and that body's name in the OpenAPI document. */
  registration: { name: string; schema: z.ZodType<object> };
}

export type OwnManifest =
  | TenantManifest
  | RoleManifest
  | ClusterManifest
  | DataStoreManifest
  | BackupStoreManifest
  | ClaimManifest
  | ClassManifest
  | HookManifest
  | PolicyManifest;

type Table = Record<OwnKind, KindSchemas> & Record<RegisteredKind['name'], RegisteredSchemas>;

/** Apart from the kinds' definitions, so that the console and the CLI's start load no zod. */
export const KIND_SCHEMAS: Table = {
  Tenant: { manifest: tenantManifest, status: tenantStatus },
  TenantRole: { manifest: roleManifest, status: roleStatus },
  TenantClass: { manifest: classManifest, status: classStatus },
  Cluster: {
    manifest: clusterManifest,
    status: clusterStatus,
    registration: { name: 'Member', schema: clusterRegistration },
  },
  DataStore: {
    manifest: dataStoreManifest,
    status: dataStoreStatus,
    registration: { name: 'StoreRegistration', schema: dataStoreRegistration },
  },
  BackupStore: {
    manifest: backupStoreManifest,
    status: backupStoreStatus,
    registration: { name: 'BackupStoreRegistration', schema: backupStoreRegistration },
  },
  Hook: { manifest: hookManifest, status: hookStatus },
  ApprovalPolicy: { manifest: policyManifest, status: policyStatus },
  ApprovalRequest: { manifest: requestManifest, status: requestStatus },
  NamespaceClaim: { manifest: placedClaimManifest, stored: claimManifest, status: claimStatus },
};

/** A JSON Schema of every kind's manifest. Rules that span fields are CEL, which editors don't know, so they are left out. */
export function editorSchema(): object {
  const override = ({ jsonSchema }: { jsonSchema: Record<string, unknown> }): void => {
    for (const [key, value] of Object.entries(jsonSchema))
      if (key.startsWith('x-kubernetes') || (key === 'rules' && Array.isArray(value))) delete jsonSchema[key];
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Tenantry manifest',
    type: 'object',
    required: ['apiVersion', 'kind'],
    properties: { kind: { enum: Object.keys(KIND_SCHEMAS) } },
    allOf: Object.entries(KIND_SCHEMAS).map(([kind, { manifest }]) => ({
      if: { properties: { kind: { const: kind } }, required: ['kind'] },
      then: { ...z.toJSONSchema(manifest, { target: 'draft-7', override }), $schema: undefined },
    })),
  };
}
