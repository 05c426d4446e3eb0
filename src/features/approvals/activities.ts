import { reportState } from '../../activities/report-state.js';
import type { Kube } from '../../platform/kube/kube.js';
import { poll } from '../../platform/poll.js';
import { ensureBinding, ensureRole, RBAC_GROUP, type Binding, type Role } from '../../platform/rbac/index.js';
import { RBAC_VERSION } from '../../platform/rbac/types.js';
import { waitingFor } from '../../platform/temporal/failures.js';
import { hasAppliedSettings } from '../../tenant/additions.js';
import type { TenantCache } from '../../tenant/cache.js';
import { API_VERSION, approverRoleName, GROUP, Label } from '../../tenant/names.js';
import { onManagementCluster } from '../../tenant/per-cluster.js';
import type { Tenant } from '../../tenant/schema.js';
import { isInOrder, isWell } from '../../tenant/settled.js';
import { rbacStore } from '../install/foundation.js';
import { selectsTenant, versionOfPolicy } from './coverage.js';
import type { ApprovalPolicy } from './schema.js';
import { policiesOf } from './state.js';

const PATIENCE_MS = 8000;

/** Approvers may read and patch requests. Admission decides what a patch may do, and asks for the verb `approve`. */
async function ensureRights(kube: Kube, { metadata: { name, uid = '' }, spec }: ApprovalPolicy): Promise<void> {
  const metadata = {
    name: approverRoleName(name),
    labels: { [Label.installation]: 'true' },
    ownerReferences: [{ apiVersion: API_VERSION, kind: 'ApprovalPolicy', name, uid }],
  };
  const role: Role = {
    apiVersion: RBAC_VERSION,
    kind: 'ClusterRole',
    metadata,
    rules: [
      { apiGroups: [GROUP], resources: ['approvalrequests'], verbs: ['get', 'list', 'watch', 'patch'] },
      { apiGroups: [GROUP], resources: ['approvalpolicies'], resourceNames: [name], verbs: ['get', 'approve'] },
    ],
  };
  const binding: Binding = {
    apiVersion: RBAC_VERSION,
    kind: 'ClusterRoleBinding',
    metadata,
    roleRef: { apiGroup: RBAC_GROUP, kind: 'ClusterRole', name: metadata.name },
    subjects: spec.approvers,
  };
  // Those of an earlier policy of this name are about to be collected.
  for (const { kind } of [role, binding]) {
    const live = await kube.get(kind, metadata.name);
    if (live && !live.metadata.ownerReferences?.some((owner) => owner.uid === uid)) await kube.delete(live);
  }
  await ensureRole(rbacStore(kube), role, { mode: 'strict' });
  await ensureBinding(rbacStore(kube), binding, { mode: 'strict' });
}

/** Gives the approvers their rights, and reports the policy Ready once the tenants that it selects are under it. */
export async function preparePolicy(kube: Kube, name: string, known?: Pick<TenantCache, 'allTenants'>): Promise<void> {
  const policy = await kube.get<ApprovalPolicy>('ApprovalPolicy', name);
  if (!policy) return;
  await ensureRights(kube, policy);
  if (isInOrder(policy)) return;
  const isUnder = (tenant: Tenant): boolean =>
    policiesOf(tenant).some((one) => one.name === name && one.version === versionOfPolicy(policy));
  const lags = (tenant: Tenant): boolean =>
    selectsTenant(policy, tenant) &&
    (!isUnder(tenant) ||
      (isWell(tenant.status?.phase) && !hasAppliedSettings(onManagementCluster(tenant))) ||
      tenant.status?.conditions?.[0]?.reason === 'Progressing');
  let all: Tenant[] = [];
  await poll(async () => !(all = known?.allTenants() ?? (await kube.list('Tenant'))).some(lags), {
    forMs: PATIENCE_MS,
    signal: kube.settings.signal,
  });
  const lagging = all.filter((tenant) => selectsTenant(policy, tenant) && !isUnder(tenant));
  if (lagging.length === 0) return reportState(kube, policy, {}, 'Ready', 'it is in force');
  const waiting = waitingFor(lagging.map(({ metadata }) => `the tenant "${metadata.name}"`));
  await reportState(kube, policy, {}, 'Preparing', waiting.message);
  throw waiting;
}
