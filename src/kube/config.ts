import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { UnavailableError } from '../model/errors.js';
import { KubeConfig } from './config-library.js';

export interface KubeOptions {
  /** Default: the files in KUBECONFIG, else ~/.kube/config, else the pod's service account. */
  kubeconfig?: string;
  context?: string;
}

function readFile(file: string): KubeConfig {
  const config = new KubeConfig();
  try {
    config.loadFromFile(file, { onInvalidEntry: 'filter' });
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

export function loadKubeConfig({ kubeconfig, context }: KubeOptions = {}): KubeConfig {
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
  return config;
}
