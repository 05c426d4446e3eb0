import type { Session } from '../../client/session.js';
import { ConflictError, messageOf, UnavailableError } from '../../platform/errors.js';
import { ApiError, hasStatus, tolerate } from '../../platform/kube/errors.js';
import { unpack } from '../../platform/packed.js';
import { inParallel } from '../../platform/parallel.js';
import type { Queue } from '../../platform/temporal/connect.js';
import { readAuditStore } from '../../tenant/installation.js';
import { VIEWER_ROLE } from '../../tenant/names.js';
import { nameOnCluster } from '../../tenant/per-cluster.js';
import { askWorker, hasWorker } from '../../tenant/temporal/start.js';
import { API_PREFIX } from '../gateway/defaults.js';
import { latestRun, listRuns, readRun } from './runs.js';
import type { HistoryQuery, OperationRecord, Verification } from './schema.js';
import { historyParameters, matches } from './state.js';
import type { AuditPage, AuditQuery, VerifiedPage } from './store/read.js';

const RUNS_AT_ONCE = 50;
/** They are sent to a worker through Temporal. */
const MOST_KNOWN = 10_000;

type Warn = (warning: string) => void;

const inOrder = (records: OperationRecord[][]): OperationRecord[] =>
  records.flat().sort((a, b) => Date.parse(a.startedAt) - Date.parse(b.startedAt));

/** What the audit store has beside these runs. */
async function* readStore(
  queue: Queue,
  { since, until, ...query }: HistoryQuery,
  runs: Set<string>,
  warn: Warn,
): AsyncGenerator<OperationRecord> {
  if (!(await hasWorker(queue))) throw new UnavailableError('only a worker can read it, and none is running');
  const known = query.tenant ? [...runs].slice(-MOST_KNOWN) : undefined;
  const asked: AuditQuery = { ...query, since: since?.toISOString(), until: until?.toISOString(), known };
  do {
    const { records, faults, after } = await askWorker<AuditPage>(queue, 'readAudit', [asked]);
    for (const fault of faults) warn(`In the audit store, ${fault}.`);
    yield* inOrder([records.map(unpack<OperationRecord>).filter(({ runId }) => !runs.has(runId))]);
    asked.after = after;
  } while (asked.after);
}

/** The audit trail, oldest first: what only the audit store still has, and then what Temporal has. */
async function* readHistory(
  queue: Queue,
  query: HistoryQuery,
  store: string | undefined,
  warn: Warn,
): AsyncGenerator<OperationRecord> {
  const runs = await listRuns(queue, query);
  const faults: string[] = [];
  try {
    if (store) yield* readStore(queue, query, new Set(runs.map(({ runId }) => runId)), (fault) => faults.push(fault));
  } catch (error) {
    faults.push(`The audit store can't be read, so what Temporal has forgotten is missing: ${messageOf(error)}`);
  }
  faults.forEach((fault) => warn(fault));
  for (let from = 0; from < runs.length; from += RUNS_AT_ONCE) {
    const records = await inParallel(runs.slice(from, from + RUNS_AT_ONCE), (run) => readRun(queue, run));
    yield* inOrder(records).filter((record) => matches(record, query));
  }
}

/** The operations of the tenant's newest run, and of the newest on each of these member clusters. */
export async function readLatest(
  queue: Queue,
  tenant: string,
  memberClusters: string[] = [],
): Promise<OperationRecord[]> {
  const runs = await inParallel([tenant, ...memberClusters.map((cluster) => nameOnCluster(tenant, cluster))], (name) =>
    latestRun(queue, name),
  );
  return inOrder(await inParallel(runs.flat(), (run) => readRun(queue, run)));
}

async function askGateway(
  { kube }: Session,
  { tenant, ...filters }: HistoryQuery,
): Promise<{ items: OperationRecord[]; warnings?: string[] }> {
  if (!tenant) throw new ApiError(403, { message: `The history of all tenants takes the ClusterRole ${VIEWER_ROLE}.` });
  try {
    return await kube.request('GET', `${API_PREFIX}/v1/tenants/${tenant}/history`, {
      query: historyParameters(filters),
    });
  } catch (error) {
    // The API server itself refuses the path, even to somebody who may read the tenant.
    if (!hasStatus(error, 403) || !(await kube.get('Tenant', tenant))) throw error;
    const message =
      'A member reads history through the gateway or the HTTP API. Use a kubeconfig that points at the gateway, or --server URL.';
    throw new ApiError(403, { message });
  }
}

function refuse(warning: string): never {
  throw new UnavailableError(warning);
}

/** Somebody who may not learn the installation's id asks the gateway. A history with a hole in it is an error, unless `warn` hears of it. */
export async function* historyOf(
  session: Session,
  query: HistoryQuery,
  warn: Warn = refuse,
): AsyncGenerator<OperationRecord> {
  const queue = await session.queue().catch(tolerate(403));
  if (!queue) {
    const { items, warnings = [] } = await askGateway(session, query);
    warnings.forEach((warning) => warn(warning));
    return yield* items;
  }
  const records = readHistory(queue, query, await readAuditStore(session.reader), warn);
  for (;;) {
    const next = await session.onQueue(() => records.next());
    if (next.done) return;
    yield next.value;
  }
}

/** Has a worker check the audit store's whole chain. */
export async function verifyHistory(session: Session): Promise<Verification> {
  const store = await readAuditStore(session.reader);
  if (!store)
    throw new ConflictError('There is no audit store. Set one with "tenantry install --audit-store BACKUPSTORE".');
  const result: Verification = { store, files: 0, operations: 0, faults: [] };
  for (let from = { sequence: 0, hash: '' }; ;) {
    const { reached, operations, faults, done } = await session.onQueue((queue) =>
      askWorker<VerifiedPage>(queue, 'verifyAudit', [from]),
    );
    Object.assign(result, {
      files: reached.sequence,
      operations: result.operations + operations,
      faults: [...result.faults, ...faults],
    });
    if (done) return result;
    from = reached;
  }
}
