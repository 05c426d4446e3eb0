import type { ChangeSet } from '../../platform/change-set.js';
import type { Actor, OperationKind } from '../../tenant/operation.js';
import type { FieldChange } from '../classes/fields.js';

export interface StepRecord extends ChangeSet {
  step: string;
  state: 'done' | 'running' | 'waiting' | 'retrying' | 'failed' | 'interrupted';
  startedAt: string;
  durationMs: number;
  attempts: number;
  /** Temporal keeps a step's first failure and its last. */
  failures: string[];
}

/** One role for some subjects. */
export interface Grant {
  role: string;
  /** Each as KIND NAME, such as `Group devs`. */
  subjects: string[];
  /** Default: all of the tenant's. */
  namespaces?: string[];
  expiresAt?: string;
  /** `spec`, `default`, `class NAME` or `request NAME`. */
  source: string;
}

/** Who has access by the Tenant's word. */
export interface Access {
  grants: Grant[];
  /** Those of the spec. */
  namespaces: string[];
  suspended?: boolean;
}

/** How the Tenant differed from when it was last recorded. */
export interface TenantChanges {
  /** Labels, annotations, and the spec with its class's values. `gained` and `lost` have spec.access. */
  fields: FieldChange[];
  gained: Grant[];
  lost: Grant[];
  /** All that holds from this operation on. */
  access: Access;
  /** Everybody whose change it carries out, in order. */
  authors: Actor[];
  /** The earlier values aren't known, so all that is set is listed. */
  baseline?: boolean;
}

/** One entry of the audit trail. */
export interface OperationRecord extends Partial<TenantChanges> {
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
  until?: Date;
  /** The name of its actor, or of one of its authors. */
  actor?: string;
  /** Kinds of operation. */
  actions?: string[];
}

/** What `history --verify` finds. */
export interface Verification {
  store: string;
  files: number;
  operations: number;
  faults: string[];
}
