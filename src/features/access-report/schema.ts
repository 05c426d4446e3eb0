import { z } from 'zod';

export interface AccessQuery {
  /** Default: all, which takes `user` or `groups`. */
  tenant?: string;
  /** Default: now. */
  at?: Date;
  user?: string;
  /** Kubernetes doesn't know who is in a group, so a user's groups must be given. */
  groups?: string[];
}

const row = z.object({
  tenant: z.string(),
  subject: z.string().describe('As KIND NAME, such as "Group devs".'),
  role: z.string(),
  namespaces: z.array(z.string()).optional().describe("Default: all of the tenant's."),
  cluster: z.string().optional().describe("Of a binding. Default: all of the tenant's."),
  source: z.string().describe('spec, default, class NAME, request NAME, kubeconfig, or binding NAME.'),
  expiresAt: z.string().optional(),
  ownBinding: z.boolean().optional().describe('Somebody made this binding; Tenantry does not manage it.'),
  notInSpec: z
    .boolean()
    .optional()
    .describe("It is in one of Tenantry's bindings, and is yet to be revoked or repaired."),
  suspended: z.boolean().optional().describe('The tenant was read-only.'),
  ending: z.boolean().optional().describe('Its revocation had begun, and had not finished.'),
});
export type AccessRow = z.infer<typeof row>;

export const accessReport = z.object({
  items: z.array(row),
  warnings: z.array(z.string()).describe('What the answer may lack.'),
});
export type AccessReport = z.infer<typeof accessReport>;
