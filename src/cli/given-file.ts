import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { createSecureContext } from 'node:tls';
import { InputError, messageOf } from '../platform/errors.js';
import type { KeyPair } from '../platform/pki/certificates.js';

export function readGivenFile(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new InputError(`Can't read ${path}: ${messageOf(error)}`);
  }
}

/** - is standard input. */
export async function readText(path: string | undefined): Promise<string | undefined> {
  const { decodeText } = await import('../client/manifests/files.js');
  return path && decodeText(path === '-' ? await buffer(process.stdin) : readGivenFile(path), path);
}

/** The files of the flags `PREFIX-cert` and `PREFIX-key`. */
export function readKeyPair(prefix: string, certFile?: string, keyFile?: string): KeyPair | undefined {
  if (!certFile && !keyFile) return undefined;
  if (!certFile || !keyFile) throw new InputError(`${prefix}-cert and ${prefix}-key go together.`);
  try {
    return { cert: readFileSync(certFile, 'utf8'), key: readFileSync(keyFile, 'utf8') };
  } catch (error) {
    throw new InputError(messageOf(error));
  }
}

export function readServingPair(certFile?: string, keyFile?: string): KeyPair | undefined {
  const pair = readKeyPair('--tls', certFile, keyFile);
  try {
    createSecureContext(pair);
    return pair;
  } catch (error) {
    throw new InputError(`--tls-cert and --tls-key aren't a PEM certificate and its key: ${messageOf(error)}`);
  }
}
