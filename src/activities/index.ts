import { preparePolicy } from '../features/approvals/activities.js';
import { advanceRollout, type RolloutTurn } from '../features/classes/activities.js';
import { type ClusterTask, prepareCluster, probeCluster, removeCluster } from '../features/clusters/activities.js';
import { MemberClusters } from '../features/clusters/member-clusters.js';
import { listBackups, probeBackupStore, readBackupSpec } from '../features/control-plane/backup/activities.js';
import type { BackupSummary } from '../features/control-plane/backup/schema.js';
import { recordTick } from '../features/control-plane/maintenance/activities.js';
import type { Tick } from '../features/control-plane/maintenance/state.js';
import { probeDataStore, tryStore } from '../features/control-plane/storage/activities.js';
import type { StoreTrial } from '../features/control-plane/storage/state.js';
import { checkStore, type StoreKind } from '../features/doctor/activities.js';
import { type AuditActivities, createAuditActivities } from '../features/history/activities.js';
import { checkHook, sendNotice } from '../features/hooks/activities.js';
import { createSweepActivities, removeLateCreates } from '../features/repair/activities.js';
import { type RoleReading, readRole, reportRole, syncRole } from '../features/roles/activities.js';
import type { Kube } from '../platform/kube/kube.js';
import type { ObjectReference } from '../platform/kube/objects.js';
import { heartbeating } from '../platform/temporal/to-failure.js';
import { FieldManager } from '../tenant/names.js';
import type { BackupSpec, RequestReading, StepResult } from '../tenant/operation.js';
import { splitNameOnCluster } from '../tenant/per-cluster.js';
import type { SweepActivities } from '../workflows/sweep-order.js';
import { Announcements } from './announcements.js';
import { Memory } from './memory.js';
import { type RequestQuery, readRequest } from './read-request.js';
import { type Dependencies, type StepActivity, toActivity } from './run-step.js';
import { STEPS, type StepName } from './steps.js';
import { WATCHED_KINDS } from './watched-kinds.js';

export type { Dependencies, StepReport } from './run-step.js';

export type Activities = Record<StepName, StepActivity> &
  SweepActivities &
  AuditActivities & {
    readRequest: (query: RequestQuery) => Promise<RequestReading>;
    removeStrays: (name: string, suspects: ObjectReference[]) => Promise<StepResult>;
    checkStore: (kind?: StoreKind, name?: string) => Promise<void>;
    sweepTenants: () => Promise<number>;
    probeCluster: (name: string) => Promise<ClusterTask>;
    prepareCluster: (name: string) => Promise<void>;
    removeCluster: (name: string) => Promise<void>;
    probeDataStore: (name: string) => Promise<void>;
    probeBackupStore: (name: string) => Promise<void>;
    tryStore: (trial: StoreTrial) => Promise<string | undefined>;
    listBackups: (store: string, tenant?: string) => Promise<BackupSummary[]>;
    readBackupSpec: (store: string, name: string) => Promise<BackupSpec>;
    recordTick: (name: string, tick: Tick, at: number) => Promise<void>;
    advanceRollout: (name: string) => Promise<RolloutTurn>;
    checkHook: (name: string) => Promise<void>;
    sendNotice: (name: string) => Promise<void>;
    preparePolicy: (name: string) => Promise<void>;
    readRole: (name: string, seen: string[]) => Promise<RoleReading>;
    syncRole: (name: string, cluster: string, needed: boolean) => Promise<string>;
    reportRole: (name: string, reading: RoleReading, pending: string[], changed: boolean) => Promise<void>;
  };

export function createActivities(given: Dependencies): Activities {
  const kube = given.kube.with({ fieldManager: FieldManager.worker });
  const memberClusters = given.memberClusters ?? new MemberClusters(kube);
  const shared = { ...given, memberClusters, memory: new Memory(), announcements: new Announcements() };
  const steps = Object.entries(STEPS).map(([name, step]) => [name, toActivity(shared, step)]);
  const onManagement = <T>(work: (management: Kube) => Promise<T>): Promise<T> =>
    heartbeating((signal) => work(kube.with({ signal })));
  return {
    ...(Object.fromEntries(steps) as Record<StepName, StepActivity>),
    async readRequest(query) {
      const [name, cluster] = splitNameOnCluster(query.name);
      return readRequest((await memberClusters.get(cluster)).with({ timeoutMs: 4000 }), shared, {
        ...query,
        name,
      });
    },
    async removeStrays(id, suspects) {
      const [name, cluster] = splitNameOnCluster(id);
      return removeLateCreates(await memberClusters.get(cluster), WATCHED_KINDS, name, suspects, shared.announcements);
    },
    ...createSweepActivities(memberClusters, WATCHED_KINDS, given.isQueued),
    ...createAuditActivities(onManagement),
    checkStore: (...input) => onManagement((management) => checkStore(management, ...input)),
    probeCluster: (name) => onManagement((management) => probeCluster(management, memberClusters, name)),
    prepareCluster: (name) => onManagement((management) => prepareCluster(management, memberClusters, name)),
    removeCluster: (name) => onManagement((management) => removeCluster(management, memberClusters, name)),
    probeDataStore: (name) => onManagement((management) => probeDataStore(management, name)),
    probeBackupStore: (name) => onManagement((management) => probeBackupStore(management, name)),
    tryStore: (trial) => onManagement((management) => tryStore(management, trial)),
    listBackups: (...input) => onManagement((management) => listBackups(management, ...input)),
    readBackupSpec: (...input) => onManagement((management) => readBackupSpec(management, ...input)),
    recordTick: (...input) => onManagement((management) => recordTick(management, ...input)),
    advanceRollout: (name) => onManagement((management) => advanceRollout(management, name, given.known)),
    checkHook: (name) => onManagement((management) => checkHook(management, name)),
    sendNotice: (name) => onManagement((management) => sendNotice(management, name)),
    preparePolicy: (name) => onManagement((management) => preparePolicy(management, name, given.known)),
    readRole: (...input) => onManagement((management) => readRole(management, ...input)),
    syncRole: (name, cluster, needed) =>
      heartbeating(async (signal) => syncRole((await memberClusters.get(cluster)).with({ signal }), name, needed)),
    reportRole: (...input) => onManagement((management) => reportRole(management, ...input)),
  };
}
