import { generateKeyPairSync, type KeyObject } from 'node:crypto';
import { expiryOf, type KeyPair, loadAuthority } from './authority.js';
import * as x509 from './x509.js';

export { type KeyPair, PkiError } from './authority.js';

export interface CertificateOptions {
  commonName: string;
  organizations?: string[];
  usage: x509.Usage[];
  /** DNS names, IPv4 and IPv6 addresses. */
  hosts?: string[];
  /** Cut short if the CA expires sooner. */
  lifetimeSeconds: number;
}

const CLOCK_SKEW_MS = 5 * 60_000;
const LATEST_X509_TIME = Date.UTC(9999, 11, 31, 23, 59, 59);

export function createAuthority(commonName: string, lifetimeSeconds: number): KeyPair {
  const { publicKey, privateKey, key } = generateKey();
  const subject = x509.distinguishedName(commonName);
  const template = {
    subject,
    publicKey,
    ...validity(lifetimeSeconds, LATEST_X509_TIME),
    extensions: x509.authorityExtensions(publicKey),
  };
  return { cert: x509.encodeCertificate(template, { name: subject, key: privateKey }), key };
}

/** Throws a PkiError unless `ca` can sign certificates now. */
export function checkAuthority(ca: KeyPair): void {
  loadAuthority(ca);
}

/** The returned `cert` is the leaf followed by the CA's non-root certificates. */
export function issueCertificate(ca: KeyPair, options: CertificateOptions): KeyPair {
  const authority = loadAuthority(ca);
  const { publicKey, key } = generateKey();
  const template = {
    subject: x509.distinguishedName(options.commonName, options.organizations),
    publicKey,
    ...validity(options.lifetimeSeconds, expiryOf(authority.certificate)),
    extensions: x509.leafExtensions(options.usage, options.hosts ?? []),
  };
  const leaf = x509.encodeCertificate(template, x509.issuerOf(authority.certificate, authority.key));
  return { cert: [leaf, ...authority.intermediates.map(String)].join(''), key };
}

export function createSigningRequest(commonName: string): { request: string; key: string } {
  const { publicKey, privateKey, key } = generateKey();
  return { request: x509.encodeSigningRequest(x509.distinguishedName(commonName), publicKey, privateKey), key };
}

function generateKey(): { publicKey: KeyObject; privateKey: KeyObject; key: string } {
  const pair = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  return { ...pair, key: pair.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString() };
}

function validity(lifetimeSeconds: number, latest: number): { notBefore: Date; notAfter: Date } {
  const now = Date.now();
  return {
    notBefore: new Date(now - CLOCK_SKEW_MS),
    notAfter: new Date(Math.min(now + lifetimeSeconds * 1000, latest)),
  };
}
