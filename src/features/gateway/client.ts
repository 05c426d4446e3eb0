import { parseDocument, type YAMLMap, type YAMLSeq } from 'yaml';
import { LOCAL_CLUSTER } from '../../tenant/names.js';

export interface GatewayAddress {
  url: string;
  /** The PEM of the CA behind its certificate, or `system` for the system's roots. Default: the cluster's own CA. */
  ca?: string;
}

/** The gateway stands before the management cluster, so a tenant's other contexts stay as they are. */
export function throughGateway(kubeconfig: string, tenant: string, gateway?: GatewayAddress): string {
  if (!gateway) return kubeconfig;
  const document = parseDocument(kubeconfig, { version: '1.1' });
  const { items } = document.get('clusters') as YAMLSeq<YAMLMap>;
  const cluster = items.find((entry) => entry.get('name') === `${tenant}@${LOCAL_CLUSTER}`)?.get('cluster') as
    YAMLMap | undefined;
  cluster?.set('server', gateway.url);
  cluster?.delete('tls-server-name');
  if (gateway.ca === 'system') cluster?.delete('certificate-authority-data');
  else if (gateway.ca) cluster?.set('certificate-authority-data', Buffer.from(gateway.ca).toString('base64'));
  return document.toString({ lineWidth: 0 });
}
