/** The task queue carries the installation's id, and every other id starts with it. */
export const taskQueueOf = (installation: string): string => `tenantry-${installation}`;
export const workflowIdOf = (taskQueue: string, tenant: string): string => `${taskQueue}/tenant/${tenant}`;
export const sweepIdOf = (taskQueue: string): string => `${taskQueue}/sweep`;
