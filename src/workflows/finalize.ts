import type { Operation } from '../tenant/operation.js';
import { callHooks, type HookCalls } from './call-hooks.js';
import { deleteTenant } from './delete.js';
import type { StepRunner } from './step-runner.js';

export const REVOKE = ['recordInventory', 'revokeAccess'] as const;
export const DESTROY = ['deleteDefinitions', 'deleteClusterObjects', 'deleteNamespaces'] as const;
export const RETAIN = ['releaseClusterObjects', 'releaseNamespaces'] as const;

/** Ends all access, waits out any grace period, and then destroys or retains what the tenant has. */
export async function finalize(steps: StepRunner, operation: Operation): Promise<void> {
  const { retain, reversible, hosted, chores: maintained } = operation;

  await steps.run('checkDeletion');
  const onMemberClusters = (await steps.runAll(REVOKE)).some(({ spread }) => spread);
  if (hosted) await steps.run('stopControlPlane');
  if (maintained) await steps.run('ensureSchedules');
  if (reversible && !(await holdData(steps, operation))) return;

  if (hosted) await steps.runAll(retain ? ['retainControlPlane'] : ['dropStorage', 'deleteHosting']);
  await steps.runAll(retain ? RETAIN : [...DESTROY, 'awaitDeletion']);
  if (onMemberClusters) await steps.run('awaitClusters');
  // After the namespaces, whose workloads may need what the hooks made until they are gone.
  const calls = operation.hooks && (await removeByHooks(steps, operation));
  await deleteTenant(steps, operation);
  if (calls) await calls.rest;
}

/** A refusal stands until the Hook is changed or abandoned, or the tenant is deleted again. */
async function removeByHooks(steps: StepRunner, operation: Operation): Promise<HookCalls> {
  const calls = await callHooks(steps, operation);
  if (calls.failure) await steps.sleep();
  return calls;
}

/** False if the data is still held. Only the management cluster's run waits; a member cluster's is started again. */
async function holdData(steps: StepRunner, { cluster }: Operation): Promise<boolean> {
  for (;;) {
    const { hold } = await steps.run('holdData');
    if (!hold) return true;
    if (cluster) return false;
    await steps.sleep(hold.ms);
  }
}
