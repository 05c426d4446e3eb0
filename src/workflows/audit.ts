import type { Activities } from '../activities/index.js';
import { retryOnceMore, retryUninterrupted } from './retry-policies.js';

/** One run at a time writes to the audit store. It stays open while that is down, and no tenant waits for it. */
export const audit: Activities['exportAudit'] = () => retryUninterrupted.exportAudit();

/** Only workers reach the store, so these two read it for a client that waits. */
export const readAudit: Activities['readAudit'] = (query) => retryOnceMore.readAudit(query);
export const verifyAudit: Activities['verifyAudit'] = (from) => retryOnceMore.verifyAudit(from);
