import type { HistoryQuery } from './schema.js';

/** A query's filters, as the HTTP API and the gateway take them. */
export const historyParameters = ({ since }: Omit<HistoryQuery, 'tenant'>): Record<string, string | undefined> => ({
  since: since?.toISOString(),
});
