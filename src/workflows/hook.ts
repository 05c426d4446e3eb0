import { proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import { reconcileObject, type ObjectWorkflowInput } from './object-workflow.js';
import { retryOften } from './retry-policies.js';

/** It stays open while the Hook's Secret is missing. */
export function hook(input: ObjectWorkflowInput): Promise<void> {
  return reconcileObject(input, () => retryOften.checkHook(input.name));
}

const { sendNotice } = proxyActivities<Activities>({
  startToCloseTimeout: '5 minutes',
  heartbeatTimeout: '5 s',
  retry: { maximumInterval: '1 minute' },
});

/** Delivers one event to one Hook. */
export const notice = ({ name }: ObjectWorkflowInput): Promise<void> => sendNotice(name);
