import { holdOf } from '../features/deletion/state.js';
import { quotaTroubles } from '../features/quota/status.js';
import type { Tenant } from './schema.js';
import { atRest, isSettled } from './settled.js';
import { statusMessage, statusReason } from './status/reason.js';
import type { Phase } from './status/schema.js';

/** A tenant as a row of a list. */
export interface Summary {
  name: string;
  phase: Phase;
  paused: boolean;
  message: string;
  namespaces: number;
  createdAt: string;
  labels: Record<string, string>;
}

/** The status lags behind a request until a worker takes it, and meanwhile speaks of the one before. */
function stateOf(tenant: Tenant): Pick<Summary, 'phase' | 'message'> {
  const { phase } = tenant.status ?? {};
  const message = 'waiting for a worker';
  if (tenant.metadata.deletionTimestamp && phase !== 'Terminating') return { phase: 'Terminating', message };
  if (!phase) return { phase: 'Provisioning', message };
  if (atRest(tenant) && !isSettled(tenant)) return { phase: 'Updating', message };
  const notes = [
    (statusReason(tenant) === 'Held' && holdOf(tenant, new Date())) || statusMessage(tenant),
    ...(tenant.metadata.deletionTimestamp ? [] : quotaTroubles(tenant.status)),
  ];
  return { phase, message: notes.join('; ') };
}

export function summaryOf(tenant: Tenant): Summary {
  const { name, labels = {}, creationTimestamp: createdAt = '' } = tenant.metadata;
  const { namespaceCount: namespaces = 0, paused = false } = tenant.status ?? {};
  return { name, ...stateOf(tenant), paused, namespaces, createdAt, labels };
}
