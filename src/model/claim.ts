import { z } from 'zod';
import { metadata } from './fields.js';
import { API_VERSION } from './names.js';
import type { KubeObject } from './objects.js';

/** Its name is that of the namespace that it asks for. */
export const claimManifest = z.strictObject({
  apiVersion: z.literal(API_VERSION),
  kind: z.literal('NamespaceClaim'),
  metadata,
  spec: z.strictObject({}).optional(),
});

export const claimStatus = z.object({
  phase: z.enum(['Ready', 'Refused', 'Deleting']).optional(),
  message: z.string().optional(),
  conditions: z.array(z.object({ type: z.string(), status: z.string(), reason: z.string() })).optional(),
});

export interface NamespaceClaim extends KubeObject {
  status?: z.infer<typeof claimStatus>;
}
