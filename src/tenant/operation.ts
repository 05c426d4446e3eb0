import type { ChangeSet } from '../platform/change-set.js';
import type { ObjectReference } from '../platform/kube/objects.js';
import type { Priority } from '../platform/priority.js';
import type { Maintenance } from '../workflows/control-plane-steps.js';

/** What workflows, activities and readers of history agree on. All of it is stored in Temporal, so fields are only added. */
export const TENANT_WORKFLOW = 'tenant';
export const CLUSTER_WORKFLOW = 'cluster';
export const ROLE_WORKFLOW = 'role';
export const CLASS_WORKFLOW = 'rollout';
export const DATA_STORE_WORKFLOW = 'datastore';
export const BACKUP_STORE_WORKFLOW = 'backupstore';
export const HOOK_WORKFLOW = 'hook';
export const NOTICE_WORKFLOW = 'notice';
export const POLICY_WORKFLOW = 'approvalpolicy';
export const AUDIT_WORKFLOW = 'audit';
export const TICK_WORKFLOW = 'tick';
export const SWEEP_WORKFLOW = 'sweep';
export const RECONCILE_SIGNAL = 'look';
export const ANNOUNCE_SIGNAL = 'announce';
export const SearchAttribute = { tenant: 'TenantryTenant', operation: 'TenantryOperation' } as const;

/** Asks a workflow to read its object again. It carries no spec and no authority. */
export interface Reconcile {
  /** The revision that the sender saw. A run that is already at work on it needn't start over. */
  revision?: string;
  /** Compare everything, even if the Tenant's status says that all is well. */
  verify?: boolean;
  /** Objects that a late create may have made. */
  suspects?: ObjectReference[];
  /** For a role: clusters on which its ClusterRole was seen. */
  clusters?: string[];
  /** Where the work stands in each queue on its way. Default: normal. */
  priority?: Priority;
}

/** All but the name is carried over when a run continues as new. */
export interface TenantWorkflowInput extends Pick<Reconcile, 'verify' | 'suspects'> {
  /** TENANT, or TENANT@CLUSTER on a member cluster. */
  name: string;
  /** How many repairs each object has needed lately. */
  fights?: Record<string, number>;
}

export const OPERATIONS = [
  'create',
  'update',
  'rotate',
  'renew',
  'renew-certificates',
  'repair',
  'pause',
  'unpause',
  'suspend',
  'resume',
  'claim',
  'purge',
  'abandon',
  'upgrade',
  'migrate',
  'backup',
  'restore-backup',
  'rotate-ca',
  'complete-ca-rotation',
  'hibernate',
  'wake',
  'restore',
  'finalize',
  'delete',
  'call-hooks',
  'review',
  'grant-access',
  'end-access',
  'announce-expiry',
  'expire',
  'record',
] as const;
export type OperationKind = (typeof OPERATIONS)[number];

/** Whether it works on a Tenant that has been deleted, or abandons one of its clusters. */
export const isEnding = (kind: OperationKind): boolean =>
  kind === 'finalize' || kind === 'delete' || kind === 'restore' || kind === 'abandon';

/** Whether it comes with no change to the Tenant, which then stays Ready throughout. */
export const isRoutine = (kind: OperationKind): boolean =>
  ['repair', 'renew', 'renew-certificates', 'claim', 'call-hooks'].includes(kind);

const LAST_STEPS = [
  'reportStatus',
  'reportBackup',
  'renewCertificates',
  'releaseFinalizer',
  'recordPause',
  'recordManifest',
  'removeStrays',
  'abandonCluster',
  'reviewRequests',
  'announceExpiry',
  'expireTenant',
];

/** Whether an operation has its outcome once this step is done. */
export const isLastStep = (kind: OperationKind, step: string): boolean =>
  kind === 'restore' ? step === 'recreateTenant' : LAST_STEPS.includes(step);

export interface Actor {
  name: string;
  /** Only `authenticated` is vouched for by Kubernetes. A field manager is whatever a client calls itself. */
  source: 'authenticated' | 'fieldManager' | 'system' | 'unknown';
}

