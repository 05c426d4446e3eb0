export * from './client/index.js';
export { ApiError } from './kube/errors.js';
export {
  backupStoreManifest,
  type BackupStore,
  type BackupStoreManifest,
  type BackupStoreSpec,
  type BackupSummary,
} from './model/backup-store.js';
export { clusterManifest, type Cluster, type ClusterManifest, type ClusterSpec } from './model/cluster.js';
export type { ControlPlaneSpec } from './model/control-plane.js';
export { dataStoreManifest, type DataStore, type DataStoreManifest, type DataStoreSpec } from './model/data-store.js';
export { ConflictError, InputError, NotFoundError, UnavailableError, UserError, type Problem } from './model/errors.js';
export type { OperationRecord, StepRecord } from './model/history.js';
export type { Actor, Change, ChangeSet } from './model/operation.js';
export { roleManifest, type RoleManifest, type TenantRole } from './model/role.js';
export { tenantStatus, type Phase, type TenantStatus } from './model/status.js';
export { tenantManifest, tenantSpec, type Tenant, type TenantManifest, type TenantSpec } from './model/tenant.js';
export * as rbac from './rbac/index.js';
