import { createHmac, randomBytes, X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import { InputError } from '../../../platform/errors.js';
import { labelled } from '../../../platform/kube/admission-policy.js';
import type { Kube } from '../../../platform/kube/kube.js';
import type { DataObject, KubeObject } from '../../../platform/kube/objects.js';
import { secretData, secretTexts } from '../../../platform/kube/secret-data.js';
import { createAuthority, issueCertificate, type KeyPair } from '../../../platform/pki/certificates.js';
import { GROUP, Label, SYSTEM_NAMESPACE, WEBHOOK_SECRET } from '../../../tenant/names.js';
import { AUTHOR_MATCHING } from '../../history/webhook.js';
import { HOST_RESOURCES } from '../../hosts/state.js';
import { WEBHOOK_NAME } from '../state.js';

const LIFETIME_S = 3650 * 86_400;

export interface WebhookIdentity extends KeyPair {
  ca: string;
  /** Random: the last part of the webhook's address is derived from it. */
  path: string;
  /** The rest of that address. */
  origin: string;
}

export function webhookIdentity(secret: DataObject | undefined): WebhookIdentity | undefined {
  const { 'tls.crt': cert, 'tls.key': key, 'ca.crt': ca, path, origin } = secretTexts(secret);
  return cert && key && ca && path && origin ? { cert, key, ca, path, origin } : undefined;
}

/** Whether it is for this host, with a third of its life left. */
function serves({ cert }: WebhookIdentity, host: string): boolean {
  const certificate = new X509Certificate(cert);
  const named = isIP(host) ? certificate.checkIP(host) : certificate.checkHost(host);
  return named !== undefined && Date.parse(certificate.validTo) - Date.now() > (LIFETIME_S * 1000) / 3;
}

/** The stored identity if it will do, or else a new one. Its CA signs once, and that key isn't kept. */
function identityFor({ hostname, origin }: URL, stored: WebhookIdentity | undefined): WebhookIdentity {
  const host = hostname.replace(/[[\]]/g, '');
  if (stored && serves(stored, host)) return { ...stored, origin };
  const authority = createAuthority('tenantry-webhook-ca', LIFETIME_S);
  const pair = issueCertificate(authority, {
    commonName: 'tenantry-webhook',
    usage: ['server'],
    hosts: [host],
    lifetimeSeconds: LIFETIME_S,
  });
  return { ...pair, ca: authority.cert, path: randomBytes(16).toString('hex'), origin };
}

/** Each cluster has a path of its own, so a member cluster's administrator can't speak for another cluster. */
export function pathFor({ path }: WebhookIdentity, cluster: string): string {
  return `${cluster}/${createHmac('sha256', path).update(cluster).digest('hex').slice(0, 32)}`;
}

function webhookSecret({ cert, key, ca, path, origin }: WebhookIdentity): DataObject {
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: WEBHOOK_SECRET, namespace: SYSTEM_NAMESPACE, labels: { [Label.installation]: 'true' } },
    data: secretData({ 'tls.crt': cert, 'tls.key': key, 'ca.crt': ca, path, origin }),
  };
}

const rule = (operation: string, group: string, ...resources: string[]): object => ({
  operations: [operation],
  apiGroups: [group],
  apiVersions: ['*'],
  resources,
  scope: 'Namespaced',
});

/** An API server often can't resolve a Service's name, but can reach one that is named as a Service. */
function target(url: URL, path: string): object {
  const [, name, namespace] = /^([^.]+)\.([^.]+)\.svc$/.exec(url.hostname) ?? [];
  return name
    ? { service: { name, namespace, port: Number(url.port || 443), path: `/${path}` } }
    : { url: `${url.origin}/${path}` };
}

/** The other webhooks, by the last part of their path. */
const CHECKS = {
  hosts: {
    rules: Object.entries(HOST_RESOURCES).flatMap(([group, resources]) =>
      ['CREATE', 'UPDATE'].map((operation) => rule(operation, group, ...resources)),
    ),
  },
  authors: AUTHOR_MATCHING,
  volumes: {
    rules: [rule('CREATE', '', 'persistentvolumeclaims')],
    matchConditions: [{ name: 'names-a-volume', expression: 'has(object.spec.volumeName)' }],
  },
};
export type CheckName = keyof typeof CHECKS;

/** Fails open, and sees only Tenants and their namespaces. */
export function webhookConfiguration(url: URL, path: string, caBundle: string): KubeObject & { webhooks: object[] } {
  const webhook = (scope: string, rules: object[]): object => ({
    name: `${scope}.${WEBHOOK_NAME}`,
    clientConfig: { ...target(url, path), caBundle },
    rules: [...rules, rule('UPDATE', '', 'services', 'persistentvolumeclaims', 'pods/resize')],
    namespaceSelector: { matchLabels: { [Label.budget]: scope } },
    failurePolicy: 'Ignore',
    // Kubernetes judges a dry run by the share, so one that the share can't take moves free budget too. It uses and
    // reserves nothing, and leaves nothing to undo: any later request borrows that budget as it would have before.
    sideEffects: 'NoneOnDryRun',
    timeoutSeconds: 5,
    admissionReviewVersions: ['v1'],
  });
  const check = ([name, matching]: [string, object]): object => ({
    ...webhook(name, []),
    name: `${name}.${GROUP}`,
    clientConfig: { ...target(url, `${path}/${name}`), caBundle },
    namespaceSelector: labelled(Label.tenant),
    ...matching,
  });
  return {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingWebhookConfiguration',
    metadata: { name: WEBHOOK_NAME, labels: { [Label.installation]: 'true' } },
    webhooks: [
      webhook('workloads', [
        rule('CREATE', '', 'pods', 'services', 'persistentvolumeclaims'),
        rule('CREATE', 'resource.k8s.io', 'resourceclaims'),
      ]),
      webhook('all', [rule('CREATE', '*', '*')]),
      ...Object.entries(CHECKS).map(check),
    ],
  };
}

export function parseWebhook(address: string): URL | 'none' {
  if (address === 'none') return address;
  if (/^https:\/\/[^\s/?#@]+\/?$/.test(address) && URL.canParse(address)) return new URL(address);
  throw new InputError(
    `The webhook's address must be "none", or https://HOST:PORT with no path, and not ${JSON.stringify(address.slice(0, 100))}.`,
  );
}

export async function readWebhook(management: Kube): Promise<WebhookIdentity | undefined> {
  return webhookIdentity(await management.get<DataObject>('Secret', WEBHOOK_SECRET, SYSTEM_NAMESPACE));
}

/** Tells an API server where the workers' webhook is, or with no identity that there is none. */
export async function registerWebhook(kube: Kube, identity: WebhookIdentity | undefined): Promise<void> {
  if (identity) {
    const caBundle = Buffer.from(identity.ca).toString('base64');
    return void (await kube.apply(
      webhookConfiguration(new URL(identity.origin), pathFor(identity, kube.cluster), caBundle),
    ));
  }
  const live = await kube.get('ValidatingWebhookConfiguration', WEBHOOK_NAME);
  if (live) await kube.delete(live);
}

/** Makes the certificate that workers serve. */
export async function installWebhook(kube: Kube, url: URL | 'none'): Promise<void> {
  const identity = url === 'none' ? undefined : identityFor(url, await readWebhook(kube));
  if (identity) await kube.apply(webhookSecret(identity));
  await registerWebhook(kube, identity);
}
