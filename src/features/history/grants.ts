import { canonical } from '../../tenant/compare.js';
import { resolveSpec } from '../../tenant/defaults.js';
import { storedOf, type AnyTenant } from '../../tenant/on-cluster.js';
import { describeSubject } from '../access/plan.js';
import { classOf, specOf } from '../classes/state.js';
import type { Access, Grant } from './schema.js';

/** A deleted tenant grants nothing. */
export function accessOf(tenant: AnyTenant, now: Date): Access {
  if (tenant.metadata.deletionTimestamp) return { grants: [], namespaces: [] };
  const stored = storedOf(tenant);
  const { access, namespaces, suspended } = resolveSpec(stored, now);
  const own = new Set(stored.spec?.access?.map(canonical));
  const assigned = classOf(stored)?.name;
  const grants = access.map(({ request, ...entry }): Grant => {
    const inherited = assigned && !own.has(canonical(entry)) && `class ${assigned}`;
    return {
      ...entry,
      subjects: entry.subjects.map((subject) => describeSubject(stored.metadata.name, subject)),
      source: request ? `request ${request}` : specOf(stored).access ? inherited || 'spec' : 'default',
    };
  });
  return { grants, namespaces: namespaces.map(({ name }) => name), suspended: suspended || undefined };
}

const termsOf = ({ role, namespaces, expiresAt }: Grant): string =>
  canonical([role, namespaces?.toSorted(), expiresAt]);

/** What the first has, and the second hasn't on the same terms. */
export function grantsBeyond(grants: Grant[], others: Grant[]): Grant[] {
  const held = new Map<string, string[]>();
  for (const other of others) held.set(termsOf(other), [...(held.get(termsOf(other)) ?? []), ...other.subjects]);
  return grants.flatMap((grant) => {
    const holders = new Set(held.get(termsOf(grant)));
    const subjects = grant.subjects.filter((subject) => !holders.has(subject));
    return subjects.length > 0 ? [{ ...grant, subjects }] : [];
  });
}
