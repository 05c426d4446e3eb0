import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Tenantry } from '../client/tenantry.js';
import { requestToken } from '../features/credentials/issuers.js';
import { rbacStore } from '../features/install/foundation.js';
import { UserError } from '../platform/errors.js';
import { tolerate } from '../platform/kube/errors.js';
import type { Kube } from '../platform/kube/kube.js';
import { poll } from '../platform/poll.js';
import { ensureBinding, RBAC_GROUP } from '../platform/rbac/index.js';
import { RBAC_VERSION } from '../platform/rbac/types.js';
import { SYSTEM_NAMESPACE } from '../tenant/names.js';
import { inOwnNetwork } from './own-network.js';
import { startProcess, type Supervised } from './process.js';
import { startStack, type Stack, type StackOptions } from './stack.js';

const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const NAMESPACE = 'tenantry';

/** One of our own long-running commands, and the address that it listens on. */
export type Service = Supervised & { url: string };

/** A local stack with Tenantry installed on it. */
export interface DevSession {
  stack: Stack;
  /** The member clusters: member-1, member-2 and so on. */
  members: Stack[];
  /** Registers them, which takes a worker. */
  addMembers(): Promise<void>;
  client: Tenantry;
  /** Points `tenantry`, `kubectl` and `temporal` at the stack. `undefined` unsets a variable. */
  env: Record<string, string | undefined>;
  /** A shell script that sets the same, and has `tenantry kubeconfig` point at the gateway. */
  envFile: string;
  /** It serves the quota webhook, unless another worker does or `args` give it an address. */
  startWorker(args?: string[], env?: NodeJS.ProcessEnv): Promise<Service>;
  startApi(args?: string[], env?: NodeJS.ProcessEnv): Promise<Service>;
  startGateway(args?: string[], env?: NodeJS.ProcessEnv): Promise<Service>;
  /** A bearer token for a service account that holds this ClusterRole, if one is given. */
  token(account: string, role?: string): Promise<string>;
  stop(): Promise<void>;
}

export type SessionOptions = StackOptions & { clusters?: number };

export const memberName = (index: number): string => `member-${index + 1}`;

const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** Settings for some other Temporal or installation must not leak into the local one. */
function environment(stack: Stack): DevSession['env'] {
  const foreign = Object.keys(process.env).filter((name) =>
    /^(TEMPORAL_\w+|TENANTRY_(SERVER|TOKEN|GATEWAY\w*|OIDC_\w+))$/.test(name),
  );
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
  const enter = inOwnNetwork() ? ['nsenter', `--net=/proc/${process.pid}/ns/net`] : [];
  const commands = {
    tenantry: [process.execPath, CLI],
    kubectl: [join(stack.binDir, 'kubectl')],
    temporal: [join(stack.binDir, 'temporal')],
  };
  for (const [name, command] of Object.entries(commands))
    writeFileSync(join(bin, name), `#!/bin/sh\nexec ${[...enter, ...command].map(quote).join(' ')} "$@"\n`, {
      mode: 0o755,
    });
  const lines = Object.entries(env).map(([name, value]) =>
    value === undefined ? `unset ${name}` : `export ${name}=${quote(value)}`,
  );
  const file = join(stack.dir, 'env');
  writeFileSync(file, [...lines, `export PATH=${quote(bin)}:"$PATH"`, ''].join('\n'));
  return file;
}

/** Starts one of our own commands, and waits for the line in its log that says that it is up. */
export async function startCommand(args: string[], env: NodeJS.ProcessEnv, logFile: string): Promise<Service> {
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
  const started = (): string | undefined =>
    output()
      .split('\n')
      .slice(0, -1)
      .find((line) => line.includes(`"pid":${command.pid},`) && line.includes(' started"'));
  await poll(() => gone || started(), { forMs: 60_000, maxPauseMs: 50 });
  const line = started();
  if (line) return { ...command, url: (JSON.parse(line) as { url: string }).url };
  await command.stop();
  throw new UserError(`"tenantry ${name}" didn't start. The end of ${logFile}:\n${output().slice(-1000)}`);
}

