// What a Tenant's status holds of hooks. The kind's own schema needs that status's, so these can't be in one file with it.
import { z } from 'zod';
import { optional } from '../../platform/schema/fields.js';

const hookState = z.object({
  name: z.string().describe("The Hook's name."),
  state: z
    .enum(['Pending', 'Waiting', 'Retrying', 'Succeeded', 'Failed', 'Released', 'Abandoned'])
    .describe(
      'Released means that the Hook is gone or no longer selects the tenant; what it made stays until a purge.',
    ),
  call: optional(z.enum(['tenant.apply', 'tenant.remove']), 'The call that is due, or was last made.'),
  required: z.boolean().describe('Whether the tenant waits for it.'),
  attempts: optional(z.int(), 'How often that call has been tried.'),
  message: optional(z.string(), 'Its last error, or what it waits for.'),
  outputs: optional(z.string(), 'Identifies its outputs, if it has given any.'),
  secretOutputs: optional(z.string(), 'The same for its secret outputs.'),
});
export type HookState = z.infer<typeof hookState>;

export const hookStatusFields = {
  hooks: optional(z.array(hookState), 'The hooks that select the tenant, or have made something for it.'),
  observedHooks: optional(z.string(), 'A digest of the hooks, and of their input, that were last acted on.'),
  observedAbandonment: optional(z.string(), 'The last request to abandon hooks that was acted on.'),
  observedOutputs: optional(z.string(), "Identifies the hooks' outputs that were last put into its namespaces."),
};
