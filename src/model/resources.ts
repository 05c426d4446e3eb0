import { z } from 'zod';
import { keysMatch, mapOf, PREFIXED_NAME, quantity } from './fields.js';
import { LIMITS } from './limits.js';
import { toMilli } from './quantity.js';
import { faultsOf, withRules, type Rule } from './rule.js';

const COMPUTE = 'cpu|memory|ephemeral-storage';
const HUGEPAGES = 'hugepages-[0-9]+[A-Za-z]*';
const COUNTS =
  'pods|services|services[.]nodeports|services[.]loadbalancers|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims';
const QUOTA_NAME = `^((requests[.]|limits[.])?(${COMPUTE})|requests[.]storage|(requests[.])?${HUGEPAGES}|${COUNTS}|${PREFIXED_NAME})$`;
const FRACTIONAL = `^((requests[.]|limits[.])?(${COMPUTE})|(.*/)?requests[.]storage|(requests[.])?${HUGEPAGES})$`;

export const quotaAmounts = withRules(
  mapOf(quantity, LIMITS.resources),
  keysMatch(QUOTA_NAME, 'a resource that a quota can limit, such as requests.cpu, pods or count/jobs.batch'),
  {
    message: 'a count must be a whole number',
    check: (hard) =>
      faultsOf(
        hard,
        (amount, name) =>
          !new RegExp(FRACTIONAL).test(name) && toMilli(amount) % 1000n !== 0n && `${amount} is not a whole number`,
      ),
    cel: `self.all(k, k.matches('${FRACTIONAL}') || quantity(string(self[k])).isInteger() || string(self[k]).matches('([.]0*|000m|i)$'))`,
    costly: true,
  },
);

export const amounts = withRules(
  mapOf(quantity, LIMITS.resources),
  keysMatch(`^(${COMPUTE}|storage|${HUGEPAGES}|${PREFIXED_NAME})$`, 'a resource such as cpu, memory or storage'),
).optional();

const limitFields = z.strictObject({
  type: z.enum(['Container', 'Pod', 'PersistentVolumeClaim']),
  min: amounts,
  defaultRequest: amounts,
  default: amounts,
  max: amounts,
  maxLimitRequestRatio: amounts,
});
export type LimitItem = z.infer<typeof limitFields>;

const ASCENDING = ['min', 'defaultRequest', 'default', 'max'] as const;

const ordered = ASCENDING.flatMap((low, index) =>
  ASCENDING.slice(index + 1).map((high): Rule<LimitItem> => ({
    message: `${low} must not be above ${high}`,
    check: (item) =>
      faultsOf(
        item[low],
        (amount, name) => {
          const bound = item[high]?.[name];
          return bound !== undefined && toMilli(amount) > toMilli(bound) && `${amount} is above ${high} (${bound})`;
        },
        [low],
      ),
    cel: `!has(self.${low}) || !has(self.${high}) || self.${low}.all(k, !(k in self.${high}) || quantity(string(self.${low}[k])).compareTo(quantity(string(self.${high}[k]))) <= 0)`,
    costly: true,
  })),
);

export const limitItem = withRules(
  limitFields,
  ...ordered,
  {
    message: 'a limit of type Pod takes no default or defaultRequest',
    check: (item) => item.type !== 'Pod' || !(item.default ?? item.defaultRequest),
    cel: "self.type != 'Pod' || !(has(self.default) || has(self.defaultRequest))",
  },
  {
    message: 'a limit of type PersistentVolumeClaim needs min.storage or max.storage',
    check: (item) => item.type !== 'PersistentVolumeClaim' || (item.min?.storage ?? item.max?.storage) !== undefined,
    cel: "self.type != 'PersistentVolumeClaim' || (has(self.min) && 'storage' in self.min) || (has(self.max) && 'storage' in self.max)",
  },
);
