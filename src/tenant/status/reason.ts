import type { AnyTenant } from '../on-cluster.js';
import type { Condition, ControlPlaneStatus, Phase } from './schema.js';

/** The reasons of a tenant's Ready and Reconciling conditions. Control flow reads these, never a message. */
export type Reason =
  | Phase
  | NonNullable<ControlPlaneStatus['offline']>
  | 'Progressing'
  | 'Waiting'
  | 'Retrying'
  /** Of Reconciling alone: the step that is retried revokes access, or comes before the one that does. */
  | 'RetryingRevocation'
  /** Of Reconciling alone: all is done but the required hooks. */
  | 'CallingHooks'
  | 'HookFailed'
  | 'Held'
  | 'Invalid'
  | 'Conflict'
  | 'Contested'
  | 'Halted'
  | 'RotatingCA';

export interface Report {
  phase: Phase;
  reason: Reason;
  message: string;
  /** The reason of the Reconciling condition, where it says more. */
  reconciling?: Reason;
}

const conditionOf = ({ status }: AnyTenant, type: string): Condition | undefined =>
  status?.conditions?.find((condition) => condition.type === type);

export const statusReason = (tenant: AnyTenant, type: 'Ready' | 'Reconciling' = 'Ready'): Reason | undefined =>
  conditionOf(tenant, type)?.reason as Reason | undefined;

/** What the tenant is doing, waiting for or failing on. */
export const statusMessage = (tenant: AnyTenant): string => conditionOf(tenant, 'Ready')?.message ?? '';
