import type { StepName } from '../activities/steps.js';
import type { Ending, Operation, StepResult } from '../tenant/operation.js';
import { callHooks, type HookCalls } from './call-hooks.js';
import { MAINTENANCE } from './control-plane-steps.js';
import { maintainControlPlane } from './control-plane.js';
import type { RepairConflicts } from './repair-conflicts.js';
import type { StepRunner } from './step-runner.js';

/**
 * Revocations come first, so that no stuck step can delay them; guards come before access. `plan` and repair follow
 * this list too. Histories record it, so `converge` must leave out a new step unless `steps.patched` holds.
 */
export const CONVERGE = [
  'recordInventory',
  'revokeAccess',
  'ensureNamespaces',
  'ensureLimits',
  'ensureNetworkPolicies',
  'ensureQuota',
  'ensureAccess',
  'issueCredentials',
  'ensureResources',
  'prune',
] as const;

export const convergeSteps = ({ resources }: Pick<Operation, 'resources'>): (typeof CONVERGE)[number][] =>
  CONVERGE.filter((step) => resources || step !== 'ensureResources');

/** Guards don't depend on each other. A first credential replaces none, so it needn't wait for its bindings. */
function sideBySide({ firstCredential }: Operation): StepName[][] {
  const guards: StepName[] = ['ensureLimits', 'ensureNetworkPolicies', 'ensureQuota'];
  return firstCredential ? [guards, ['ensureAccess', 'issueCredentials']] : [guards];
}

/** Goes through the list once, and says whether a namespace is still terminating. */
async function converge(steps: StepRunner, operation: Operation): Promise<boolean> {
  const { hosted, chores: maintained } = operation;
  const groups = steps.patched('stages') ? sideBySide(operation) : undefined;
  const results: StepResult[] = [];
  for (const step of convergeSteps(operation)) {
    const stage = groups?.find((group) => group.includes(step)) ?? [step];
    if (stage[0] === step) results.push(...(await (groups ? steps.runStage(stage) : steps.runAll(stage))));
  }
  if (hosted && !maintained) await steps.runAll(MAINTENANCE.serve);
  return results.some(({ unfinished }) => unfinished);
}

/** Create and update are one path, and so are repair, rotation, renewal, suspension and a control plane's maintenance. */
export async function createOrUpdate(
  steps: StepRunner,
  operation: Operation,
  conflicts: RepairConflicts,
): Promise<void> {
  const { kind, drifted, chores: maintained } = operation;
  const ending: Ending = {};
  let calls: HookCalls = {};

  await steps.run('ensureFinalizer');
  // Our own finalizer doesn't count as a change to the tenant.
  steps.takeChanged();
  try {
    ending.failure = await steps.failureIn(async () => {
      while (await converge(steps, operation)) await steps.run('awaitNamespaces');
      if (maintained) ending.refusal = await maintainControlPlane(steps);
      if (operation.outputs && !operation.hooks) await steps.run('deliverOutputs');
      if (operation.hooks) calls = await callHooks(steps, operation);
    });
  } finally {
    // Also when cut short: drift may keep interrupting a step that waits.
    const changed = steps.takeChanged();
    conflicts.note(kind === 'repair' || drifted ? changed : []);
    ending.changed = changed.length;
  }
  await steps.run('reportStatus', { ...ending, contested: conflicts.contested });
  if (calls.rest) await steps.failureIn(async () => calls.rest);
}
