import { z } from 'zod';
import { DURATION } from '../duration.js';
import { LARGEST, LARGEST_MILLI, QUANTITY, toMilli } from '../kube/quantity.js';
import { DNS_LABEL, GROUP } from '../names.js';
import { faultsOf, withRules, type Rule } from './rule.js';

/** The most keys in a map of labels or annotations, characters in an annotation, and values in a selector's expression. */
const MOST = { keys: 100, annotationLength: 16 * 1024, selectorValues: 256 };

const SUBDOMAIN = '[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*';
const NAME = '[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?';
export const PREFIXED_NAME = `${SUBDOMAIN}/${NAME}`;
const KEY = `^(${SUBDOMAIN}/)?${NAME}$`;

const saying = (text: string): { error: (issue: { input?: unknown }) => string } => ({
  error: (issue) => `${JSON.stringify(issue.input).slice(0, 100)} ${text}`,
});

/** A field that may be left out. Its description is what `kubectl explain`, editors and the reference show. */
export const optional = <S extends z.ZodType>(schema: S, description: string): z.ZodOptional<S> =>
  schema.optional().describe(description);

export const dnsLabel = z
  .string()
  .max(63, { ...saying('is longer than 63 characters'), abort: true })
  .regex(DNS_LABEL, saying('must be lower-case letters, digits and dashes, with no dash at either end'));

export const dnsSubdomain = z
  .string()
  .max(253, { abort: true })
  .regex(new RegExp(`^${SUBDOMAIN}$`), saying('must be lower-case letters, digits, dashes and dots'));

export const duration = z.string().max(28).regex(DURATION, saying('is not a duration such as 30m, 12h or 90d'));

const notTimestamp = saying('is not a time with its zone, such as 2030-01-31T09:00:00Z');
export const timestamp = z
  .string()
  .max(35, { ...notTimestamp, abort: true })
  .regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d([.]\d+)?(Z|[+-]\d\d:\d\d)$/, { ...notTimestamp, abort: true })
  .refine((text) => z.iso.datetime({ offset: true }).safeParse(text).success, notTimestamp)
  .meta({ format: 'date-time' });

/** A field that is a whole number or a string, which a CRD spells in a way of its own. */
export function intOrString<S extends z.ZodType>(schema: S, pattern: RegExp): S {
  return schema.meta({ 'x-kubernetes-int-or-string': true, pattern: pattern.source });
}

const notQuantity = saying('is not a quantity such as 10, 500m or 2Gi');
export const quantity = withRules(
  z
    .union([z.number(), z.string().regex(QUANTITY, notQuantity)], notQuantity)
    .meta({ 'x-kubernetes-preserve-unknown-fields': true, pattern: QUANTITY.source }),
  {
    message: 'must not be negative',
    check: (value) => typeof value === 'string' || value >= 0,
    cel: 'type(self) == string || self >= 0',
    costly: true,
  },
  {
    message: `must be at most ${LARGEST}, the most that Kubernetes keeps, and in quotes if above ${Number.MAX_SAFE_INTEGER}`,
    check: (value) => (typeof value === 'string' ? toMilli(value) <= LARGEST_MILLI : value <= Number.MAX_SAFE_INTEGER),
    cel: `type(self) == string ? quantity(self).compareTo(quantity('${LARGEST}')) <= 0 : self <= ${Number.MAX_SAFE_INTEGER}`,
    costly: true,
    ratcheting: true,
  },
);

export function keysMatch(pattern: string, what: string): Rule<Record<string, unknown>> {
  const expression = new RegExp(pattern);
  return {
    message: `every key must be ${what}`,
    check: (map) =>
      faultsOf(map, (_, key) => (key.length > 253 || !expression.test(key)) && `"${key.slice(0, 100)}" is not ${what}`),
    cel: `self.all(k, size(k) <= 253 && k.matches('${pattern}'))`,
    costly: true,
  };
}

export function mapOf<V extends z.ZodType>(values: V, most = MOST.keys): z.ZodRecord<z.ZodString, V> {
  return z
    .record(z.string(), values)
    .refine((map) => Object.keys(map).length <= most, `has more than ${most} keys`)
    .meta({ maxProperties: most });
}

const validKeys = keysMatch(KEY, 'a valid label or annotation key');

