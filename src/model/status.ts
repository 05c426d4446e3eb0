import { z } from 'zod';

export const PHASES = ['Provisioning', 'Ready', 'Updating', 'Degraded', 'Failed', 'Suspended', 'Terminating'] as const;
export type Phase = (typeof PHASES)[number];

const condition = z.object({
  type: z.string(),
  status: z.enum(['True', 'False', 'Unknown']),
  reason: z.string(),
  message: z.string(),
  observedGeneration: z.int().optional(),
  lastTransitionTime: z.string(),
});
export type Condition = z.infer<typeof condition>;

const request = z.object({
  id: z.string(),
  action: z.string(),
  actor: z.string(),
  generation: z.int(),
});
export type TenantRequest = z.infer<typeof request>;

export const tenantStatus = z.object({
  phase: z.enum(PHASES).optional(),
  observedGeneration: z.int().optional().describe('The last generation that ended Ready or Failed.'),
  conditions: z.array(condition).optional(),
  clusters: z
    .array(
      z.object({
        name: z.string(),
        state: z.enum(['Pending', 'Succeeded', 'Failed']),
        message: z.string().optional(),
        observedVersion: z.string().optional().describe('The UID and generation of the Cluster that was last applied.'),
      }),
    )
    .optional(),
  namespaces: z.array(z.string()).optional(),
  namespaceCount: z.int().optional(),
  releasedNamespaces: z.array(z.string()).optional().describe('Dropped from the spec: no access, contents kept.'),
  credential: z
    .object({
      id: z.string(),
      issuer: z.string(),
      secret: z.string(),
      expiresAt: z.string(),
      renewAt: z.string(),
    })
    .optional(),
  paused: z.boolean().optional().describe('Repair and renewal are stopped.'),
  observedRotation: z.string().optional().describe('The last value of the rotate annotation that was acted on.'),
  lastRequest: request.optional().describe('The last request that came with an authenticated actor.'),
});
export type TenantStatus = z.infer<typeof tenantStatus>;
