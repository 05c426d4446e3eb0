import type { Kube } from '../../platform/kube/kube.js';
import { probeBackupStore } from '../control-plane/backup/activities.js';
import { probeDataStore } from '../control-plane/storage/activities.js';

export type StoreKind = 'DataStore' | 'BackupStore';

/** Probes a store now, which also brings its status up to date. */
export async function checkStore(management: Kube, kind?: StoreKind, name = ''): Promise<void> {
  if (kind) await (kind === 'DataStore' ? probeDataStore : probeBackupStore)(management, name);
}
