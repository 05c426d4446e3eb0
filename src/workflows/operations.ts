import { isEnding, type Operation } from '../tenant/operation.js';
import { callHooks } from './call-hooks.js';
import { backUp } from './control-plane.js';
import { createOrUpdate } from './create-or-update.js';
import { deleteTenant } from './delete.js';
import { finalize } from './finalize.js';
import type { RepairConflicts } from './repair-conflicts.js';
import { restore } from './restore.js';
import type { StepRunner } from './step-runner.js';

/** Runs the steps of an operation. */
export function perform(steps: StepRunner, operation: Operation, conflicts: RepairConflicts): Promise<unknown> {
  if (isEnding(operation.kind) || operation.kind === 'pause') conflicts.clear();
  if (operation.awaitsClass) return steps.runAll(['ensureFinalizer', 'awaitClass']);
  if (operation.kind === 'call-hooks' && !operation.revision)
    return callHooks(steps, operation).then(({ rest }) => rest);
  switch (operation.kind) {
    case 'finalize':
      return finalize(steps, operation);
    case 'delete':
      return deleteTenant(steps, operation);
    case 'restore':
      return restore(steps, operation);
    case 'abandon':
      return steps.run('abandonCluster');
    case 'pause':
      return steps.run('recordPause');
    case 'backup':
      return backUp(steps);
    case 'renew-certificates':
      return steps.run('renewCertificates');
    case 'record':
      return steps.run('recordManifest');
    case 'review':
      return steps.run('reviewRequests');
    case 'announce-expiry':
      return steps.run('announceExpiry');
    case 'expire':
      return steps.run('expireTenant');
    default:
      return createOrUpdate(steps, operation, conflicts);
  }
}
