import { X509Certificate } from 'node:crypto';
import { readGivenFile } from '../../cli/given-file.js';
import { InputError } from '../../platform/errors.js';
import type { GatewayAddress } from './client.js';

export interface GatewayFlags {
  gateway?: string | false;
  gatewayCa?: string;
}

/** Only certificates are taken from the file, since a key beside them would go out in every kubeconfig. */
function readAuthority(file: string): string {
  const blocks = readGivenFile(file)
    .toString()
    .match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g);
  try {
    return (blocks ?? ['']).map((pem) => new X509Certificate(pem).toString()).join('');
  } catch {
    throw new InputError(`--gateway-ca: ${file} holds no certificate in PEM.`);
  }
}

export function gatewayOf({ gateway, gatewayCa }: GatewayFlags): GatewayAddress | undefined {
  if (gateway === undefined && gatewayCa) throw new InputError('--gateway-ca goes with --gateway.');
  if (!gateway) return undefined;
  return { url: gateway, ca: gatewayCa && gatewayCa !== 'system' ? readAuthority(gatewayCa) : gatewayCa };
}
