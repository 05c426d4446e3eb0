import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, vi } from 'vitest';
import { ensureCondaPackages } from '../../../src/dev/conda.js';
import { startProcess, type Supervised } from '../../../src/dev/process.js';
import { CLI, ROOT } from '../../support/stack.js';
import { shows } from './output.js';
import { readPage, type Command } from './page.js';
import { openShell, type Shell } from './shell.js';

const SET_UP = '. ~/.local/state/tenantry/dev/env';

/** A person types slower than a status or a cache catches up, so these are repeated until they agree with the page. */
const ONLY_READS =
  /^(tenantry (get|describe|history|cluster list|request list)|(kubectl|member) (\S+ \S+ )?(get|auth can-i))\b/;

/** Somebody with a clone, an empty home folder and `tenantry dev` running, who types what the pages say. */
export class Reader {
  readonly #home = join(tmpdir(), `tenantry-test-${randomUUID().slice(0, 8)}`);
  readonly #clone = join(this.#home, 'clone');
  readonly #log = join(this.#home, 'dev.log');
  #env: NodeJS.ProcessEnv = {};
  #flags: string[] = [];
  #dev?: Supervised;

  async start(flags: string[]): Promise<void> {
    mkdirSync(this.#clone, { recursive: true, mode: 0o700 });
    for (const folder of ['deploy', 'examples']) symlinkSync(join(ROOT, folder), join(this.#clone, folder));
    const helm = await ensureCondaPackages(['kubernetes-helm=4.2.0', 'docker-compose=5.5.1']);
    this.#env = {
      HOME: this.#home,
      PATH: `${helm}:${process.env.PATH}`,
      XDG_CACHE_HOME: process.env.XDG_CACHE_HOME || join(homedir(), '.cache'),
      XDG_STATE_HOME: undefined,
      KUBECONFIG: undefined,
      // Only this machine is reached, and loading extra CA certificates slows every Node process.
      NODE_EXTRA_CA_CERTS: undefined,
    };
    this.#flags = flags;
    this.#dev = startProcess({
      name: 'dev',
      command: process.execPath,
      args: [CLI, 'dev', ...flags],
      env: this.#env,
      logFile: this.#log,
      graceMs: 30_000,
    });
    const output = await vi.waitUntil(
      () => /^[^]*(Then try:|^error:)[^]*/m.exec(readFileSync(this.#log, 'utf8'))?.[0],
      {
        timeout: 170_000,
      },
    );
    expect(output).toContain('Tenantry is running');
  }

  async stop(): Promise<void> {
    await this.#dev?.stop();
    rmSync(this.#home, { recursive: true, force: true });
  }

  openShell(): Shell {
    return openShell(this.#clone, this.#env);
  }

  /** Saves the page's files and runs its commands. Rejects at the first that prints what the page doesn't show. */
  async follow(path: string): Promise<void> {
    const { steps } = readPage(path);
    const commands = steps.filter((step) => step.kind === 'command');
    expect(commands, `${path} has no commands`).not.toEqual([]);
    const shell = this.openShell();
    try {
      // The guides begin where the tutorial's first section ends.
      if (!commands.some(({ text }) => text.startsWith(SET_UP))) await shell.run(SET_UP);
      for (const step of steps) {
        if (step.kind === 'file') this.#save(step.path, step.contents);
        else if (ONLY_READS.test(step.text)) await this.#repeat(shell, step);
        else await this.#check(shell, step);
      }
    } finally {
      shell.close();
    }
  }

  #save(path: string, contents: string): void {
    const file = join(this.#clone, path);
    mkdirSync(dirname(file), { recursive: true });
    // A reader may follow every guide in one folder, so no two may use one name.
    writeFileSync(file, contents, { flag: 'wx' });
  }

  async #repeat(shell: Shell, command: Command): Promise<void> {
    await vi.waitFor(() => this.#check(shell, command), { timeout: 90_000, interval: 1000 });
  }

  /** `npm start` is `tenantry dev`, which is running already. */
  #started({ text, where }: Command): { printed: string; code: number } {
    expect(this.#flags.join(' '), where).toContain(text.replace(/^npm start( -- )?/, ''));
    return { printed: readFileSync(this.#log, 'utf8'), code: 0 };
  }

  async #check(shell: Shell, command: Command): Promise<void> {
    const { where, text, shown } = command;
    const { printed, code } = text.startsWith('npm start') ? this.#started(command) : await shell.run(text);
    const report = `${where}: $ ${text}\n\nThe page shows:\n${shown}\nIt printed, with exit code ${code}:\n${printed}`;
    const refused = text.endsWith('# refused');
    if (!shows(shown, printed) || refused === (code === 0)) throw new Error(report);
  }
}
