import { reconcileObject, type ObjectWorkflowInput } from './object-workflow.js';
import { retryOften } from './retry-policies.js';

export function approvalpolicy(input: ObjectWorkflowInput): Promise<void> {
  return reconcileObject(input, () => retryOften.preparePolicy(input.name));
}
