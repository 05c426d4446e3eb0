import { proxyActivities } from '@temporalio/workflow';

const { createProject, deleteProject } = proxyActivities({ startToCloseTimeout: '1 minute' });

/**
 * Temporal stores the result, so it may name a secret but never hold one.
 * @param {import('tenantry').HookCall} call
 * @returns {Promise<import('tenantry').HookWorkflowResult | void>}
 */
export async function registryProject({ type, tenant }) {
  if (type === 'tenant.remove') return deleteProject(tenant.name);
  return { outputs: { project: await createProject(tenant.name) } };
}
