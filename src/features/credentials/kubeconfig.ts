import { readFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import type { Kube } from '../../platform/kube/kube.js';
import type { CredentialSettings } from './defaults.js';

/** How to reach the API server: as the Cluster says, and otherwise as we do ourselves. */
function endpoint(
  kube: Kube,
  { server, certificateAuthorityData }: Pick<CredentialSettings, 'server' | 'certificateAuthorityData'>,
): object {
  const own = kube.transport.config.getCurrentCluster();
  const authority = certificateAuthorityData ?? (own?.caFile ? readFileSync(own.caFile, 'base64') : own?.caData);
  const sameServer = (server ?? kube.transport.server) === kube.transport.server;
  return {
    server: server ?? kube.transport.server,
    'certificate-authority-data': authority || undefined,
    'tls-server-name': sameServer ? own?.tlsServerName : undefined,
  };
}

export interface KubeconfigFields {
  tenant: string;
  namespace?: string;
  credential: { user: object };
  settings: Pick<CredentialSettings, 'server' | 'certificateAuthorityData'>;
}

export function renderKubeconfig(kube: Kube, { tenant, namespace, credential, settings }: KubeconfigFields): string {
  // One name for all three entries, so that several tenants' files can be merged.
  const name = `${tenant}@${kube.cluster}`;
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name, cluster: endpoint(kube, settings) }],
    users: [{ name, user: credential.user }],
    contexts: [{ name, context: { cluster: name, user: name, namespace } }],
    'current-context': name,
  };
  return stringify(config, { version: '1.1', lineWidth: 0 });
}

/** One file with a context for each cluster. The first is current. */
export function mergeKubeconfigs(texts: string[]): string {
  const configs = texts.map((text) => parse(text) as Record<'clusters' | 'users' | 'contexts', unknown[]>);
  const lists = (['clusters', 'users', 'contexts'] as const).map((key) => [
    key,
    configs.flatMap((config) => config[key]),
  ]);
  return stringify({ ...configs[0], ...Object.fromEntries(lists) }, { version: '1.1', lineWidth: 0 });
}
