import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { UserError } from '../model/errors.js';
import { hasCode, isExecutable, lastLines } from './files.js';
import { livingOwner, ownerTag } from './owner.js';
import { startProcess } from './process.js';

export interface InstallOptions {
  log?: (line: string) => void;
  signal?: AbortSignal;
}

const TOOLS = ['micromamba', 'mamba', 'conda'];

/**
 * Installs packages from conda-forge, once, and gives their bin folder. A conda environment can't be moved, so each
 * attempt gets a folder of its own and the first to finish publishes it with a symlink.
 */
export async function ensureCondaPackages(specs: string[], options: InstallOptions = {}): Promise<string> {
  const link = join(cacheDir(), cacheKey(specs), 'current');
  if (!existsSync(link)) {
    const tool = findTool(specs);
    const prefix = join(dirname(link), ownerTag());
    options.log?.(`Installing ${specs.join(', ')} from conda-forge with ${basename(tool)} (first run only)`);
    await mkdir(dirname(link), { recursive: true });
    let published = false;
    try {
      await install(tool, prefix, specs, options.signal);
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

function cacheKey(specs: string[]): string {
  const pins = [process.platform, process.arch, ...specs.toSorted()].join('\n');
  return createHash('sha256').update(pins).digest('hex').slice(0, 12);
}

function findTool(specs: string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const tool = TOOLS.flatMap((name) => folders.map((folder) => resolve(folder, name))).find(isExecutable);
  if (tool) return tool;
  throw new UserError(
    `Put micromamba, mamba or conda on PATH to install ${specs.join(', ')}, ` +
      'or set TENANTRY_BIN_DIR to a folder that holds their programs.',
  );
}

async function install(tool: string, prefix: string, specs: string[], signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  const name = basename(tool);
  const logFile = `${prefix}.log`;
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '-c', 'conda-forge', ...specs];
  const installer = startProcess({ name, command: tool, args, logFile });
  const cancel = (): void => void installer.stop();
  signal?.addEventListener('abort', cancel);
  try {
    const code = await installer.exited;
    signal?.throwIfAborted();
    if (code !== 0) throw new UserError(`${name} couldn't install ${specs.join(', ')}:\n${await lastLines(logFile)}`);
  } finally {
    signal?.removeEventListener('abort', cancel);
    await rm(logFile, { force: true });
  }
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
