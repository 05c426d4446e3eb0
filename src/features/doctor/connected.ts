import { roughDuration } from '../../platform/duration.js';
import { messageOf } from '../../platform/errors.js';
import { inParallel } from '../../platform/parallel.js';
import { readAuditStore } from '../../tenant/installation.js';
import { LOCAL_CLUSTER } from '../../tenant/names.js';
import { isInOrder } from '../../tenant/settled.js';
import { askWorker } from '../../tenant/temporal/start.js';
import type { Cluster } from '../clusters/schema.js';
import { readProgress } from '../history/store/progress.js';
import { memberFoundation } from '../install/foundation.js';
import { INSTALL_AGAIN, Skipped, type Check, type Fault } from './check.js';
import { differing } from './installed.js';
import { may } from '../../platform/kube/access-review.js';
import { SYSTEM_NAMESPACE } from '../../tenant/names.js';

/** Well past the interval at which workers export. */
const AUDIT_BEHIND_MS = 1_800_000;

export const clusters: Check = {
  name: 'Member clusters',
  well: 'each answers, and is prepared',
  remedy: INSTALL_AGAIN,
  async run({ session }) {
    const members = (await session.kube.list<Cluster>('Cluster')).filter(
      ({ metadata }) => metadata.name !== LOCAL_CLUSTER,
    );
    const hasCredentials = await may(session.reader, { verb: 'get', resource: 'secrets', namespace: SYSTEM_NAMESPACE });
    const faults = await inParallel(members, async (cluster): Promise<Fault[]> => {
      const { name } = cluster.metadata;
      const remedy = `Bring it back, or give it a new credential with "tenantry cluster add ${name}".`;
      if (!isInOrder(cluster))
        return [
          [`${name} isn't ready: ${cluster.status?.conditions?.[0]?.message ?? 'no worker has looked at it'}`, remedy],
        ];
      try {
        const found = hasCredentials
          ? await differing(
              await session.readerOf(name),
              memberFoundation().policies,
              `Prepare it again with "tenantry cluster add ${name}".`,
            )
          : [];
        return found.map(([message, advice]) => [`on ${name}, ${message}`, advice]);
      } catch (error) {
        return [[`${name} doesn't answer: ${messageOf(error)}`, remedy]];
      }
    });
    return faults.flat();
  },
};

export const stores: Check = {
  name: 'Stores',
  well: 'a worker can use each DataStore and BackupStore',
  remedy: INSTALL_AGAIN,
  async run({ session, hasWorker }) {
    const all = [...(await session.kube.list('DataStore')), ...(await session.kube.list('BackupStore'))];
    if (all.length > 0 && !(await hasWorker())) throw new Skipped('only a worker reaches them');
    const faults = await inParallel(all, ({ kind, metadata: { name } }) =>
      session
        .onQueue((queue) => askWorker(queue, 'checkStore', [kind, name]))
        .then(
          (): Fault[] => [],
          (error: unknown): Fault[] => [
            [
              `the ${kind} ${name} can't be used: ${messageOf(error)}`,
              `Bring it back, or correct it with "tenantry ${kind.toLowerCase()} add ${name}".`,
            ],
          ],
        ),
    );
    return faults.flat();
  },
};

export const audit: Check = {
  name: 'Audit store',
  well: 'it is up to date',
  remedy: INSTALL_AGAIN,
  async run({ session }) {
    const name = await readAuditStore(session.reader);
    if (!name) throw new Skipped('none is set');
    if (!(await session.kube.get('BackupStore', name)))
      return [[`there is no BackupStore "${name}"`, `Add it with "tenantry backupstore add ${name}".`]];
    const { until } = (await readProgress(session.reader, name)).progress ?? {};
    const behind = Date.now() - Date.parse(until ?? '');
    const remedy =
      'Mend the workers or the store, and run "tenantry history --verify". Nothing is lost while Temporal has the operations.';
    if (!until) return [[`no export to ${name} has finished yet`, remedy]];
    return behind > AUDIT_BEHIND_MS ? [[`${name} is ${roughDuration(behind)} behind`, remedy]] : [];
  },
};
