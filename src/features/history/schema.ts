import type { ChangeSet } from '../../platform/change-set.js';
import type { Actor, OperationKind } from '../../tenant/operation.js';

export interface StepRecord extends ChangeSet {
  step: string;
  state: 'done' | 'running' | 'waiting' | 'retrying' | 'failed' | 'interrupted';
  startedAt: string;
  durationMs: number;
  attempts: number;
  /** Temporal keeps a step's first failure and its last. */
  failures: string[];
}

/** One entry of the audit trail. */
export interface OperationRecord {
  id: string;
  tenant: string;
  /** The member that it worked on. Absent for the management cluster. */
  cluster?: string;
  uid: string;
  operation: OperationKind;
  generation: number;
  /** Ties the operation to the request that it answers. */
  revision: string;
  actor: Actor;
  /** The revision of its class that the tenant was on, and who made that. */
  class?: { name: string; revision: number; author: Actor };
  outcome: 'succeeded' | 'failed' | 'interrupted' | 'running';
  /** Why it failed, or what it is waiting for. */
  message?: string;
  startedAt: string;
  durationMs: number;
  workflowId: string;
  runId: string;
  steps: StepRecord[];
}

export interface HistoryQuery {
  /** Default: every tenant of the installation. */
  tenant?: string;
  since?: Date;
}
