import { proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';

const { sweepTenants } = proxyActivities<Activities>({
  heartbeatTimeout: '10 s',
  scheduleToCloseTimeout: '15 minutes',
  retry: { maximumInterval: '10 s' },
});

/** Started by a Schedule: renews credentials, and finds whatever the watches missed. */
export function sweep(): Promise<number> {
  return sweepTenants();
}
