import { MOST_BODY_BYTES, TooLarge } from '../../platform/kube/body.js';
import { withDeadline } from '../../platform/kube/deadline.js';
import { ApiError, tolerate } from '../../platform/kube/errors.js';
import type { Kind } from '../../platform/kube/kinds.js';
import type { Kube, ListOptions, Page } from '../../platform/kube/kube.js';
import type { DataObject, KubeObject } from '../../platform/kube/objects.js';
import { pace } from '../../platform/pace.js';
import { inParallel } from '../../platform/parallel.js';
import { ownQueue } from '../../platform/temporal/own-queue.js';
import { heartbeating } from '../../platform/temporal/to-failure.js';
import { operationDue, renewalDue } from '../../tenant/due.js';
import { isUninstalling } from '../../tenant/installation.js';
import { readClusters, readClustersAndRoles, readRoles } from '../../tenant/intent.js';
import { INVENTORY_KEY } from '../../tenant/inventory/schema.js';
import { inventoryName, Label, LOCAL_CLUSTER, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import type { TenantOnCluster } from '../../tenant/on-cluster.js';
import {
  BACKUP_STORE_WORKFLOW,
  CLASS_WORKFLOW,
  CLUSTER_WORKFLOW,
  DATA_STORE_WORKFLOW,
  HOOK_WORKFLOW,
  POLICY_WORKFLOW,
  ROLE_WORKFLOW,
  TENANT_WORKFLOW,
} from '../../tenant/operation.js';
import { memberClustersOf, nameOnCluster, onManagementCluster, tenantOn } from '../../tenant/per-cluster.js';
import { priorityOf } from '../../tenant/priority.js';
import type { Tenant } from '../../tenant/schema.js';
import { isInOrder } from '../../tenant/settled.js';
import { statusReason } from '../../tenant/status/reason.js';
import { customRolesOf, isLive, targetOf, type ClustersAndRoles } from '../../tenant/target-cluster.js';
import { countSweeps } from '../../tenant/temporal/prepare.js';
import { ensureRunning, signalReconcile } from '../../tenant/temporal/start.js';
import { sweepInOrder, type SweepActivities } from '../../workflows/sweep-order.js';
import { readPolicies } from '../approvals/coverage.js';
import { isUnderWay } from '../classes/kind.js';
import type { TenantClass } from '../classes/schema.js';
import { credentialDue } from '../clusters/activities.js';
import type { MemberClusters } from '../clusters/member-clusters.js';
import type { BackupStore } from '../control-plane/backup/schema.js';
import { failedOnConflict, hasPlaneAtRest, needsRenewal, needsRenewalAlone } from '../control-plane/drift.js';
import { hasSchedules, syncSchedules } from '../control-plane/maintenance/activities.js';
import { isHosted } from '../control-plane/state.js';
import { savedTenant } from '../deletion/undo/steps.js';
import { wakeOwing } from '../hooks/activities.js';
import { readHooks } from '../hooks/due.js';
import { readSources } from '../resources/sources.js';
import { confirmDrift } from './drift.js';
import type { WatchedKind } from './object-cache.js';
import { MEMBER_CLUSTER_MS, wakeDrifted, type SweepContext } from './sweep-drift.js';

const PAGE = { tenants: 500, inventories: 2000 };

const countOf = (woken: unknown[]): number => woken.flat().filter(Boolean).length;

/** Where objects are large, the page is shorter. For a token that has expired, Kubernetes offers one that goes on from the same name. */
async function readPage<T extends KubeObject>(
  kube: Kube,
  kind: Kind,
  options: ListOptions & { limit: number },
): Promise<Page<T>> {
  try {
    return await kube.with({ mostBytes: MOST_BODY_BYTES }).page<T>(kind, options);
  } catch (error) {
    if (error instanceof TooLarge && options.limit > 1)
      return readPage(kube, kind, { ...options, limit: Math.ceil(options.limit / 4) });
    const offered = error instanceof ApiError && error.status === 410 && error.body.metadata?.continue;
    if (offered && offered !== options.continue) return readPage(kube, kind, { ...options, continue: offered });
    throw error;
  }
}

const readTenants = (management: Kube, page: string | undefined): Promise<Page<Tenant>> =>
  readPage(management, 'Tenant', { limit: PAGE.tenants, continue: page });

const settingsFor = async (management: Kube, tenants: Tenant[]): Promise<ClustersAndRoles> => ({
  clusters: await readClusters(management),
  roles: tenants.some((tenant) => customRolesOf(tenant).length > 0) ? await readRoles(management) : [],
  sources: await readSources(management, tenants, { contents: false }),
});

async function wakeSettings({ management, queue }: SweepContext): Promise<number> {
  const start = (type: string, objects: KubeObject[]): Promise<boolean[]> =>
    inParallel(objects, ({ metadata }) => ensureRunning(queue, metadata.name, type));
  const { clusters, roles } = await readClustersAndRoles(management);
  const woken = [
    await start(
      CLUSTER_WORKFLOW,
      clusters.filter((cluster) => !isInOrder(cluster)),
    ),
    await start(
      ROLE_WORKFLOW,
      roles.filter((role) => (isLive(role) || role.metadata.deletionTimestamp) && !isInOrder(role)),
    ),
  ];
  // A signal, since a run that is retrying or waiting would never come back to the credential. Its probe reports a bad Secret.
  await inParallel(
    clusters,
    async (cluster) =>
      (await credentialDue(management, cluster).catch(() => false)) &&
      signalReconcile(queue, cluster.metadata.name, {}, CLUSTER_WORKFLOW),
  );
  await start(DATA_STORE_WORKFLOW, (await management.list('DataStore').catch(tolerate(404))) ?? []);
  const backupStores = (await management.list<BackupStore>('BackupStore').catch(tolerate(404))) ?? [];
  await start(
    BACKUP_STORE_WORKFLOW,
    backupStores.filter((store) => !isInOrder(store)),
  );
  const classes = (await management.list<TenantClass>('TenantClass').catch(tolerate(404))) ?? [];
  woken.push(await start(CLASS_WORKFLOW, classes.filter(isUnderWay)));
  await start(POLICY_WORKFLOW, await readPolicies(management));
  await start(
    HOOK_WORKFLOW,
    (await readHooks(management)).filter((hook) => !isInOrder(hook)),
  );
  woken.push(await wakeOwing(management, queue));
  return countOf(woken);
}

async function wakeDue(
  { management, queue }: SweepContext,
  tenants: Tenant[],
  isQueued: (name: string) => boolean,
): Promise<number> {
  const settings = await settingsFor(management, tenants);
  const wake = async (stored: Tenant): Promise<unknown[]> => {
    await pace();
    const woken: unknown[] = [];
    for (const cluster of [LOCAL_CLUSTER, ...memberClustersOf(stored)]) {
      const tenant = tenantOn(stored, cluster);
      const [name, target] = [nameOnCluster(stored.metadata.name, cluster), tenant && targetOf(tenant, settings)];
      const now = new Date();
      // The worker's queue may take hours, by when a credential could have expired.
      if (tenant && operationDue(tenant, target, now) && (!isQueued(name) || renewalDue(tenant, now)))
        woken.push(await ensureRunning(queue, name, TENANT_WORKFLOW, priorityOf(tenant, target)));
    }
    // A run that sleeps through a grace period hears nothing of its CRD's deletion.
    const local = onManagementCluster(stored);
    if (statusReason(local) === 'Held' && (await isUninstalling(management, local)))
      woken.push(await signalReconcile(queue, stored.metadata.name, {}));
    return woken;
  };
  return countOf(await inParallel(tenants, wake));
}

async function wakeRestores({ management, queue }: SweepContext, records: DataObject[]): Promise<number> {
  const names = records.flatMap((record) => {
    const name = record.metadata.labels?.[Label.tenant] ?? '';
    const likely = record.metadata.name === inventoryName(name) && record.data?.[INVENTORY_KEY]?.includes('restoring');
    return likely && savedTenant(record) ? [name] : [];
  });
  return countOf(
    await inParallel(names, async (name) => !(await management.get('Tenant', name)) && ensureRunning(queue, name)),
  );
}

async function wakePlanes(
  { management, queue }: SweepContext,
  memberClusters: MemberClusters,
  { names, compare }: { names: string[]; compare: boolean },
): Promise<number> {
  const tenants = (await inParallel(names, (name) => management.get<Tenant>('Tenant', name))).flatMap(
    (tenant) => tenant ?? [],
  );
  // Temporal may have lost them. One that it refuses is for its tenant's own step to report.
  await inParallel(tenants.filter(hasSchedules), (tenant) =>
    syncSchedules(queue, tenant.metadata.name, tenant).catch(() => {}),
  );
  const settings = compare && (await settingsFor(management, tenants));
  const isDue = async (tenant: TenantOnCluster): Promise<unknown> =>
    (settings &&
      (hasPlaneAtRest(tenant) || failedOnConflict(tenant)) &&
      (await withDeadline(management, MEMBER_CLUSTER_MS, (kube) =>
        confirmDrift(kube, tenant, targetOf(tenant, settings), memberClusters),
      ).catch(() => false))) ||
    // Comparing a control plane at rest covers its certificates.
    (compare ? needsRenewalAlone : needsRenewal)(management, tenant);
  return countOf(
    await inParallel(
      tenants.map(onManagementCluster).filter(isHosted),
      async (tenant) =>
        // One that can't be compared is left to the next sweep.
        (await isDue(tenant).catch(() => false)) &&
        signalReconcile(queue, tenant.metadata.name, { verify: true, priority: 'background' }),
    ),
  );
}

/** They read lists of their own, never the watches' caches. What is healthy gets no run. */
export function createSweepActivities(
  memberClusters: MemberClusters,
  kinds: WatchedKind[],
  isQueued: (name: string) => boolean = () => false,
): SweepActivities & { sweepTenants: () => Promise<number> } {
  const sweeping = <T>(work: (context: SweepContext) => Promise<T>): Promise<T> =>
    heartbeating(async (signal) => {
      const connect = async (cluster: string): Promise<Kube> =>
        (await memberClusters.get(cluster)).with({ signal, timeoutMs: 60_000 });
      return work({ management: await connect(LOCAL_CLUSTER), connect, queue: ownQueue(), kinds });
    });
  const activities: SweepActivities = {
    sweepSettings: () =>
      sweeping(async (context) => ({
        woken: await wakeSettings(context),
        turn: (await countSweeps(context.queue)) ?? 0,
      })),
    sweepDue: ({ page }) =>
      sweeping(async (context) => {
        const { items, metadata } = await readTenants(context.management, page);
        const planes = items.filter((tenant) => hasSchedules(tenant) || isHosted(onManagementCluster(tenant)));
        return {
          woken: await wakeDue(context, items, isQueued),
          next: metadata.continue,
          planes: planes.map((tenant) => tenant.metadata.name),
        };
      }),
    sweepRestores: ({ page }) =>
      sweeping(async (context) => {
        const { items, metadata } = await readPage<DataObject>(context.management, 'ConfigMap', {
          namespace: SYSTEM_NAMESPACE,
          labelSelector: `${Label.tenant},${Label.managedBy}=tenantry`,
          limit: PAGE.inventories,
          continue: page,
        });
        return { woken: await wakeRestores(context, items), next: metadata.continue };
      }),
    sweepPlanes: (request) => sweeping((context) => wakePlanes(context, memberClusters, request)),
    sweepDrift: ({ page }) =>
      sweeping(async (context) => {
        const { items } = await readTenants(context.management, page);
        return countOf(await wakeDrifted(context, items, await settingsFor(context.management, items)));
      }),
  };
  // For runs that a released version began, which have the whole sweep as one activity.
  return { ...activities, sweepTenants: () => sweepInOrder(activities) };
}
