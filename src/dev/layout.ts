import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { ADMIN_USER, type Credentials, ensureCredentials, writeKubeconfig } from './credentials.js';
import { choosePorts, LOOPBACK, type Ports } from './ports.js';

/** Where a stack keeps its files and where its servers listen. */
export interface Layout {
  ports: Ports;
  pki: Credentials;
  etcdUrl: string;
  server: string;
  temporalAddress: string;
  temporalUi: string;
  webhookAddress: string;
  gatewayAddress: string;
  kubeconfig: string;
  controllerKubeconfig: string;
  etcdData: string;
  temporalDatabase: string;
  logs: string;
  /** Stands in for the user's home folder, where Temporal would read and write settings. */
  home: string;
}

export async function prepareLayout(dir: string, log?: (line: string) => void): Promise<Layout> {
  const ports = await choosePorts(join(dir, 'ports.json'), log);
  const pki = ensureCredentials(join(dir, 'pki'));
  const layout = {
    ports,
    pki,
    etcdUrl: `https://${LOOPBACK}:${ports.etcd}`,
    server: `https://${LOOPBACK}:${ports.apiServer}`,
    temporalAddress: `${LOOPBACK}:${ports.temporal}`,
    temporalUi: `http://${LOOPBACK}:${ports.temporalUi}`,
    webhookAddress: `${LOOPBACK}:${ports.webhook}`,
    gatewayAddress: `${LOOPBACK}:${ports.gateway}`,
    kubeconfig: join(dir, 'kubeconfig'),
    controllerKubeconfig: join(dir, 'pki', 'kube-controller-manager.kubeconfig'),
    etcdData: join(dir, 'etcd'),
    temporalDatabase: join(dir, 'temporal.db'),
    logs: join(dir, 'logs'),
    home: join(dir, 'home'),
  };
  for (const folder of [layout.logs, layout.home]) mkdirSync(folder, { recursive: true });
  const cluster = { server: layout.server, ca: pki.ca };
  writeKubeconfig(layout.kubeconfig, { ...cluster, name: ADMIN_USER, user: pki.admin });
  writeKubeconfig(layout.controllerKubeconfig, { ...cluster, name: 'controllers', user: pki.controllerManager });
  return layout;
}
