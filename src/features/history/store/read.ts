import { pack } from '../../../platform/packed.js';
import type { OperationRecord } from '../schema.js';
import { matches } from '../state.js';
import { hashOf, type AuditFile, type Chain, type Head } from './chain.js';
import type { Progress } from './progress.js';

export interface AuditQuery {
  tenant?: string;
  since?: string;
  until?: string;
  actor?: string;
  actions?: string[];
  /** Runs that the caller has from Temporal. */
  known?: string[];
  /** The last file of the page before, and for a page that ended inside it, how many of its operations were dealt with. */
  after?: { sequence: number; lines?: number };
}

export interface AuditPage {
  /** Each packed. */
  records: string[];
  faults: string[];
  after?: AuditQuery['after'];
}

export interface VerifiedPage {
  operations: number;
  faults: string[];
  reached: Head;
  done: boolean;
}

/** An answer goes through Temporal, which takes 2 MiB, and its caller waits a minute. */
const PAGE = { length: 700 * 1024, ms: 20_000, faults: 500 };

/** What is wrong within one file. */
function faultsIn(chain: Chain, sequence: number, file: AuditFile | undefined): string[] {
  const path = chain.pathOf(sequence);
  if (!file) return [`${path} was removed`];
  if (file.header?.sequence !== sequence) return [`the header of ${path} was changed`];
  const { operations } = file.header;
  const hashes = new Set(file.lines.map(hashOf));
  const absent = operations.filter(({ sha256 }) => !hashes.has(sha256));
  return [
    ...absent.map(({ tenant, id }) => `the operation ${id} of ${tenant} in ${path} was changed or removed`),
    ...(file.lines.length > operations.length ? [`something was added to ${path}`] : []),
  ];
}

/** The first file that was written at or after this time. */
async function firstSince(chain: Chain, since: string, last: number): Promise<number> {
  let [low, high] = [1, last + 1];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (((await chain.read(middle))?.header?.writtenAt ?? since) < since) low = middle + 1;
    else high = middle;
  }
  return low;
}

async function filesFor(chain: Chain, { tenant, since, known }: AuditQuery, last: number): Promise<number[]> {
  if (tenant) {
    const skipped = new Set(known);
    const wanted = (await chain.indexOf(tenant)).entries.filter(
      ({ runId, sequence }) => sequence <= last && !skipped.has(runId),
    );
    return [...new Set(wanted.map(({ sequence }) => sequence))].sort((a, b) => a - b);
  }
  const first = since ? await firstSince(chain, since, last) : 1;
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** An operation that doesn't have the hash in its file's header is left out, and named as a fault. */
export async function readPage(chain: Chain, query: AuditQuery, last: number): Promise<AuditPage> {
  const { tenant, after: { sequence: passed = 0, lines: dealtWith = Infinity } = {} } = query;
  const [since, until] = [query.since, query.until].map((time) => (time ? new Date(time) : undefined));
  const page: AuditPage = { records: [], faults: [] };
  const deadline = Date.now() + PAGE.ms;
  let length = 0;
  for (const sequence of await filesFor(chain, query, last)) {
    if (sequence < passed || (sequence === passed && dealtWith === Infinity)) continue;
    const file = await chain.read(sequence);
    if (sequence > passed) page.faults.push(...faultsIn(chain, sequence, file));
    const wanted = new Set(
      file?.header?.operations.flatMap((one) => (!tenant || one.tenant === tenant ? [one.sha256] : [])),
    );
    for (const [index, line] of file?.lines.entries() ?? []) {
      if ((sequence === passed && index < dealtWith) || !wanted.delete(hashOf(line))) continue;
      const record = JSON.parse(line) as OperationRecord;
      if (!matches(record, { ...query, since, until })) continue;
      const packed = pack(record);
      if (length > 0 && length + packed.length > PAGE.length) return { ...page, after: { sequence, lines: index } };
      length += packed.length;
      page.records.push(packed);
    }
    if (Date.now() > deadline || page.faults.length > PAGE.faults) return { ...page, after: { sequence } };
  }
  return page;
}

/** Goes on from `from`. `head` is what the cluster says the chain ends in, and `last` the last file that the store has. */
export async function verifyPage(
  chain: Chain,
  from: Head,
  head: Progress | undefined,
  last: number,
): Promise<VerifiedPage> {
  const page: VerifiedPage = { operations: 0, faults: [], reached: from, done: false };
  const [deadline, end] = [Date.now() + PAGE.ms, Math.max(last, head?.sequence ?? 0)];
  const indexes = new Map<string, ReturnType<Chain['indexOf']>>();
  for (let sequence = from.sequence + 1; sequence <= end; sequence += 1) {
    if (Date.now() > deadline || page.faults.length > PAGE.faults) return page;
    const file = await chain.read(sequence);
    const { previous, operations = [] } = file?.header ?? {};
    page.faults.push(...faultsIn(chain, sequence, file));
    if (previous !== undefined && page.reached.hash && previous !== page.reached.hash)
      page.faults.push(`${chain.pathOf(sequence)} doesn't follow from the file before it: one of the two was changed`);
    if (file && sequence === head?.sequence && file.hash !== head.hash)
      page.faults.push(
        `${chain.pathOf(sequence)} isn't the file that Tenantry wrote: it, and perhaps those before it, were changed`,
      );
    if (file && head && sequence > head.sequence && !head.next?.includes(file.hash))
      page.faults.push(`${chain.pathOf(sequence)} wasn't written by Tenantry`);
    // A file past the head may be waiting for its index.
    for (const operation of sequence <= (head?.sequence ?? end) ? operations : []) {
      const { tenant, id } = operation;
      if (!indexes.has(tenant)) indexes.set(tenant, chain.indexOf(tenant));
      if (!(await indexes.get(tenant))?.has(operation))
        page.faults.push(`the operation ${id} was removed from the index of ${tenant}`);
    }
    page.operations += operations.length;
    page.reached = { sequence, hash: file?.header ? file.hash : '' };
  }
  return { ...page, done: true };
}
