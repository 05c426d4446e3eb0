import type { Kube } from '../kube/kube.js';
import { InputError } from '../model/errors.js';
import { SYSTEM_NAMESPACE, WEBHOOK_SECRET } from '../model/names.js';
import type { DataObject } from '../model/objects.js';
import { identityFor, webhookIdentity, webhookSecret } from '../pki/webhook.js';
import { WEBHOOK_NAME, webhookConfiguration } from '../render/webhook.js';

export function parseWebhook(address: string): URL | 'none' {
  if (address === 'none') return address;
  if (/^https:\/\/[^\s/?#@]+\/?$/.test(address) && URL.canParse(address)) return new URL(address);
  throw new InputError(
    `The webhook's address must be "none", or https://HOST:PORT with no path, and not ${JSON.stringify(address.slice(0, 100))}.`,
  );
}

/** Makes the certificate that workers serve, and tells the API server where they are. */
export async function installWebhook(kube: Kube, url: URL | 'none'): Promise<void> {
  if (url === 'none') {
    const live = await kube.get('ValidatingWebhookConfiguration', WEBHOOK_NAME);
    return live && kube.delete(live);
  }
  const stored = webhookIdentity(await kube.get<DataObject>('Secret', WEBHOOK_SECRET, SYSTEM_NAMESPACE));
  const identity = identityFor(url.hostname.replace(/[[\]]/g, ''), stored);
  await kube.apply(webhookSecret(identity));
  await kube.apply(webhookConfiguration(url, identity.path, Buffer.from(identity.ca).toString('base64')));
}
