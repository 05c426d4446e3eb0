import { ActivityCancellationType, proxyActivities, proxyLocalActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';

const backOff = { initialInterval: '250 ms', backoffCoefficient: 2, maximumInterval: '30 s' } as const;

export const localOnce = proxyLocalActivities<Activities>({
  startToCloseTimeout: '15 s',
  retry: { maximumAttempts: 1 },
});

export const retryForever = proxyActivities<Activities>({
  startToCloseTimeout: '15 minutes',
  heartbeatTimeout: '5 s',
  // Don't wait for the attempt to notice: its writes carry preconditions.
  cancellationType: ActivityCancellationType.TRY_CANCEL,
  retry: backOff,
});

/** For steps that stream data, and give up by themselves. */
export const retryUninterrupted = proxyActivities<Activities>({
  startToCloseTimeout: '12 hours',
  heartbeatTimeout: '5 s',
  retry: backOff,
});

export const retryWithoutHeartbeat = proxyActivities<Activities>({ startToCloseTimeout: '25 s', retry: backOff });

export const retryFor20Seconds = proxyActivities<Activities>({
  startToCloseTimeout: '10 s',
  scheduleToCloseTimeout: '20 s',
  retry: backOff,
});

/** For the activities of Clusters, stores, TenantRoles and Schedules. */
export const retryOften = proxyActivities<Activities>({
  startToCloseTimeout: '5 minutes',
  heartbeatTimeout: '5 s',
  cancellationType: ActivityCancellationType.TRY_CANCEL,
  retry: { initialInterval: '250 ms', maximumInterval: '10 s' },
});

/** For a read that a client waits for. */
export const retryOnceMore = proxyActivities<Activities>({
  startToCloseTimeout: '1 minute',
  heartbeatTimeout: '5 s',
  retry: { maximumAttempts: 2 },
});
