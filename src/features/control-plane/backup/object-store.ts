import type { Readable } from 'node:stream';
import type { Bytes } from './archive.js';

/** Where files are kept. A path is FOLDER/FILE. */
export interface ObjectStore {
  /** The file appears whole or not at all. */
  put(path: string, bytes: Readable): Promise<void>;
  /** The same for a small file that must not be replaced. Gives false if there is one. */
  create(path: string, text: string): Promise<boolean>;
  /** Nothing, if there is no such file. */
  get(path: string): Promise<Bytes | undefined>;
  /** Of one folder, or of all. */
  list(folder?: string): Promise<{ path: string; bytes: number }[]>;
  remove(path: string): Promise<void>;
  /** Removes what killed attempts left in a folder before this time. */
  removeUnfinished(folder: string, before: Date): Promise<void>;
  close(): void;
}
