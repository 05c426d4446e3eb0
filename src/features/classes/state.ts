import { memoize } from '../../platform/memoize.js';
import type { Tenant, TenantSpec } from '../../tenant/schema.js';
import { mergeSpec } from './merge.js';
import type { AssignedClass } from './assigned.js';

/**
 * A Tenant or a manifest; or a tenant on one cluster, whose spec has the class's values already.
 *
 * The revision that a tenant is on stands whole in its `status.assignedClass`. So its spec follows from that one object,
 * for admission policies and for members too, and holds whatever becomes of the class.
 */
export type Classed = Pick<Tenant, 'metadata' | 'spec' | 'status'> & { stored?: Tenant };

/** The revision whose values count. A tenant that names another class keeps this one until it is given that. */
export function classOf(tenant: Classed): AssignedClass | undefined {
  const { spec, status } = tenant.stored ?? tenant;
  const assigned = status?.assignedClass;
  return (spec?.class === undefined ? assigned?.default : spec.class) ? assigned : undefined;
}

/** The class that it names and has yet to be given. Until then, only its temporary grants end. */
export function awaitedClass(tenant: Classed): string | undefined {
  const name = (tenant.stored ?? tenant).spec?.class;
  return name && name !== classOf(tenant)?.name ? name : undefined;
}

/** The classes that it keeps from being deleted. */
export const classesOf = (tenant: Classed): string[] =>
  [classOf(tenant)?.name, awaitedClass(tenant)].filter((name) => name !== undefined);

/** Changes each time that the tenant is given a revision. */
export const assignmentOf = (tenant: Classed): string | undefined => classOf(tenant)?.assignedAt;

/** Whether the last operation that ended was for the revision that it has now. */
export const hasAppliedClass = (tenant: Classed): boolean => tenant.status?.class?.assignedAt === assignmentOf(tenant);

/** For a status, and for history. */
export function appliedClass(tenant: Classed): NonNullable<Tenant['status']>['class'] {
  const assigned = classOf(tenant);
  return assigned && { name: assigned.name, revision: assigned.revision, assignedAt: assigned.assignedAt };
}

export const withAssigned = (tenant: Tenant, assignedClass: AssignedClass | undefined): Tenant => ({
  ...tenant,
  status: { ...tenant.status, assignedClass },
});

const EMPTY: TenantSpec = {};
const mergedOf = memoize((tenant: Classed) =>
  mergeSpec(tenant.metadata.name, tenant.spec ?? EMPTY, classOf(tenant) ?? {}),
);

/** The spec with its class's values. Whatever acts on a spec reads it through this, and only what stores one reads `spec`. */
export function specOf(tenant: Classed): TenantSpec {
  return !tenant.stored && classOf(tenant) ? mergedOf(tenant) : (tenant.spec ?? EMPTY);
}

/** Whether another revision would give the tenant a control plane, or take its one away. Its contents can't move. */
export const changesTier = (tenant: Tenant, next: AssignedClass | undefined): boolean =>
  !specOf(tenant).controlPlane !== !specOf(withAssigned(tenant, next)).controlPlane;

/** For a backup. It has the class's values, and no default class is to be added to them. */
export const standaloneSpec = (tenant: Classed): TenantSpec =>
  classOf(tenant) ? { ...specOf(tenant), class: '' } : specOf(tenant);
