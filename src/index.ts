export * from './client/index.js';
export { ApiError } from './platform/kube/errors.js';
export {
  backupStoreManifest,
  type BackupStore,
  type BackupStoreManifest,
  type BackupStoreSpec,
  type BackupSummary,
} from './features/control-plane/backup/schema.js';
export { classManifest, type ClassManifest, type ClassSpec, type TenantClass } from './features/classes/schema.js';
export { clusterManifest, type Cluster, type ClusterManifest, type ClusterSpec } from './features/clusters/schema.js';
export type { ControlPlaneSpec } from './features/control-plane/schema.js';
export {
  dataStoreManifest,
  type DataStore,
  type DataStoreManifest,
  type DataStoreSpec,
} from './features/control-plane/storage/schema.js';
export {
  ConflictError,
  InputError,
  NotFoundError,
  UnavailableError,
  UserError,
  type Problem,
} from './platform/errors.js';
export type { Grant, HistoryQuery, OperationRecord, StepRecord, Verification } from './features/history/schema.js';
export type { AccessQuery, AccessReport, AccessRow } from './features/access-report/schema.js';
export type { UsageQuery, UsageReport, UsageRow } from './features/usage/schema.js';
export type { DoctorOptions, Finding } from './features/doctor/schema.js';
export type { Actor } from './tenant/operation.js';
export type { Change, ChangeSet } from './platform/change-set.js';
export type {
  HookAnswer,
  HookCall,
  HookEvent,
  HookEventName,
  HookTenant,
  HookWorkflowResult,
} from './features/hooks/payloads.js';
export { hookManifest, type Hook, type HookManifest, type HookSpec } from './features/hooks/schema.js';
export {
  policyManifest,
  type AccessRequest,
  type ApprovalPolicy,
  type ApprovalRequest,
  type PolicyManifest,
} from './features/approvals/schema.js';
export type { Requests } from './features/approvals/client.js';
export type { RequestSummary } from './features/approvals/summary.js';
export { roleManifest, type RoleManifest, type TenantRole } from './features/roles/schema.js';
export { tenantStatus, type Phase, type TenantStatus } from './tenant/status/schema.js';
export { tenantManifest, tenantSpec, type Tenant, type TenantManifest, type TenantSpec } from './tenant/schema.js';
export * as rbac from './platform/rbac/index.js';
