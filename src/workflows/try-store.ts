import { proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';

const trying = proxyActivities<Activities>({
  startToCloseTimeout: '50 s',
  heartbeatTimeout: '5 s',
  retry: { maximumAttempts: 1 },
});

/** Only workers reach a store, so this tries new settings for a client that waits. */
export const tryStore: Activities['tryStore'] = (trial) => trying.tryStore(trial);

/** The same for the settings that a store has. Without a store, it shows only that a worker answers. */
export const checkStore: Activities['checkStore'] = (...input) => trying.checkStore(...input);
