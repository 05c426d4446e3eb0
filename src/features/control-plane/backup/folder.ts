import { randomBytes } from 'node:crypto';
import { type FileHandle, link, mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { DNS_LABEL } from '../../../tenant/names.js';
import { tolerateCode } from '../storage/errors.js';
import type { ObjectStore } from './object-store.js';

const PARTIAL = '.partial';

/** The folder is never made: one that is missing may be a volume that isn't mounted. */
export async function openFolder(root: string): Promise<ObjectStore> {
  if (!(await stat(root).catch(tolerateCode('ENOENT')))?.isDirectory())
    throw new Error(`the worker has no folder ${root}`);
  const opened: FileHandle[] = [];

  async function filesIn(folder: string): Promise<{ path: string; bytes: number; modified: Date }[]> {
    const names = (await readdir(join(root, folder)).catch(tolerateCode('ENOENT', 'ENOTDIR'))) ?? [];
    const files = names.map(async (name) => {
      const found = await stat(join(root, folder, name)).catch(tolerateCode('ENOENT'));
      return found ? [{ path: `${folder}/${name}`, bytes: found.size, modified: found.mtime }] : [];
    });
    return (await Promise.all(files)).flat();
  }

  async function write(
    path: string,
    bytes: Readable,
    publish: (from: string, to: string) => Promise<void>,
  ): Promise<true> {
    const file = join(root, path);
    const partial = `${file}.${randomBytes(4).toString('hex')}${PARTIAL}`;
    await mkdir(dirname(file), { mode: 0o700 }).catch(tolerateCode('EEXIST'));
    // Opened first: a stream that opens it could do so after an early failure has been cleaned up.
    const handle = await open(partial, 'wx', 0o600);
    try {
      await pipeline(bytes, handle.createWriteStream({ flush: true }));
      await publish(partial, file);
    } finally {
      await rm(partial, { force: true });
    }
    const folder = await open(dirname(file));
    await folder.sync().finally(() => folder.close());
    return true;
  }

  return {
    put: async (path, bytes) => void (await write(path, bytes, rename)),
    create: async (path, text) =>
      (await write(path, Readable.from([text]), link).catch(tolerateCode('EEXIST'))) ?? false,
    async get(path) {
      const file = await open(join(root, path)).catch(tolerateCode('ENOENT'));
      if (file) opened.push(file);
      return file?.createReadStream();
    },
    async list(folder) {
      const folders = folder ? [folder] : (await readdir(root)).filter((name) => DNS_LABEL.test(name));
      return (await Promise.all(folders.map(filesIn))).flat();
    },
    remove: (path) => rm(join(root, path), { force: true }),
    async removeUnfinished(folder, before) {
      for (const { path, modified } of await filesIn(folder))
        if (path.endsWith(PARTIAL) && modified < before) await rm(join(root, path), { force: true });
    },
    close: () => opened.forEach((file) => void file.close().catch(() => {})),
  };
}
