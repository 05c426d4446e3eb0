import { pausedStatus } from '../render/status.js';
import { takeRequest } from './ensure-finalizer.js';
import { recordEvent } from './events.js';
import type { Pass } from './pass.js';

/** Touches nothing of the tenant's: whoever paused it is about to change things by hand. */
export async function recordPause(pass: Pass): Promise<void> {
  await recordEvent(pass, 'Normal', 'Paused', 'Repair and renewal are paused');
  await pass.writeStatus((tenant) => pausedStatus(tenant, new Date()));
  await pass.racing(() => takeRequest(pass));
}
