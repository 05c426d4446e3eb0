import { z } from 'zod';

export const finding = z.object({
  check: z.string(),
  state: z.enum(['ok', 'fault', 'skipped']).describe('A check is skipped if the caller lacks a right that it takes.'),
  message: z.string(),
  remedy: z.string().optional(),
});
export type Finding = z.infer<typeof finding>;

export interface DoctorOptions {
  /** How long a tenant may be on its way before it counts as stuck. Default: 15 minutes. */
  stuckAfterSeconds?: number;
}
