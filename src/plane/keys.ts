import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { secretTexts } from '../kube/data.js';
import type { DataObject } from '../model/objects.js';
import { createAuthority, type KeyPair } from '../pki/certificates.js';

const RECORD = 'record.json';
const AUTHORITY_SECONDS = 10 * 365 * 86_400;

const record = z.object({
  version: z.literal(1),
  storageName: z.string().regex(/^[a-z][a-z0-9]{16,31}$/),
  dataStore: z.string().optional(),
  /** The store had room after this record named it, and may hold something of the tenant's from then on. */
  claimed: z.boolean().optional(),
  /** The cluster as it was when it last became ready. */
  ready: z
    .object({ id: z.string(), version: z.string(), network: z.string(), endpoints: z.array(z.string()) })
    .optional(),
  /** Its tenant was deleted with Retain. */
  released: z.boolean().optional(),
});
export type KeyRecord = z.infer<typeof record>;

const text = z.string().min(1);
const material = z.object({
  'ca.crt': text,
  'ca.key': text,
  'front-proxy-ca.crt': text,
  'front-proxy-ca.key': text,
  'sa.key': text,
  'sa.pub': text,
  'encryption.key': text,
  'storage.password': text,
});

/** All of a control plane that can't be made again. It is one Secret, so that it is stored whole or not at all. */
export interface Keys {
  material: z.infer<typeof material>;
  record: KeyRecord;
}

/** Nothing, if it is missing or damaged. */
export function parseKeys(secret: DataObject | undefined): Keys | undefined {
  const texts = secretTexts(secret);
  try {
    return { material: material.parse(texts), record: record.parse(JSON.parse(texts[RECORD] ?? '')) };
  } catch {
    return undefined;
  }
}

export const keyTexts = (keys: Keys): Record<string, string> => ({
  ...keys.material,
  [RECORD]: JSON.stringify(record.parse(keys.record)),
});

export const authorityOf = ({ material }: Keys, name: 'ca' | 'front-proxy-ca' = 'ca'): KeyPair => ({
  cert: material[`${name}.crt`],
  key: material[`${name}.key`],
});

/** At most MySQL's 32 characters, with no "_", which its grants read as a wildcard. No successor gets the same one. */
const storageNameFor = (tenant: string): string =>
  `t${tenant.replaceAll('-', '').slice(0, 15)}${randomBytes(8).toString('hex')}`;

export function createKeys(tenant: string, ca = createAuthority('kubernetes', AUTHORITY_SECONDS)): Keys {
  const frontProxy = createAuthority('front-proxy-ca', AUTHORITY_SECONDS);
  // RSA, since some systems that accept service accounts' tokens know nothing else.
  const signing = generateKeyPairSync('rsa', {
    modulusLength: 2048,
    privateKeyEncoding: { type: 'pkcs1', format: 'pem' },
    publicKeyEncoding: { type: 'spki', format: 'pem' },
  });
  return {
    material: {
      'ca.crt': ca.cert,
      'ca.key': ca.key,
      'front-proxy-ca.crt': frontProxy.cert,
      'front-proxy-ca.key': frontProxy.key,
      'sa.key': signing.privateKey,
      'sa.pub': signing.publicKey,
      'encryption.key': randomBytes(32).toString('base64'),
      // The start satisfies MySQL's rules for passwords.
      'storage.password': `Aa1-${randomBytes(24).toString('hex')}`,
    },
    record: { version: 1, storageName: storageNameFor(tenant) },
  };
}
