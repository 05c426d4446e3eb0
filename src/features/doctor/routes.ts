import { z } from 'zod';
import { route } from '../../api/route.js';
import { toSeconds } from '../../platform/duration.js';
import { duration } from '../../platform/schema/fields.js';

export const DOCTOR_ROUTES = [
  route({
    id: 'runDoctor',
    method: 'POST',
    path: '/v1/doctor',
    summary: 'Check the installation end to end',
    needs: "list tenants; a check that takes an administrator's rights is skipped without them",
    query: z.strictObject({ stuckAfter: duration.default('15m').describe('How long a tenant may be on its way.') }),
    answer: 'Findings',
    async handle({ caller, query }) {
      await caller.require('list');
      return { items: await caller.client.doctor({ stuckAfterSeconds: toSeconds(query.stuckAfter) }) };
    },
  }),
];
