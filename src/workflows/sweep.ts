import { proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';

const { sweepTenants } = proxyActivities<Activities>({
  startToCloseTimeout: '1 minute',
  scheduleToCloseTimeout: '5 minutes',
});

/** Started by a Schedule: renews credentials, and finds whatever the watches missed. */
export function sweep(): Promise<number> {
  return sweepTenants();
}
