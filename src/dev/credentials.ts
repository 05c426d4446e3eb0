import { createPrivateKey, generateKeyPairSync, X509Certificate } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { messageOf, UserError } from '../platform/errors.js';
import {
  expiryOf,
  type CertificateOptions,
  checkAuthority,
  createAuthority,
  issueCertificate,
  type KeyPair,
} from '../platform/pki/certificates.js';
import { readIfPresent, writePrivate } from './files.js';
import { LOOPBACK } from './ports.js';

export interface StoredPair extends KeyPair {
  certFile: string;
  keyFile: string;
}

export interface Credentials {
  /** Signs the API server's own certificate and its clients'. */
  ca: StoredPair;
  /** etcd and the front proxy trust whatever their CA signed, so neither may share the one that signs for tenants. */
  etcdCa: StoredPair;
  frontProxyCa: StoredPair;
  etcd: StoredPair;
  etcdClient: StoredPair;
  frontProxyClient: StoredPair;
  apiServer: StoredPair;
  gateway: StoredPair;
  admin: StoredPair;
  controllerManager: StoredPair;
  /** Holds `ca` and any CA that was appended to it. */
  clientCaBundle: string;
  serviceAccountKey: string;
}

type Identity = Omit<CertificateOptions, 'lifetimeSeconds'>;

export const ADMIN_USER = 'dev-admin';
export const FRONT_PROXY_USER = 'front-proxy-client';

const YEAR_SECONDS = 365 * 86_400;
const RENEW_BEFORE_MS = 90 * 86_400_000;

export function ensureCredentials(dir: string): Credentials {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  const ca = ensureAuthority(dir, 'ca');
  const etcdCa = ensureAuthority(dir, 'etcd-ca');
  const frontProxyCa = ensureAuthority(dir, 'front-proxy-ca');
  const hosts = [LOOPBACK, 'localhost'];
  const leaf = (issuer: KeyPair, commonName: string, rest?: Partial<Identity>): StoredPair =>
    ensureLeaf(dir, issuer, { commonName, usage: ['client'], ...rest });
  return {
    ca,
    etcdCa,
    frontProxyCa,
    etcd: leaf(etcdCa, 'etcd', { usage: ['server', 'client'], hosts }),
    etcdClient: leaf(etcdCa, 'etcd-client'),
    frontProxyClient: leaf(frontProxyCa, FRONT_PROXY_USER),
    apiServer: leaf(ca, 'kube-apiserver', { usage: ['server'], hosts }),
    gateway: leaf(ca, 'gateway', { usage: ['server'], hosts }),
    admin: leaf(ca, ADMIN_USER, { organizations: ['system:masters'] }),
    controllerManager: leaf(ca, 'kube-controller-manager', { organizations: ['system:masters'] }),
    clientCaBundle: ensureInBundle(join(dir, 'client-ca.crt'), ca.cert),
    serviceAccountKey: ensureSigningKey(join(dir, 'service-account.key')),
  };
}

export function writeKubeconfig(
  file: string,
  access: { server: string; ca: KeyPair; name: string; user: KeyPair },
): void {
  const { server, ca, name, user } = access;
  const context = 'tenantry-dev';
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: context, cluster: { server, 'certificate-authority-data': btoa(ca.cert) } }],
    users: [{ name, user: { 'client-certificate-data': btoa(user.cert), 'client-key-data': btoa(user.key) } }],
    contexts: [{ name: context, context: { cluster: context, user: name } }],
    'current-context': context,
  };
  writePrivate(file, stringify(config, { lineWidth: 0 }));
}

/** A damaged CA is reported, not replaced: a new one would silently void every kubeconfig handed out. */
export function ensureAuthority(dir: string, name: string): StoredPair {
  const stored = load(dir, name);
  if (!existsSync(stored.certFile)) return save(stored, createAuthority(`tenantry-dev-${name}`, 20 * YEAR_SECONDS));
  try {
    checkAuthority(stored);
    return stored;
  } catch (error) {
    throw new UserError(`${stored.certFile}: ${messageOf(error)}. Delete the file to get a new CA.`);
  }
}

export function ensureLeaf(dir: string, ca: KeyPair, identity: Identity): StoredPair {
  const stored = load(dir, identity.commonName);
  if (isCurrent(stored, ca)) return stored;
  return save(stored, issueCertificate(ca, { ...identity, lifetimeSeconds: YEAR_SECONDS }));
}

function isCurrent({ cert, key }: KeyPair, ca: KeyPair): boolean {
  try {
    const leaf = new X509Certificate(cert);
    return (
      expiryOf(leaf) - Date.now() > RENEW_BEFORE_MS &&
      leaf.checkPrivateKey(createPrivateKey(key)) &&
      leaf.verify(new X509Certificate(ca.cert).publicKey)
    );
  } catch {
    return false;
  }
}

function ensureInBundle(file: string, cert: string): string {
  const bundle = readIfPresent(file) ?? '';
  if (!bundle.includes(cert)) writePrivate(file, cert + bundle);
  return file;
}

function ensureSigningKey(file: string): string {
  if (!existsSync(file)) {
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    writePrivate(file, privateKey.export({ type: 'sec1', format: 'pem' }).toString());
  }
  return file;
}

function load(dir: string, name: string): StoredPair {
  const certFile = join(dir, `${name}.crt`);
  const keyFile = join(dir, `${name}.key`);
  return { certFile, keyFile, cert: readIfPresent(certFile) ?? '', key: readIfPresent(keyFile) ?? '' };
}

/** The certificate goes last, so its presence means that the pair is whole. */
function save(stored: StoredPair, pair: KeyPair): StoredPair {
  writePrivate(stored.keyFile, pair.key);
  writePrivate(stored.certFile, pair.cert);
  return { ...stored, ...pair };
}
