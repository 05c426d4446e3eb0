import { createHash } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { UserError } from '../../../platform/errors.js';
import { inParallel } from '../../../platform/parallel.js';
import type { ObjectStore } from '../../control-plane/backup/object-store.js';
import type { OperationRecord } from '../schema.js';

/**
 * The audit store's format. A file is JSON lines: a header, and then one operation on each. The header has the hash of
 * each of those lines, and that of the header before it. Files are numbered from 1, and never changed.
 */
const VERSION = 1;

const entry = z.object({ tenant: z.string(), id: z.string(), runId: z.string(), sha256: z.string() });
type Entry = z.infer<typeof entry>;

const header = z.object({
  format: z.literal('tenantry-audit'),
  version: z.int(),
  sequence: z.int(),
  previous: z.string(),
  writtenAt: z.iso.datetime(),
  operations: z.array(entry),
});
type Header = z.infer<typeof header>;

/** The end of a chain. Before the first file it is 0, with an empty hash. */
export interface Head {
  sequence: number;
  hash: string;
}

export interface AuditFile extends Head {
  /** Absent if it can't be read. */
  header?: Header;
  lines: string[];
}

export const hashOf = (line: string): string => createHash('sha256').update(line).digest('hex');
const keyOf = ({ id }: Pick<Entry, 'id'>): string => hashOf(id).slice(0, 16);

function parseHeader(line: string): Header | undefined {
  try {
    return header.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** One installation's files in a BackupStore. Beside them each tenant has an index: an empty file for each operation. */
export class Chain {
  readonly #folder: string;

  constructor(
    private readonly files: ObjectStore,
    installation: string,
  ) {
    this.#folder = `.audit-${installation}`;
  }

  pathOf(sequence: number): string {
    return `${this.#folder}/${String(sequence).padStart(10, '0')}.jsonl`;
  }

  async read(sequence: number): Promise<AuditFile | undefined> {
    const bytes = await this.files.get(this.pathOf(sequence));
    if (!bytes) return undefined;
    const [first = '', ...lines] = (await text(bytes)).replace(/\n$/, '').split('\n');
    const parsed = parseHeader(first);
    if (parsed && parsed.version > VERSION)
      throw new UserError(`${this.pathOf(sequence)} has the format ${parsed.version}, which takes a newer Tenantry`);
    return { sequence, hash: hashOf(first), header: parsed, lines };
  }

  async lastSequence(): Promise<number> {
    const numbers = (await this.files.list(this.#folder)).map(({ path }) =>
      Number(/\/(\d+)\.jsonl$/.exec(path)?.[1] ?? 0),
    );
    return numbers.reduce((a, b) => Math.max(a, b), 0);
  }

  /** Gives nothing if somebody else has written the next file. `announce` hears its hash before it is written. */
  async append(
    { sequence, hash }: Head,
    records: OperationRecord[],
    announce?: (hash: string) => Promise<void>,
  ): Promise<AuditFile | undefined> {
    const lines = records.map((record) => JSON.stringify(record));
    const next: Header = {
      format: 'tenantry-audit',
      version: VERSION,
      sequence: sequence + 1,
      previous: hash,
      writtenAt: new Date().toISOString(),
      operations: records.map(({ tenant, id, runId }, index) => ({
        tenant,
        id,
        runId,
        sha256: hashOf(lines[index] ?? ''),
      })),
    };
    const first = JSON.stringify(next);
    await announce?.(hashOf(first));
    const made = await this.files.create(this.pathOf(next.sequence), [first, ...lines, ''].join('\n'));
    return made ? { sequence: next.sequence, hash: hashOf(first), header: next, lines } : undefined;
  }

  /** Safe to repeat. */
  async index({
    sequence,
    header: { operations } = { operations: [] },
  }: {
    sequence: number;
    header?: Pick<Header, 'operations'>;
  }): Promise<void> {
    await inParallel(operations, (one) =>
      this.files.create(`${this.#folder}.${one.tenant}/${sequence}.${one.runId}.${keyOf(one)}`, ''),
    );
  }

  async indexOf(tenant: string): Promise<TenantIndex> {
    const names = (await this.files.list(`${this.#folder}.${tenant}`)).map(({ path }) =>
      /\/(\d+)\.([\w-]+)\.(\w{16})$/.exec(path),
    );
    const entries = names.flatMap((found) =>
      found ? [{ sequence: Number(found[1]), runId: found[2] ?? '', key: found[3] }] : [],
    );
    const keys = new Set(entries.map(({ key }) => key));
    return { entries, has: (operation) => keys.has(keyOf(operation)) };
  }
}

export interface TenantIndex {
  entries: { sequence: number; runId: string }[];
  has(operation: Pick<Entry, 'id'>): boolean;
}
