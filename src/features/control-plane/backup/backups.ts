import { randomBytes } from 'node:crypto';
import { addAbortSignal, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { InputError, messageOf } from '../../../platform/errors.js';
import { BACKUP_NAME } from '../../../tenant/names.js';
import type { Pages } from '../storage/drivers/index.js';
import { storeError } from '../storage/errors.js';
import { parseKeys, readArchive, writeArchive, type Bytes, type Header } from './archive.js';
import { openFolder } from './folder.js';
import type { ObjectStore } from './object-store.js';
import { timeOf, type BackupCredentials, type BackupStoreSpec, type BackupSummary } from './schema.js';
import { bucketAddress, UnreadableArchive } from './state.js';

const SUFFIX = '.jsonl.gz.age';
const DAY_MS = 86_400_000;

export interface BackupAccess extends BackupStoreSpec {
  credentials: BackupCredentials;
}

/** The Secret names the one bucket for the worker's identity, so whoever can only edit the BackupStore can't spend that elsewhere. */
export function checkBackupCredentials({ s3, credentials }: BackupAccess): void {
  const { accessKeyId, secretAccessKey, workerIdentityFor } = credentials;
  if (workerIdentityFor === undefined) {
    if (s3 && !(accessKeyId && secretAccessKey))
      throw new InputError(
        "S3 needs accessKeyId and secretAccessKey, or workerIdentityFor to use the workers' own IAM role",
      );
    return;
  }
  if (!s3 || accessKeyId || secretAccessKey)
    throw new InputError('workerIdentityFor is for a bucket that is given no keys');
  if (workerIdentityFor !== bucketAddress(s3))
    throw new InputError(
      `the workers' identity is used for this bucket only if workerIdentityFor is "${bucketAddress(s3)}"`,
    );
}

export function nameBackup(tenant: string, clusterId: string, at: Date): string {
  return `${tenant}/${at
    .toISOString()
    .replace(/[-:]|\..*/g, '')
    .replace('T', '-')}-${clusterId.slice(0, 8)}`;
}

/** The archives in one BackupStore. */
export class Backups {
  constructor(
    private readonly store: string,
    readonly files: ObjectStore,
    private readonly keys: string[],
    private readonly signal?: AbortSignal,
  ) {}

  /** Throws unless files can be written, read, listed and deleted. */
  async probe(): Promise<void> {
    const path = `.probe/${randomBytes(8).toString('hex')}`;
    await this.files.put(path, Readable.from([Buffer.from(path)]));
    const read = await this.files.get(path);
    if (!read || (await buffer(read)).toString() !== path) throw new Error("a file that was written doesn't read back");
    await this.files.list('.probe');
    await this.files.remove(path);
  }

  /** Oldest first. */
  async list(tenant?: string): Promise<BackupSummary[]> {
    return (await this.files.list(tenant))
      .map(({ path, bytes }) => ({ name: path.endsWith(SUFFIX) ? path.slice(0, -SUFFIX.length) : '', bytes }))
      .filter(({ name }) => BACKUP_NAME.test(name))
      .map(({ name, bytes }) => ({ name, store: this.store, createdAt: timeOf(name), bytes }))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  async write(header: Header, pages: Pages): Promise<void> {
    const bytes = await writeArchive(this.keys, header, pages);
    // The store hears of an early failure when it starts to read.
    bytes.on('error', () => {});
    await this.files.put(header.name + SUFFIX, this.signal ? addAbortSignal(this.signal, bytes) : bytes);
  }

  /** So that a broken connection isn't taken for a damaged archive. */
  async *#naming(bytes: Bytes): Bytes {
    try {
      for await (const chunk of bytes) {
        this.signal?.throwIfAborted();
        yield chunk;
      }
    } catch (error) {
      throw storeError(`BackupStore/${this.store}`, error);
    }
  }

  async read(name: string): Promise<{ header: Header; pages: Pages }> {
    const bytes = BACKUP_NAME.test(name) && (await this.files.get(name + SUFFIX));
    if (!bytes) throw new UnreadableArchive(`BackupStore/${this.store} has no backup ${name}`);
    return readArchive(this.keys, name, this.#naming(bytes));
  }

  remove(name: string): Promise<void> {
    return this.files.remove(name + SUFFIX);
  }

  /** Keeps `newest` and those just before it, and gives the rest. An earlier cluster's archives under this tenant's name stay. */
  async prune(
    newest: string,
    keep: number,
    remove = (name: string): Promise<void> => this.remove(name),
  ): Promise<string[]> {
    const [tenant = ''] = newest.split('/');
    const own = (await this.list(tenant)).filter(({ name }) => name.endsWith(newest.slice(-8)) && name <= newest);
    const old = own.slice(0, -keep).map(({ name }) => name);
    for (const name of old) await remove(name);
    return old;
  }

  /** Removes what uploads that were cut short left behind, and says why if it can't. In S3 that takes rights of its own. */
  removeUnfinished(tenant: string): Promise<string | undefined> {
    return this.files.removeUnfinished(tenant, new Date(Date.now() - DAY_MS)).then(() => undefined, messageOf);
  }
}

/** Connects, does `work` and disconnects. Errors name the store, and never hold a credential. */
export async function withBackups<T>(
  name: string,
  access: BackupAccess,
  work: (backups: Backups) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const { folder = '', s3, credentials } = access;
  let files: ObjectStore | undefined;
  try {
    checkBackupCredentials(access);
    const keys = await parseKeys(credentials.keys);
    if (keys.length === 0) throw new Error('its Secret has no "keys"');
    files = s3 ? (await import('./s3.js')).openBucket(s3, credentials) : await openFolder(folder);
    return await work(new Backups(name, files, keys, signal));
  } catch (error) {
    signal?.throwIfAborted();
    throw storeError(`BackupStore/${name}`, error);
  } finally {
    files?.close();
  }
}
