import { randomBytes, X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import { Label, SYSTEM_NAMESPACE, WEBHOOK_SECRET } from '../model/names.js';
import type { DataObject } from '../model/objects.js';
import { createAuthority, issueCertificate, type KeyPair } from './certificates.js';

const LIFETIME_S = 3650 * 86_400;

export interface WebhookIdentity extends KeyPair {
  ca: string;
  /** Random: the last part of the webhook's address. */
  path: string;
}

const KEYS = { cert: 'tls.crt', key: 'tls.key', ca: 'ca.crt', path: 'path' } as const;

export function webhookIdentity(secret: DataObject | undefined): WebhookIdentity | undefined {
  const read = (key: string): string => Buffer.from(secret?.data?.[key] ?? '', 'base64').toString();
  const identity = { cert: read(KEYS.cert), key: read(KEYS.key), ca: read(KEYS.ca), path: read(KEYS.path) };
  return Object.values(identity).every(Boolean) ? identity : undefined;
}

/** Whether it is for this host, with a third of its life left. */
function serves({ cert }: WebhookIdentity, host: string): boolean {
  const certificate = new X509Certificate(cert);
  const named = isIP(host) ? certificate.checkIP(host) : certificate.checkHost(host);
  return named !== undefined && Date.parse(certificate.validTo) - Date.now() > (LIFETIME_S * 1000) / 3;
}

/** The stored identity if it will do, or else a new one. Its CA signs once, and that key isn't kept. */
export function identityFor(host: string, stored: WebhookIdentity | undefined): WebhookIdentity {
  if (stored && serves(stored, host)) return stored;
  const authority = createAuthority('tenantry-webhook-ca', LIFETIME_S);
  const pair = issueCertificate(authority, {
    commonName: 'tenantry-webhook',
    usage: ['server'],
    hosts: [host],
    lifetimeSeconds: LIFETIME_S,
  });
  return { ...pair, ca: authority.cert, path: randomBytes(16).toString('hex') };
}

export function webhookSecret(identity: WebhookIdentity): DataObject {
  const fields = Object.entries(KEYS) as [keyof WebhookIdentity, string][];
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: WEBHOOK_SECRET, namespace: SYSTEM_NAMESPACE, labels: { [Label.installation]: 'true' } },
    data: Object.fromEntries(fields.map(([field, key]) => [key, Buffer.from(identity[field]).toString('base64')])),
  };
}
