import type { Session } from '../../client/session.js';
import type { Tenant } from '../../tenant/schema.js';
import type { DoctorOptions } from './schema.js';

export type Fault = [message: string, remedy: string];

export interface CheckContext extends DoctorOptions {
  session: Session;
  /** These two are found out once, for all checks. */
  tenants: () => Promise<Tenant[]>;
  hasWorker: () => Promise<boolean>;
}

export interface Check {
  name: string;
  /** What is said if there is no fault. */
  well: string;
  /** For when the check itself fails. */
  remedy: string;
  run(context: CheckContext): Promise<Fault[]>;
}

/** The check can't be made, because of something that another check names. */
export class Skipped extends Error {}

export const INSTALL_AGAIN = 'Run "tenantry install" of this version, or upgrade the chart.';
