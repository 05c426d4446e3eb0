import { z } from 'zod';
import { OPERATIONS } from '../../tenant/operation.js';
import type { HistoryQuery } from './schema.js';

const time = z.iso.datetime({ offset: true }).optional();
const kinds = new RegExp(`^(${OPERATIONS.join('|')})(,(${OPERATIONS.join('|')}))*$`);

/** The parameters of the HTTP API and of the gateway. */
export const historyFilters = z.strictObject({
  since: time,
  until: time,
  actor: z.string().max(1024).optional().describe('The name of its actor, or of one of its authors.'),
  action: z
    .string()
    .regex(kinds, 'must be kinds of operation, such as update,finalize')
    .optional()
    .describe('Kinds of operation, with commas.'),
});

export const queryOf = ({ since, until, actor, action }: z.infer<typeof historyFilters>): HistoryQuery => ({
  since: since ? new Date(since) : undefined,
  until: until ? new Date(until) : undefined,
  actor,
  actions: action?.split(','),
});
