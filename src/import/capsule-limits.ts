import { z } from 'zod';
import { fromMilli, isQuantity, toMilli } from '../model/quantity.js';
import { list, maybe, nonEmpty, text, type Document, type Path } from './document.js';

const amounts = z.record(
  z.string(),
  z.union([z.string(), z.number()]).refine((amount) => isQuantity(String(amount)), 'is not a quantity'),
);

export const quotaItems = list(
  z.object({ hard: maybe(amounts), scopes: list(z.string()), scopeSelector: z.unknown().optional() }),
);
export const limitItems = list(z.object({ limits: list(z.looseObject({ type: z.string() })) }));
export const allowList = maybe(
  z.object({
    allowed: list(z.string()),
    allowedRegex: text,
    regex: text,
    matchLabels: z.unknown().optional(),
    matchExpressions: z.unknown().optional(),
  }),
);

/** Where two items limit one resource, both hold, so the lower counts. `times` is how many namespaces each have that much. */
export function toQuota(
  document: Document,
  path: Path,
  items: z.infer<typeof quotaItems>,
  times = 1,
): object | undefined {
  const hard: z.infer<typeof amounts> = {};
  for (const [index, item] of items.entries()) {
    if (item.scopes.length > 0 || item.scopeSelector) {
      document.lose([...path, index], 'is left out: a quota has no scopes here, and without them it would limit more');
      continue;
    }
    for (const [resource, given] of Object.entries(item.hard ?? {})) {
      const amount =
        times === 1 ? given : fromMilli(toMilli(String(given)) * BigInt(times), String(given).endsWith('i'));
      if (toMilli(String(amount)) <= toMilli(String(hard[resource] ?? amount))) hard[resource] = amount;
    }
  }
  return nonEmpty({ hard: nonEmpty(hard) });
}

export function toLimits(document: Document, path: Path, items: z.infer<typeof limitItems>): object[] | undefined {
  const byType = new Map<string, object>();
  for (const [index, { limits }] of items.entries())
    for (const [place, limit] of limits.entries())
      if (byType.has(limit.type))
        document.lose([...path, index, 'limits', place], `is a second limit of the type ${limit.type}`);
      else byType.set(limit.type, limit);
  return nonEmpty([...byType.values()]);
}

/** What only a pattern or a selector allowed is refused from now on, which is the narrower mistake. */
export function toAllowed(document: Document, path: Path, given: z.infer<typeof allowList>): string[] | undefined {
  const { allowed = [], ...patterns } = given ?? {};
  const lost = Object.entries(patterns).filter(([, pattern]) => pattern);
  for (const [field] of lost)
    document.lose([...path, field], 'has no equivalent: list what it matches under spec.allowed, or that is refused');
  return allowed.length + lost.length > 0 ? allowed : undefined;
}