export const labelKey = z.string().max(253, { abort: true }).regex(new RegExp(KEY), saying('is not a valid label key'));

export const labelValue = z
  .string()
  .max(63, { ...saying('is longer than 63 characters'), abort: true })
  .regex(new RegExp(`^(${NAME})?$`), saying('is not a label value: letters, digits, and "-", "_" or "." between them'));

export const labels = withRules(mapOf(labelValue), validKeys);
export const annotations = withRules(mapOf(z.string().max(MOST.annotationLength)), validKeys);

/** Refuses keys that Tenantry or Kubernetes sets. `others` maps each further key to the reason. */
export function unreserved(others: Record<string, string> = {}): Rule<Record<string, string>> {
  const keys = Object.keys(others);
  const reason = (key: string): string | false =>
    key.startsWith(`${GROUP}/`) ? 'is set by Tenantry' : keys.includes(key) && (others[key] ?? false);
  return {
    message: `these keys are reserved: ${[`${GROUP}/*`, ...keys].join(', ')}`,
    check: (map) => faultsOf(map, (_, key) => reason(key) && `"${key}" ${reason(key)}`),
    cel: `self.all(k, !k.startsWith('${GROUP}/')${keys.map((key) => ` && k != '${key}'`).join('')})`,
    costly: true,
  };
}

/** A list whose items differ in `key`. The API server checks this itself for a list of type map. */
export function keyedList<K extends string, S extends z.ZodType<Record<K, string>>>(item: S, key: K): z.ZodArray<S> {
  return z
    .array(item)
    .superRefine((items, context) => {
      const seen = new Set<string>();
      items.forEach((item, index) => {
        if (seen.has(item[key]))
          context.addIssue({ code: 'custom', path: [index, key], message: `"${item[key]}" is listed twice` });
        seen.add(item[key]);
      });
    })
    .meta({ 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': [key] });
}

export const valuesFitOperator: Rule<{ operator: string; values?: string[] }> = {
  message: 'In and NotIn need values; Exists and DoesNotExist take none',
  check: ({ operator, values = [] }) => operator.endsWith('In') === values.length > 0,
  cel: "self.operator.endsWith('In') == (has(self.values) && size(self.values) > 0)",
  costly: true,
};

const selectorRequirement = withRules(
  z.strictObject({
    key: labelKey.describe("The label's key."),
    operator: z.enum(['In', 'NotIn', 'Exists', 'DoesNotExist']).describe('How the label is tested.'),
    values: optional(z.array(labelValue).max(MOST.selectorValues), 'The values for In and NotIn.'),
  }),
  valuesFitOperator,
);

export const labelSelector = z.strictObject({
  matchLabels: optional(labels, 'Labels that must all be present, with these values.'),
  matchExpressions: optional(z.array(selectorRequirement).max(MOST.keys), 'Tests of labels that must all pass.'),
});

export type LabelSelector = z.infer<typeof labelSelector>;

/** Kubernetes' own object, such as a container or a toleration, passed on whole. The API server checks it when it is used. */
export const verbatim = z
  .unknown()
  .refine((value) => typeof value === 'object' && value !== null && !Array.isArray(value), 'must be a map')
  .meta({ type: 'object', 'x-kubernetes-preserve-unknown-fields': true });

export const portNumber = z.int().min(1).max(65_535);

/** Kubernetes alone checks an object's own keys. It limits the prefix rather than the whole, and ignores case in an annotation's. */
function ownKeys(values: z.ZodString, flags?: 'i'): z.ZodRecord<z.ZodString, z.ZodString> {
  const pattern = new RegExp(KEY, flags);
  return z.record(z.string(), values).superRefine((map, context) => {
    for (const key of Object.keys(map))
      if (key.length > 253 + 1 + 63 || key.indexOf('/') > 253 || !pattern.test(key))
        context.addIssue({
          code: 'custom',
          path: [key],
          message: `"${key.slice(0, 100)}" is not a valid label or annotation key`,
        });
  });
}

/** What a manifest may say of a kind's own metadata. */
export const metadata = z.strictObject({
  name: dnsLabel,
  labels: ownKeys(labelValue).optional(),
  annotations: ownKeys(z.string(), 'i').optional(),
});
