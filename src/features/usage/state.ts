import { InputError } from '../../platform/errors.js';
import type { Gap, UsageReport, UsageRow } from './schema.js';

const IN_BYTES = /memory|storage|hugepages/;

/** What one of a resource is counted in, and how many of Kubernetes' thousandths that is. */
export function unitOf(resource: string): { name: string; milli: number } {
  if (IN_BYTES.test(resource)) return { name: 'GiB', milli: 2 ** 30 * 1000 };
  return { name: resource === 'requests.cpu' ? 'core' : '', milli: 1000 };
}

/** The name under which a quota's or a pod's resource is recorded, if it is. */
export function recordedName(resource: string): string | undefined {
  if (resource === 'pods' || resource.startsWith('requests.')) return resource;
  return /^(cpu|memory|ephemeral-storage|hugepages-.*)$/.test(resource) ? `requests.${resource}` : undefined;
}

/** From texts such as `requests.cpu=0.03`. */
export function parsePrices(texts: string[]): Record<string, number> | undefined {
  const prices = texts.map((text) => {
    const [, resource = '', price] = /^([^=]+)=(\d{1,9}(?:\.\d{1,12})?)$/.exec(text) ?? [];
    const name = recordedName(resource === 'storage' ? 'requests.storage' : resource);
    if (!name)
      throw new InputError(
        `The price ${JSON.stringify(text)} won't do. Write it as requests.cpu=0.03, for pods or a resource that begins with "requests.".`,
      );
    return [name, Number(price)] as const;
  });
  return prices.length > 0 ? Object.fromEntries(prices) : undefined;
}

export const describeGap = ({ from, to, cluster }: Gap): string =>
  `nothing was recorded${cluster ? ` on ${cluster}` : ''} from ${from} to ${to}`;

/** The header, and then the rows. */
export function tableOf({ items }: UsageReport, byLabel?: string): (string | number)[][] {
  const priced = items.some(({ cost }) => cost !== undefined);
  const cells = ({
    tenant = '',
    namespace = '',
    label = '',
    resource,
    amount,
    unit,
    cost,
  }: UsageRow): (string | number)[] => [
    ...(byLabel ? [label] : [tenant, namespace]),
    resource,
    amount,
    unit,
    ...(priced ? [cost ?? ''] : []),
  ];
  return [
    [...(byLabel ? [byLabel] : ['TENANT', 'NAMESPACE']), 'RESOURCE', 'AMOUNT', 'UNIT', ...(priced ? ['COST'] : [])],
    ...items.map(cells),
  ];
}
