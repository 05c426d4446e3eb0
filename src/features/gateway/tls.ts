import { constants } from 'node:crypto';
import type { Server } from 'node:https';
import type { SecureContextOptions } from 'node:tls';
import type { Logger } from 'pino';
import { messageOf } from '../../platform/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { DataObject } from '../../platform/kube/objects.js';
import type { KeyPair } from '../../platform/pki/certificates.js';
import { pause } from '../../platform/poll.js';
import { sameJson } from '../../platform/same-json.js';

const RELOAD_MS = 10_000;

export interface TlsSources {
  kube: Kube;
  readKeyPair: () => KeyPair;
  clientCertificates: boolean;
}

/** The API server publishes the CAs whose client certificates it takes. Without any, Node must not trust its own. */
export async function readTls({ kube, readKeyPair, clientCertificates }: TlsSources): Promise<SecureContextOptions> {
  const published = clientCertificates
    ? await kube.get<DataObject>('ConfigMap', 'extension-apiserver-authentication', 'kube-system')
    : undefined;
  const bundle = published?.data?.['client-ca-file'];
  return {
    ...readKeyPair(),
    ca: bundle ? [bundle] : [],
    // As for the API server, a CA in the bundle needn't be a root.
    allowPartialTrustChain: true,
    // A resumed session would skip the check of its certificate.
    secureOptions: constants.SSL_OP_NO_TICKET,
  };
}

/** Takes up a renewed certificate and other client CAs. `onOtherCAs` must end the connections that the old ones let in. */
export async function followTls(
  server: Server,
  first: SecureContextOptions,
  options: TlsSources & { log: Logger; signal: AbortSignal; onOtherCAs: () => void },
): Promise<void> {
  for (let current = first; await pause(RELOAD_MS, options.signal);) {
    try {
      const next = await readTls(options);
      if (sameJson(next, current)) continue;
      server.setSecureContext(next);
      if (!sameJson(next.ca, current.ca)) options.onOtherCAs();
      current = next;
    } catch (error) {
      options.log.warn({ error: messageOf(error) }, 'certificates not reloaded');
    }
  }
}
