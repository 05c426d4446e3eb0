import { Reserved } from '../model/names.js';
import type { Guard } from '../model/objects.js';
import { fromMilli, sameAmounts, toMilli, type Quantity } from '../model/quantity.js';
import type { Snapshot, Write } from '../model/snapshot.js';
import { compare, remove } from './compare.js';
import { ownMetadata } from './metadata.js';

type Amounts = Record<string, string>;

const MEBIBYTE = 1024n * 1024n * 1000n;
const inBytes = (resource: string): boolean => /(^|[./-])(memory|storage)$|hugepages-/.test(resource);

/** Shares that differ by at most one grain and add up to exactly the total. */
export function splitEvenly(resource: string, total: Quantity, count: number): string[] {
  const [milli, parts] = [toMilli(total), BigInt(count)];
  const grains = /^(requests\.|limits\.)?cpu$/.test(resource)
    ? []
    : inBytes(resource) && milli >= MEBIBYTE * parts
      ? [MEBIBYTE, 1000n]
      : [1000n];
  const grain = grains.find((size) => milli % size === 0n) ?? 1n;
  const units = milli / grain;
  const share = (index: number): bigint => (units / parts + (BigInt(index) < units % parts ? 1n : 0n)) * grain;
  return Array.from({ length: count }, (_, index) => fromMilli(share(index), inBytes(resource)));
}

const liveQuota = (snapshot: Snapshot, namespace: string): Guard | undefined =>
  snapshot.get('ResourceQuota', Reserved.quota, namespace);
const hardOf = (quota: Guard | undefined): Amounts => (quota?.spec.hard ?? {}) as Amounts;

function shares(snapshot: Snapshot): [namespace: string, hard: Amounts][] {
  const { active, spec } = snapshot;
  if (active.length === 0 || Object.keys(spec.quota).length === 0) return [];
  const splits = Object.entries(spec.quota).map(([resource, total]) => ({
    resource,
    split: splitEvenly(resource, total, active.length),
  }));
  const all = active.map((namespace, index): [string, Amounts] => [
    namespace,
    Object.fromEntries(splits.map(({ resource, split }) => [resource, split[index] ?? '0'])),
  ]);
  const usable = new Set(snapshot.usable);
  return all.filter(([namespace]) => usable.has(namespace));
}

function setShare(snapshot: Snapshot, namespace: string, hard: Amounts): Write {
  const metadata = ownMetadata(snapshot.name, Reserved.quota, { namespace });
  return compare<Guard>(
    liveQuota(snapshot, namespace),
    { apiVersion: 'v1', kind: 'ResourceQuota', metadata, spec: { hard } },
    (live) => {
      const old = hardOf(live);
      const differs = (name: string): boolean =>
        !(name in old && name in hard && toMilli(old[name] ?? 0) === toMilli(hard[name] ?? 0));
      const changed = Object.keys({ ...old, ...hard })
        .filter(differs)
        .sort();
      const scoped = live.spec.scopes || live.spec.scopeSelector ? ['scopes'] : [];
      return [...changed.map((name) => `${name} ${old[name] ?? 'none'} → ${hard[name] ?? 'none'}`), ...scoped];
    },
  );
}

/** Budget is taken back before it is handed out, so that the shares never add up to more than the total. */
export function planQuotaShrinking(snapshot: Snapshot): Write[] {
  const shrunk = shares(snapshot).flatMap(([namespace, wanted]) => {
    const old = hardOf(liveQuota(snapshot, namespace));
    const lower = ([name, amount]: [string, string]): boolean =>
      name in old && toMilli(amount) < toMilli(old[name] ?? 0);
    if (!Object.entries(wanted).some(lower)) return [];
    const capped = Object.entries(wanted).map(([name, amount]): [string, string] => [
      name,
      lower([name, amount]) ? amount : (old[name] ?? amount),
    ]);
    return [setShare(snapshot, namespace, Object.fromEntries(capped))];
  });
  return [...remove(snapshot.leaving.map((namespace) => liveQuota(snapshot, namespace))), ...shrunk];
}

export function planQuota(snapshot: Snapshot): Write[] {
  return shares(snapshot).map(([namespace, hard]) => setShare(snapshot, namespace, hard));
}

export function planQuotaPruning(snapshot: Snapshot): Write[] {
  if (Object.keys(snapshot.spec.quota).length > 0) return [];
  return remove(snapshot.active.map((namespace) => liveQuota(snapshot, namespace)));
}

/** Says which totals are too small to give every namespace a share. */
export function quotaWarnings({ active, spec }: Snapshot): string[] {
  const scarce = Object.entries(spec.quota).filter(
    ([resource, total]) =>
      toMilli(total) > 0n && active.length > 0 && splitEvenly(resource, total, active.length).at(-1) === '0',
  );
  return scarce.map(
    ([resource, total]) => `${resource}=${total} leaves some of its ${active.length} namespaces a share of 0`,
  );
}

/** Kubernetes enforces a quota's status, not its spec. */
export function unenforcedQuotas(snapshot: Snapshot): Guard[] {
  const quotas = shares(snapshot).flatMap(([namespace]) => liveQuota(snapshot, namespace) ?? []);
  return quotas.filter((quota) => !sameAmounts(hardOf(quota), quota.status?.hard));
}
