import type { TenantSpec } from '../../tenant/schema.js';
import { specOf, type Classed } from '../classes/state.js';
import type { AccessEntry } from './schema.js';

export const resolveAccess = (spec: TenantSpec, tenant: string): AccessEntry[] =>
  spec.access ?? [
    { role: 'admin', subjects: [{ kind: 'Group', name: `tenantry:${tenant}:admins` }] },
    { role: 'view', subjects: [{ kind: 'Group', name: `tenantry:${tenant}:viewers` }] },
  ];

/** A role for a time: from the spec, or from a request that was approved. */
export interface TimedEntry extends AccessEntry {
  expiresAt: string;
  request?: string;
}

/** The grants that approved requests have added to the spec's. */
export function requestedAccess(tenant: Classed): TimedEntry[] {
  return ((tenant.stored ?? tenant).status?.approvals?.requests ?? []).flatMap(
    ({ name, state, role, requester, expiresAt }): TimedEntry[] =>
      state === 'Approved' && role && requester && expiresAt
        ? [{ role, subjects: [{ kind: 'User', name: requester }], expiresAt, request: name }]
        : [],
  );
}

export const isInForce = ({ expiresAt }: AccessEntry, now: Date): boolean =>
  expiresAt === undefined || Date.parse(expiresAt) > now.getTime();

/** Those that have ended too. */
export const timedAccess = (tenant: Classed): TimedEntry[] => [
  ...(specOf(tenant).access ?? []).filter((entry): entry is TimedEntry => entry.expiresAt !== undefined),
  ...requestedAccess(tenant),
];
