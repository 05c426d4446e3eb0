import { ApiError } from '../kube/errors.js';
import { sha256 } from '../kube/snapshot.js';
import { API_VERSION, Label } from '../model/names.js';
import type { Pass } from './pass.js';

/** Events about cluster-scoped objects must live in `default`. Named by content, so a repeat adds none; a refusal fails nothing. */
export async function recordEvent(
  { kube, operation }: Pass,
  type: 'Normal' | 'Warning',
  reason: string,
  message: string,
): Promise<void> {
  const { tenant, uid, id } = operation;
  const now = new Date().toISOString();
  const event = {
    apiVersion: 'v1',
    kind: 'Event',
    metadata: {
      name: `${tenant}.${sha256(id + reason + message).slice(0, 16)}`,
      namespace: 'default',
      labels: { [Label.tenant]: tenant },
    },
    involvedObject: { apiVersion: API_VERSION, kind: 'Tenant', name: tenant, uid },
    type,
    reason,
    message: message.slice(0, 1000),
    source: { component: 'tenantry' },
    firstTimestamp: now,
    lastTimestamp: now,
    count: 1,
  };
  await kube.create(event).catch((error: unknown) => {
    if (!(error instanceof ApiError) || error.status === 429 || error.status >= 500) throw error;
  });
}
