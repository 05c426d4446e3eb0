import { z } from 'zod';

export interface UsageQuery {
  /** Default: all, also those that have been deleted. */
  tenant?: string;
  from: Date;
  to: Date;
  /** Sums up tenants by the value of this label. */
  byLabel?: string;
  /** For one unit of each resource, for an hour. */
  prices?: Record<string, number>;
}

const row = z.object({
  tenant: z.string().optional(),
  namespace: z.string().optional(),
  label: z.string().optional().describe("With byLabel, in place of those two: the label's value, or empty."),
  resource: z.string(),
  unit: z.string().describe('core-hours, GiB-hours, or hours.'),
  amount: z.number(),
  cost: z.number().optional(),
});
export type UsageRow = z.infer<typeof row>;

const gap = z.object({
  from: z.iso.datetime(),
  to: z.iso.datetime(),
  cluster: z.string().optional().describe('Default: all clusters.'),
});
export type Gap = z.infer<typeof gap>;

export const usageReport = z.object({
  from: z.iso.datetime(),
  to: z.iso.datetime(),
  items: z.array(row),
  gaps: z.array(gap).describe('Times for which nothing was recorded, and which the amounts leave out.'),
});
export type UsageReport = z.infer<typeof usageReport>;

export const usageSeries = z.object({
  items: z.array(
    z.object({
      resource: z.string(),
      unit: z.string(),
      points: z
        .array(z.object({ at: z.iso.datetime(), used: z.number().optional(), quota: z.number().optional() }))
        .describe('Averages over all clusters. In a gap, neither is set.'),
    }),
  ),
});
export type UsageSeries = z.infer<typeof usageSeries>;

export const fullestTenants = z.object({
  items: z.array(
    z.object({
      tenant: z.string(),
      cluster: z.string(),
      resource: z.string(),
      used: z.string(),
      total: z.string(),
      percent: z.number(),
    }),
  ),
});
export type FullestTenants = z.infer<typeof fullestTenants>;
