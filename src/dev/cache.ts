import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { hasCode } from './files.js';
import { livingOwner, ownerTag } from './owner.js';

export interface InstallOptions {
  log?: (line: string) => void;
  signal?: AbortSignal;
}

/**
 * The bin folder for a set of pins, which `install` makes under its prefix the first time. A conda environment can't
 * be moved, so each attempt gets a prefix of its own and the first to finish publishes it with a symlink.
 */
export async function ensureCached(pins: string[], install: (prefix: string) => Promise<void>): Promise<string> {
  const link = join(cacheDir(), cacheKey(pins), 'current');
  if (!existsSync(link)) {
    const prefix = join(dirname(link), ownerTag());
    await mkdir(dirname(link), { recursive: true });
    let published = false;
    try {
      await install(prefix);
      published = await publish(prefix, link);
    } finally {
      if (!published) await rm(prefix, { recursive: true, force: true });
    }
  }
  return join(link, 'bin');
}

function cacheDir(): string {
  const { TENANTRY_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return resolve(TENANTRY_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'tenantry'));
}

function cacheKey(pins: string[]): string {
  const identity = [process.platform, process.arch, ...pins.toSorted()].join('\n');
  return createHash('sha256').update(identity).digest('hex').slice(0, 12);
}

/** False if another attempt finished first. */
async function publish(prefix: string, link: string): Promise<boolean> {
  try {
    await symlink(basename(prefix), link);
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error;
    if (existsSync(link)) return false;
    // The link's target was deleted.
    await rm(link, { force: true });
    return publish(prefix, link);
  }
  await removeAbandonedAttempts(link);
  return true;
}

async function removeAbandonedAttempts(link: string): Promise<void> {
  for (const entry of await readdir(dirname(link))) {
    if (entry === basename(link) || livingOwner(entry)) continue;
    await rm(join(dirname(link), entry), { recursive: true, force: true });
  }
}