/** One piece of work on a tenant, bound to the revision that it began with. */
export interface Operation {
  id: string;
  kind: OperationKind;
  tenant: string;
  /** The member cluster that it works on. Absent for the management cluster. */
  cluster?: string;
  uid: string;
  generation: number;
  revision: string;
  clusterVersion?: string;
  actor: Actor;
  /** When the Tenant was read for it. */
  at?: string;
  /** A digest of the state of the Tenant that it has put into history. */
  records?: string;
  /** The revision of its class that the tenant is on. */
  class?: { name: string; revision: number; assignedAt: string; author: Actor };
  /** The tenant names a class that it can't be given yet, so the operation only waits. */
  awaitsClass?: boolean;
  /** The spec has resources, and so the operation has the step for them. */
  resources?: boolean;
  /** The grants and approval policies that it began with. */
  additions?: string[];
  /** It has hooks, or had, and so ends with their steps. */
  hooks?: boolean;
  /** The same for their outputs, which reach every cluster. */
  outputs?: boolean;
  /** The Hooks that are told of its events. */
  listeners?: { name: string; events: string[] }[];
  /** Its steps skip the try as a local activity: it has too many objects, or its cluster doesn't answer. */
  large?: boolean;
  /** The operation before it was cut short, so one of its writes may still be on the way. */
  fence?: boolean;
  /** The tenant has no kubeconfig, so a new one can't take the place of one that works. */
  firstCredential?: boolean;
  /** It began, or began again, because drift was reported. */
  drifted?: boolean;
  /** It also runs, or ends, the tenant's control plane. */
  hosted?: boolean;
  /** With `hosted`: `chooseChore` decides the control plane's steps. A run without it goes through them once, in order. */
  chores?: boolean;
  /** Finalize: keep the namespaces. */
  retain?: boolean;
  /** Finalize: a grace period or the brake may hold its data, and it can be restored until they let go. */
  reversible?: boolean;
  /** Delete: the Tenant CRD is going away, which must destroy nothing. */
  detach?: boolean;
}

/** A workflow task that runs again gives out the same id, though somebody else may ask for something else by then. */
export const keyOfOperation = ({ id, kind, revision, actor }: Operation): string =>
  `${id} ${kind} ${revision} ${actor.source} ${actor.name}`;

/** What an operation is about to change. Its steps signal this to their own run, and write only once it is stored. */
export interface Announcement {
  operation: Operation;
  steps: (ChangeSet & { step: string })[];
  /** With an operation's first: how the Tenant has changed, packed. */
  recorded?: string;
}

export interface Ending {
  /** How many objects the steps changed. */
  changed?: number;
  /** The terminal failure that ended the steps early. */
  failure?: string;
  /** Why a maintenance operation was given up. The tenant may be well all the same. */
  refusal?: string;
  /** Objects that needed repair again and again. */
  contested?: string[];
}

export interface MaintenanceInput {
  /** For `chooseChore`. */
  done?: Maintenance[];
  /** For `abandonChore`. */
  chore?: Maintenance;
  failure?: string;
}

export type StepInput = Ending & MaintenanceInput & { hook?: string };

/** A hook's place among the calls of an operation. */
export interface HookTurn {
  name: string;
  after: string[];
  required: boolean;
}

/** What plans and history call the step `callHook`. */
export const hookStepName = (hook: string): string => `hook:${hook}`;

export interface StepResult extends ChangeSet {
  startedAt: string;
  durationMs: number;
  /** The id under which its worker keeps what it read, for the next step. */
  reading?: string;
  /** From `reportStatus`: why the operation ended Failed. From a hook's steps: its refusal. */
  failure?: string;
  /** From `ensureNamespaces`: one is terminating, so the steps must run again once it is gone. */
  unfinished?: boolean;
  /** From `recordInventory`: the tenant is on member clusters. */
  spread?: boolean;
  /** From `chooseChore`: what is next, if anything. */
  chore?: Maintenance;
  /** From `recordHooks`: the hooks to call. */
  turns?: HookTurn[];
  /** From `callHook`: a workflow to start, before it is asked again. */
  child?: { type: string; taskQueue: string; workflowId: string; argument: unknown };
  /** From `holdData`: why the workflow is to wait, and for how long unless that takes a person. */
  hold?: { message: string; ms?: number };
}

/** What a backup says of its tenant: the spec, the version that ran, and its Service's node ports. */
export interface BackupSpec {
  spec: unknown;
  version: string;
  nodePorts?: Record<string, number>;
}

export interface RequestReading {
  at: string;
  revision?: string;
  /** Absent when there is nothing to do. */
  operation?: Operation;
  /** With no operation: why the last one ended Failed. */
  failure?: string;
  /** As in a step's result. */
  reading?: string;
  /** By step that has nothing to do, going by that reading: how many objects it found as they should be. */
  idle?: Record<string, number>;
}

/** The task queue carries the installation's id, and every other id starts with it. */
export const taskQueueOf = (installation: string): string => `tenantry-${installation}`;
export const workflowIdOf = (taskQueue: string, name: string, type = 'tenant'): string =>
  `${taskQueue}/${type}/${name}`;
export const sweepIdOf = (taskQueue: string): string => `${taskQueue}/sweep`;
