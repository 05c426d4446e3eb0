import { pack, unpack } from '../../platform/packed.js';
import { canonical } from '../../tenant/compare.js';
import type { TenantOnCluster } from '../../tenant/on-cluster.js';
import { isRoutine, type Operation, type OperationKind } from '../../tenant/operation.js';
import type { StatusOnCluster } from '../../tenant/status/schema.js';
import { fieldsOf } from '../classes/fields.js';
import { authorsOf, type Note } from './authors.js';
import { digestOf, manifestKey, marksOf, recordDue } from './due.js';
import { accessOf, grantsBeyond } from './grants.js';
import type { Access, TenantChanges } from './schema.js';

/** What the next operation's changes are measured from. The Tenant's status keeps it, packed. */
interface State {
  fields: Record<string, string>;
  access: Access;
}

const LONGEST_VALUE = 4096;
/** The status must stay writable, whatever the spec holds. */
const MOST_KEPT = 192 * 1024;

/** These leave the manifest to the operation that follows them. */
const PASSING: OperationKind[] = ['pause', 'backup', 'review', 'announce-expiry', 'expire', 'abandon', 'restore'];

function textOf(value: unknown): string {
  const text = typeof value === 'string' ? value || '""' : canonical(value);
  return text.length > LONGEST_VALUE
    ? `${text.slice(0, 200)}… (${text.length} characters, digest ${digestOf(text)})`
    : text;
}

function stateOf(tenant: TenantOnCluster, now: Date): State {
  const marks = Object.entries(marksOf(tenant)).flatMap(([field, values]) =>
    Object.entries(values).map(([key, value]) => [`metadata.${field}.${key}`, textOf(value)]),
  );
  const spec = [...fieldsOf({ ...tenant.spec, access: undefined })].map(([path, { value }]) => [path, textOf(value)]);
  return { fields: Object.fromEntries([...marks, ...spec]) as State['fields'], access: accessOf(tenant, now) };
}

/** Somebody who may write the status could have damaged it, and that mustn't stop a revocation. */
function lastState({ status }: TenantOnCluster): State | undefined {
  try {
    const { fields, access } = unpack<State>(status?.recorded?.state ?? '');
    return { fields: { ...fields }, access: { ...access, grants: grantsBeyond(access.grants, []) } };
  } catch {
    return undefined;
  }
}

/** What an operation is to put into history, and the digest by which its first step knows that state again. */
export function changesFor(
  tenant: TenantOnCluster,
  { kind, actor, cluster }: Operation,
  notes: Note[],
  now: Date,
): { changes: TenantChanges; digest: string } | undefined {
  if (cluster || isRoutine(kind) || PASSING.includes(kind)) return undefined;
  const [before, after] = [lastState(tenant), stateOf(tenant, now)];
  const digest = digestOf(after);
  if (!recordDue(tenant) && before && digestOf(before) === digest) return undefined;
  const [was, grants] = [before?.fields ?? {}, before?.access.grants ?? []];
  const changes = {
    fields: Object.keys({ ...was, ...after.fields })
      .filter((path) => was[path] !== after.fields[path])
      .map((path) => ({ path, from: was[path], to: after.fields[path] })),
    gained: grantsBeyond(after.access.grants, grants),
    lost: grantsBeyond(grants, after.access.grants),
    access: after.access,
    authors: authorsOf(tenant, notes, actor),
    baseline: (!before && tenant.status?.phase !== undefined) || undefined,
  };
  return { changes, digest };
}

/** Notes in a status that history has the Tenant's state, unless that has changed again since the operation began. */
export function withRecorded(
  status: StatusOnCluster,
  tenant: TenantOnCluster,
  { records, at }: Operation,
): StatusOnCluster {
  const state = records && at ? stateOf(tenant, new Date(at)) : undefined;
  if (!state || digestOf(state) !== records) return status;
  const packed = pack(state);
  const recorded = { key: manifestKey(tenant), state: packed.length > MOST_KEPT ? undefined : packed };
  const isKept = recorded.key === status.recorded?.key && recorded.state === status.recorded.state;
  return isKept
    ? status
    : { ...status, recorded: { ...recorded, resourceVersion: tenant.metadata.resourceVersion ?? '' } };
}
