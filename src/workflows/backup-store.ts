import type { Activities } from '../activities/index.js';
import { reconcileObject, type ObjectWorkflowInput } from './object-workflow.js';
import { retryOften, retryOnceMore } from './retry-policies.js';

/** It stays open while the store is unusable. */
export function backupstore(input: ObjectWorkflowInput): Promise<void> {
  return reconcileObject(input, () => retryOften.probeBackupStore(input.name));
}

/** Only workers reach a BackupStore, so these two read it for a client that waits. */
export const listBackups: Activities['listBackups'] = (...input) => retryOnceMore.listBackups(...input);
export const readBackupSpec: Activities['readBackupSpec'] = (...input) => retryOnceMore.readBackupSpec(...input);