/** The management cluster first, and a failed start leaves no process. */
async function startStacks({ clusters = 1, ...options }: SessionOptions): Promise<[Stack, ...Stack[]]> {
  const stacks: [Stack, ...Stack[]] = [await startStack(options)];
  const members = await Promise.allSettled(
    Array.from({ length: clusters - 1 }, (_, index) => {
      const name = memberName(index);
      return startStack({
        ...options,
        dir: join(options.dir, name),
        withoutTemporal: true,
        log: (line) => options.log?.(`${name}: ${line}`),
      });
    }),
  );
  stacks.push(...members.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])));
  const failure = members.find((result) => result.status === 'rejected');
  if (!failure) return stacks;
  await Promise.all(stacks.map((stack) => stack.stop()));
  throw failure.reason;
}

export async function startSession(options: SessionOptions): Promise<DevSession> {
  const [stack, ...members] = await startStacks(options);
  const client = new Tenantry({
    kubeconfig: stack.kubeconfig,
    temporal: { address: stack.temporalAddress, namespace: NAMESPACE },
  });
  const commands: Supervised[] = [];
  const stop = async (): Promise<void> => {
    await Promise.all(commands.map((command) => command.stop()));
    await client.close();
    await Promise.all([stack, ...members].map((one) => one.stop()));
  };
  const register = async (member: Stack, index: number): Promise<void> => {
    const kubeconfig = readFileSync(member.kubeconfig, 'utf8');
    const name = memberName(index);
    const labels = (await client.session.kube.get('Cluster', name)) ? undefined : { role: 'member' };
    await client.clusters.wait(await client.clusters.add(name, { kubeconfig, labels, spec: { webhook: true } }));
  };
  try {
    await client.install({ server: stack.server, webhook: `https://${stack.webhookAddress}` });
    const env = environment(stack);
    const start = async (name: string, args: string[] = [], extra = {}): Promise<Service> => {
      const service = await startCommand([name, ...args], { ...env, ...extra }, join(stack.dir, 'logs', `${name}.log`));
      commands.push(service);
      return service;
    };
    let webhookTaken = false;
    const startWorker = (args: string[] = [], extra = {}): Promise<Service> => {
      if (webhookTaken || args.includes('--webhook-listen')) return start('worker', args, extra);
      webhookTaken = true;
      const free = (): void => void (webhookTaken = false);
      const starting = start('worker', ['--webhook-listen', stack.webhookAddress, ...args], extra);
      void starting.then(({ exited }) => exited.then(free), free);
      return starting;
    };
    return {
      stack,
      members,
      addMembers: async () => void (await Promise.all(members.map(register))),
      client,
      env,
      envFile: writeEnvFile(stack, { ...env, TENANTRY_GATEWAY: `https://${stack.gateway.address}` }),
      startWorker,
      startApi: (args = [], extra) =>
        start('serve', ['--listen', '127.0.0.1:0', '--temporal-ui', stack.temporalUi, ...args], extra),
      startGateway: (args = [], extra) => {
        const { address, certFile, keyFile } = stack.gateway;
        return start('gateway', ['--listen', address, '--tls-cert', certFile, '--tls-key', keyFile, ...args], extra);
      },
      token: (account, role) => accountToken(client.session.kube, account, role),
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

const TOKEN_SECONDS = 30 * 86_400;

async function accountToken(kube: Kube, name: string, role?: string): Promise<string> {
  await kube
    .create({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, namespace: SYSTEM_NAMESPACE } })
    .catch(tolerate(409));
  if (role) {
    const subjects = [{ kind: 'ServiceAccount', name, namespace: SYSTEM_NAMESPACE }];
    const roleRef = { apiGroup: RBAC_GROUP, kind: 'ClusterRole', name: role };
    await ensureBinding(
      rbacStore(kube),
      { apiVersion: RBAC_VERSION, kind: 'ClusterRoleBinding', metadata: { name }, roleRef, subjects },
      { mode: 'strict' },
    );
  }
  return (await requestToken(kube, name, TOKEN_SECONDS)).token;
}
