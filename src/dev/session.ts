import { mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Tenantry } from '../client/tenantry.js';
import { poll } from '../kube/poll.js';
import { UserError } from '../model/errors.js';
import { startProcess, type Supervised } from './process.js';
import { startStack, type Stack, type StackOptions } from './stack.js';

const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const NAMESPACE = 'tenantry';

/** A local stack with Tenantry installed on it. */
export interface DevSession {
  stack: Stack;
  client: Tenantry;
  /** Points `tenantry`, `kubectl` and `temporal` at the stack. `undefined` unsets a variable. */
  env: Record<string, string | undefined>;
  /** A shell script that sets the same. */
  envFile: string;
  startWorker(args?: string[], env?: NodeJS.ProcessEnv): Promise<Supervised>;
  stop(): Promise<void>;
}

const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** Settings for some other Temporal, Temporal Cloud say, must not leak into the local one. */
function environment(stack: Stack): DevSession['env'] {
  const foreign = Object.keys(process.env).filter((name) => /^TEMPORAL_\w+$/.test(name));
  return {
    ...Object.fromEntries(foreign.map((name) => [name, undefined])),
    ...stack.env,
    TEMPORAL_NAMESPACE: NAMESPACE,
  };
}

function writeEnvFile(stack: Stack, env: DevSession['env']): string {
  const bin = join(stack.dir, 'bin');
  rmSync(bin, { recursive: true, force: true });
  mkdirSync(bin);
  writeFileSync(join(bin, 'tenantry'), `#!/bin/sh\nexec ${quote(process.execPath)} ${quote(CLI)} "$@"\n`, {
    mode: 0o755,
  });
  for (const tool of ['kubectl', 'temporal']) symlinkSync(join(stack.binDir, tool), join(bin, tool));
  const lines = Object.entries(env).map(([name, value]) =>
    value === undefined ? `unset ${name}` : `export ${name}=${quote(value)}`,
  );
  const file = join(stack.dir, 'env');
  writeFileSync(file, [...lines, `export PATH=${quote(bin)}:"$PATH"`, ''].join('\n'));
  return file;
}

/** Starts one of our own commands, and waits for the line in its log that says that it is up. */
export async function startCommand(args: string[], env: NodeJS.ProcessEnv, logFile: string): Promise<Supervised> {
  const [name = ''] = args;
  const offset = statSync(logFile, { throwIfNoEntry: false })?.size ?? 0;
  const command = startProcess({
    name,
    command: process.execPath,
    args: [CLI, ...args],
    env,
    logFile,
    graceMs: 10_000,
  });
  let gone = false;
  void command.exited.then(() => (gone = true));
  const output = (): string => readFileSync(logFile).subarray(offset).toString();
  const started = (): boolean =>
    output()
      .split('\n')
      .some((line) => line.includes(`"pid":${command.pid},`) && line.includes(' started"'));
  await poll(() => Promise.resolve(gone || started()), { forMs: 60_000, maxPauseMs: 50 });
  if (started()) return command;
  await command.stop();
  throw new UserError(`"tenantry ${name}" didn't start. The end of ${logFile}:\n${output().slice(-1000)}`);
}

export async function startSession(options: StackOptions): Promise<DevSession> {
  const stack = await startStack(options);
  const client = new Tenantry({
    kubeconfig: stack.kubeconfig,
    temporal: { address: stack.temporalAddress, namespace: NAMESPACE },
  });
  const commands: Supervised[] = [];
  const stop = async (): Promise<void> => {
    await Promise.all(commands.map((command) => command.stop()));
    await client.close();
    await stack.stop();
  };
  try {
    await client.install({ server: stack.server });
    const env = environment(stack);
    const startWorker = async (args: string[] = [], extra = {}): Promise<Supervised> => {
      const worker = await startCommand(
        ['worker', ...args],
        { ...env, ...extra },
        join(stack.dir, 'logs', 'worker.log'),
      );
      commands.push(worker);
      return worker;
    };
    return { stack, client, env, envFile: writeEnvFile(stack, env), startWorker, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
