import { defineSteps } from '../../activities/define-step.js';
import { withRecorded } from './changes.js';

export const historySteps = defineSteps({
  recordManifest: {
    summary: 'Notes in the status that history has a change of labels or annotations.',
    run: async (context) =>
      void (await context.writeStatus((tenant) => withRecorded(tenant.status ?? {}, tenant, context.operation))),
  },
});
