import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve, sep } from 'node:path';
import type { Cluster, User } from '@kubernetes/client-node';
import { InputError, UnavailableError } from '../errors.js';
import { KubeConfig, parseYaml } from './config-library.js';

export interface KubeOptions {
  /** Default: the files in KUBECONFIG, else ~/.kube/config, else the pod's service account. */
  kubeconfig?: string;
  context?: string;
  /** Act as this user, in these groups, as kubectl's --as does. */
  as?: string;
  asGroup?: string[];
}

export interface UserEntry extends User {
  tokenFile?: string;
  impersonation?: { uid?: string; groups?: string[]; extra?: Record<string, string[]> };
}

export interface ClusterEntry extends Cluster {
  /** What the cluster's entry has to say to an exec plugin. */
  execConfig?: unknown;
}

const EXEC_EXTENSION = 'client.authentication.k8s.io/exec';

type Fields = Partial<Record<string, unknown>>;

// These stand in for zod, which takes as long to load as Node takes to start. Each reads null as absent.
function checked<T>(value: unknown, holds: boolean): T | undefined {
  if (value === undefined || value === null) return undefined;
  if (!holds) throw new TypeError('A field has the wrong type.');
  return value as T;
}
const mapOf = (value: unknown): Fields =>
  checked<Fields>(value, typeof value === 'object' && !Array.isArray(value)) ?? {};
const listOf = (value: unknown): unknown[] => checked<unknown[]>(value, Array.isArray(value)) ?? [];
const textOf = (value: unknown): string | undefined =>
  checked<string | number | boolean>(value, typeof value !== 'object')?.toString();
const textsOf = (value: unknown): string[] => listOf(value).map((item) => textOf(item) ?? '');
const named = (list: unknown, name: string): Fields | undefined =>
  listOf(list)
    .map(mapOf)
    .find((entry) => entry.name === name);

/** The fields that kubectl honours and the library drops. Paths are relative to the file. A bare command is left for PATH. */
function addDroppedFields(config: KubeConfig, file: string): void {
  const { users, clusters } = mapOf(parseYaml(readFileSync(file, 'utf8')));
  const beside = (path: string): string => resolve(dirname(file), path);
  config.users = config.users.map((user): UserEntry => {
    const fields = mapOf(named(users, user.name)?.user);
    const tokenFile = textOf(fields.tokenFile);
    const extra = Object.entries(mapOf(fields['as-user-extra']));
    const exec = user.exec as { command?: string } | undefined;
    return {
      ...user,
      exec: exec?.command?.includes(sep) ? { ...exec, command: beside(exec.command) } : exec,
      tokenFile: tokenFile && beside(tokenFile),
      impersonation: {
        uid: textOf(fields['as-uid']),
        groups: textsOf(fields['as-groups']),
        extra: Object.fromEntries(extra.map(([key, values]) => [key, textsOf(values)])),
      },
    };
  });
  config.clusters = config.clusters.map((cluster): ClusterEntry => {
    const { extensions } = mapOf(named(clusters, cluster.name)?.cluster);
    return { ...cluster, execConfig: named(extensions, EXEC_EXTENSION)?.extension };
  });
}

function readFile(file: string): KubeConfig {
  const config = new KubeConfig();
  try {
    config.loadFromFile(file, { onInvalidEntry: 'filter' });
    addDroppedFields(config, file);
  } catch {
    // The parser's message quotes the file, which holds keys.
    throw new UnavailableError(`${file} can't be read as a kubeconfig.`);
  }
  return config;
}

/** The first file to define a name wins, as with kubectl. The library lets the last one pick the context instead. */
function merge(files: KubeConfig[]): KubeConfig {
  const config = new KubeConfig();
  config.loadFromOptions({
    clusters: files.flatMap((file) => file.clusters),
    users: files.flatMap((file) => file.users),
    contexts: files.flatMap((file) => file.contexts),
    currentContext: files.find((file) => file.currentContext)?.currentContext,
  });
  return config;
}

/** The same cluster with another user. A client certificate would outrank a token, so nothing of ours is kept. */
export function withUser(
  base: KubeConfig,
  user: { token?: string; certData?: string; keyData?: string } = {},
): KubeConfig {
  const config = new KubeConfig();
  config.loadFromClusterAndUser(base.getCurrentCluster() ?? { name: '', server: '', skipTLSVerify: false }, {
    name: 'other',
    ...user,
  });
  return config;
}

export function loadKubeConfig({ kubeconfig, context, as, asGroup }: KubeOptions = {}): KubeConfig {
  const paths = kubeconfig
    ? [kubeconfig]
    : (process.env.KUBECONFIG || join(homedir(), '.kube', 'config')).split(delimiter);
  const files = paths.filter((path) => existsSync(path));
  const config = merge(files.map(readFile));
  if (files.length === 0 && !kubeconfig && process.env.KUBERNETES_SERVICE_HOST) config.loadFromCluster();
  if (context) {
    if (!config.getContextObject(context))
      throw new UnavailableError(`No context named "${context}" in ${paths.join(', ')}.`);
    config.setCurrentContext(context);
  }
  if (!config.getCurrentCluster()) {
    throw new UnavailableError(
      `No Kubernetes cluster is set in ${paths.join(', ')}. Set KUBECONFIG or --context, or start a local one with "tenantry dev".`,
    );
  }
  if (asGroup && !as) throw new InputError('--as-group needs --as too.');
  const user = config.getCurrentUser();
  if (as && !user) throw new InputError("--as needs a user of the kubeconfig's, who may impersonate.");
  if (as && user) Object.assign(user, { impersonateUser: as, impersonation: { groups: asGroup } });
  return config;
}
