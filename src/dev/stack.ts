import { chmodSync, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf, UserError } from '../platform/errors.js';
import { ensureBinaries } from './binaries.js';
import { prepareLayout } from './layout.js';
import { lockDirectory } from './lock.js';
import { defineServers, type ServerName, type Servers } from './servers.js';

export type { ServerName };

export interface StackOptions {
  /** Holds the certificates, data and logs, which are kept from one start to the next. */
  dir: string;
  binDir?: string;
  log?: (line: string) => void;
  /** Cancels the start-up, which then rejects with the signal's reason. A running stack ends only by `stop`. */
  signal?: AbortSignal;
  /** Skips disk syncs and graceful shutdown: data survives a killed server, but not a power cut. */
  disposable?: boolean;
  /** Only Kubernetes, for a member cluster. */
  withoutTemporal?: boolean;
  /** Further flags for kube-apiserver, to set it up as some provider does. */
  apiServerFlags?: string[];
}

export interface Stack {
  dir: string;
  binDir: string;
  /** The path of an administrator's kubeconfig. */
  kubeconfig: string;
  server: string;
  temporalAddress: string;
  temporalUi: string;
  temporalDatabase: string;
  /** Where the API server is to find the quota webhook. */
  webhookAddress: string;
  /** Where the gateway is to listen, with a certificate from the cluster's CA. */
  gateway: { address: string; certFile: string; keyFile: string };
  /** A CA that the API server trusts for clients. */
  clientCa: { certFile: string; keyFile: string };
  env: Record<string, string>;
  /** Resolves if a server exits unasked. The others keep running. */
  failed: Promise<Error>;
  stopServer(name: ServerName, signal?: NodeJS.Signals): Promise<void>;
  /** On the same ports as before; resolves when the server is ready. */
  startServer(name: ServerName): Promise<void>;
  stop(): Promise<void>;
}

/** Each chain starts in order and stops in reverse; the chains run side by side. */
const CHAINS: ServerName[][] = [['etcd', 'kube-apiserver', 'kube-controller-manager'], ['temporal']];

/** Starts etcd, the API server, the controller manager and Temporal on loopback. A failed start leaves no process. */
export async function startStack(options: StackOptions): Promise<Stack> {
  options.signal?.throwIfAborted();
  const dir = resolve(options.dir);
  const unlock = claimDirectory(dir);
  const stack = await defineStack(dir, options, unlock).catch((error: unknown) => {
    unlock();
    throw error;
  });
  try {
    await startAll(stack, options);
    return stack;
  } catch (error) {
    await stack.stop();
    throw error;
  }
}

function claimDirectory(dir: string): () => void {
  try {
    mkdirSync(dir, { recursive: true });
    chmodSync(dir, 0o700);
  } catch (error) {
    throw new UserError(`Can't keep the stack in ${dir}: ${messageOf(error)}`);
  }
  return lockDirectory(dir);
}

async function defineStack(dir: string, options: StackOptions, unlock: () => void): Promise<Stack> {
  const { disposable = false, log, apiServerFlags } = options;
  const binDir = await ensureBinaries(options);
  const layout = await prepareLayout(dir, log);
  const { kubeconfig, server, temporalAddress, temporalUi, temporalDatabase, webhookAddress, pki } = layout;
  let onCrash!: (error: Error) => void;
  const failed = new Promise<Error>((resolve) => (onCrash = resolve));
  const servers = defineServers(layout, { binDir, disposable, apiServerFlags, onCrash });
  let stopped: Promise<void> | undefined;
  return {
    dir,
    binDir,
    kubeconfig,
    server,
    temporalAddress,
    temporalUi,
    temporalDatabase,
    webhookAddress,
    gateway: { address: layout.gatewayAddress, certFile: pki.gateway.certFile, keyFile: pki.gateway.keyFile },
    clientCa: { certFile: pki.ca.certFile, keyFile: pki.ca.keyFile },
    env: { KUBECONFIG: kubeconfig, TEMPORAL_ADDRESS: temporalAddress },
    failed,
    stopServer: (name, signal) => servers[name].stop(signal),
    startServer: (name) => (stopped ? Promise.reject(new UserError('The stack is stopped.')) : servers[name].start()),
    stop: () => (stopped ??= stopAll(servers, disposable ? 'SIGKILL' : 'SIGTERM').finally(unlock)),
  };
}

async function startAll(stack: Stack, { log, signal, withoutTemporal }: StackOptions): Promise<void> {
  signal?.throwIfAborted();
  let onAbort!: () => void;
  const aborted = new Promise<void>((resolve) => (onAbort = resolve));
  signal?.addEventListener('abort', onAbort);
  const chains = CHAINS.slice(0, withoutTemporal ? 1 : undefined).map(async (chain) => {
    for (const name of chain) {
      await stack.startServer(name);
      log?.(`${name} is ready`);
    }
  });
  try {
    const outcome = await Promise.race([Promise.all(chains), stack.failed, aborted]);
    signal?.throwIfAborted();
    if (outcome instanceof Error) throw outcome;
  } finally {
    signal?.removeEventListener('abort', onAbort);
  }
}

async function stopAll(servers: Servers, signal: NodeJS.Signals): Promise<void> {
  await Promise.all(
    CHAINS.map(async (chain) => {
      for (const name of chain.toReversed()) await servers[name].stop(signal);
    }),
  );
}
