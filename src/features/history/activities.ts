import { LRUCache } from 'lru-cache';
import { UserError } from '../../platform/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import { ownQueue } from '../../platform/temporal/own-queue.js';
import { readAuditStore, readInstallationId } from '../../tenant/installation.js';
import { DNS_LABEL } from '../../tenant/names.js';
import { withBackupStore } from '../control-plane/backup/activities.js';
import { Chain, type Head } from './store/chain.js';
import { exportOperations } from './store/export.js';
import { readProgress, type StoredProgress } from './store/progress.js';
import { readPage, verifyPage, type AuditPage, type AuditQuery, type VerifiedPage } from './store/read.js';

export interface AuditActivities {
  exportAudit: () => Promise<void>;
  readAudit: (query: AuditQuery) => Promise<AuditPage>;
  verifyAudit: (from: Head) => Promise<VerifiedPage>;
}

async function withChain<T>(
  management: Kube,
  work: (chain: Chain, stored: StoredProgress, store: string) => Promise<T>,
): Promise<T> {
  const [store, installation] = await Promise.all([readAuditStore(management), readInstallationId(management)]);
  if (!store) throw new UserError('there is no audit store');
  const stored = await readProgress(management, store);
  return withBackupStore(management, store, ({ files }) => work(new Chain(files, installation), stored, store));
}

/** `run` gives each attempt a connection to the management cluster. */
export function createAuditActivities(run: <T>(work: (management: Kube) => Promise<T>) => Promise<T>): AuditActivities {
  /** Closed runs that this worker has exported, so that it needn't read them again. */
  const exported = new LRUCache<string, true>({ max: 50_000 });
  let exportedTo: string | undefined;
  return {
    exportAudit: () =>
      run(async (management) => {
        if (!(await readAuditStore(management))) return;
        await withChain(management, (chain, stored, store) => {
          if (store !== exportedTo || !stored.progress) exported.clear();
          exportedTo = store;
          return exportOperations(ownQueue(), chain, stored, { exported, signal: management.settings.signal });
        });
      }),
    readAudit: (query) =>
      run((management) =>
        withChain(management, async (chain, { progress }) => {
          if (query.tenant && !DNS_LABEL.test(query.tenant)) throw new UserError("that is not a tenant's name");
          return readPage(chain, query, progress?.sequence ?? (await chain.lastSequence()));
        }),
      ),
    verifyAudit: (from) =>
      run((management) =>
        withChain(management, async (chain, _, store) => {
          // In this order, so that a file which is written meanwhile isn't taken for somebody else's.
          const last = await chain.lastSequence();
          return verifyPage(chain, from, (await readProgress(management, store)).progress, last);
        }),
      ),
  };
}
