import { X509Certificate } from 'node:crypto';
import { toTimestamp } from '../../platform/duration.js';
import type { DataObject } from '../../platform/kube/objects.js';
import { secretTexts } from '../../platform/kube/secret-data.js';
import { Label, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import type { Cluster } from '../clusters/schema.js';
import { INSTALL_AGAIN, type Check, type Fault } from './check.js';

const MONTH_MS = 30 * 86_400_000;

/** What Tenantry renews, it renews with a third of its life left. So with a sixth left, that has failed. */
const isNear = (start: number, end: number): boolean => end - Date.now() < Math.min(MONTH_MS, (end - start) / 6);

const ending = (end: number): string => `${end < Date.now() ? 'expired' : 'expires'} at ${toTimestamp(end)}`;

function certificateFaults(secret: DataObject, remedy: string): Fault[] {
  const { name, namespace } = secret.metadata;
  return Object.entries(secretTexts(secret)).flatMap(([key, text = '']): Fault[] => {
    const where = `${key} in Secret/${namespace}/${name}`;
    if (!key.endsWith('.crt') || !text) return [];
    try {
      const { validFrom, validTo } = new X509Certificate(text);
      return isNear(Date.parse(validFrom), Date.parse(validTo))
        ? [[`${where} ${ending(Date.parse(validTo))}`, remedy]]
        : [];
    } catch {
      return [[`${where} is no certificate`, remedy]];
    }
  });
}

export const certificates: Check = {
  name: 'Certificates',
  well: 'no certificate or credential is near its end',
  remedy: INSTALL_AGAIN,
  async run({ session: { kube }, tenants }) {
    const faults: Fault[] = [];
    const renew = 'Check the workers and the sweep, which renew it, and unpause the tenant if it is paused.';
    for (const { metadata, status } of await tenants()) {
      const [renewAt = 0, end = Infinity] = status?.credential
        ? [status.credential.renewAt, status.credential.expiresAt].map(Date.parse)
        : [];
      if (!metadata.deletionTimestamp && Date.now() > (renewAt + end) / 2)
        faults.push([`the kubeconfig of ${metadata.name} ${ending(end)}`, renew]);
    }
    for (const {
      metadata: { name },
      status,
    } of await kube.list<Cluster>('Cluster')) {
      const { expiresAt = '', renewAt, warning } = status?.credential ?? {};
      const end = Date.parse(expiresAt);
      if (warning ?? (!renewAt && end - Date.now() < MONTH_MS))
        faults.push([
          `the workers' credential for ${name} ${ending(end)}`,
          `Give it a new one with "tenantry cluster add ${name}".`,
        ]);
    }
    const replace =
      'Replace it, by the "tenantry install", "datastore add" or "backupstore add" that stored it, or at its source.';
    await kube.forEach<DataObject>(
      'Secret',
      { namespace: SYSTEM_NAMESPACE, labelSelector: `!${Label.tenant}` },
      (secret) => faults.push(...certificateFaults(secret, replace)),
    );
    await kube.forEach<DataObject>(
      'Secret',
      { labelSelector: Label.controlPlane },
      (secret) =>
        secret.metadata.namespace === SYSTEM_NAMESPACE ||
        faults.push(...certificateFaults(secret, `${renew} For a CA, run "tenantry ca rotate".`)),
    );
    return faults;
  },
};
