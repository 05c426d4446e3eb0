import { approvalSteps } from '../features/approvals/steps.js';
import { controlPlaneSteps } from '../features/control-plane/steps.js';
import { expirySteps } from '../features/expiry/steps.js';
import { historySteps } from '../features/history/steps.js';
import { hookSteps } from '../features/hooks/steps.js';
import { TENANT_STEPS } from './tenant-steps.js';

/** Every step. The worker registers an activity for each. */
export const STEPS = {
  ...TENANT_STEPS,
  ...controlPlaneSteps,
  ...hookSteps,
  ...approvalSteps,
  ...expirySteps,
  ...historySteps,
};

export type StepName = keyof typeof STEPS;
