import type { PlannedChanges } from '../../activities/planners.js';
import type { Change } from '../../platform/change-set.js';
import { resolveSpec } from '../../tenant/defaults.js';
import { hookStepName, type HookTurn } from '../../tenant/operation.js';
import { onManagementCluster } from '../../tenant/per-cluster.js';
import { latestRequest } from '../../tenant/request.js';
import type { Tenant } from '../../tenant/schema.js';
import { abandonedHooks, disposalDue, disposalOf } from '../deletion/state.js';
import { describeTenant, digestOf, stepHooks, versionOfHook } from './due.js';
import type { Call, Entry, HookInventory } from './inventory.js';
import { cycleFault, needsOf } from './order.js';
import type { HookTenant } from './payloads.js';
import type { Hook } from './schema.js';
import { isOpen } from './state.js';
import type { HookState } from './status.js';

/** What becomes of an entry that is on record. Nothing, if it is forgotten. */
function nextState(
  entry: Entry,
  tenant: Tenant,
  hook: Hook | undefined,
  abandoned: string[],
): Entry['state'] | undefined {
  const { name, state, call, version } = entry;
  const purge = disposalDue(onManagementCluster(tenant));
  const isAbandoned = abandoned.includes(name) || (state === 'abandoned' && version === (hook && versionOfHook(hook)));
  if (isAbandoned) return hook && 'abandoned';
  if (state === 'removing') return state;
  if (hook) return 'wanted';
  if (!call || state === 'abandoned') return undefined;
  if (tenant.metadata.deletionTimestamp) return resolveSpec(tenant).retain ? undefined : 'removing';
  return purge?.action === 'purge' && state === 'released' && purge.hooks?.includes(name) ? 'removing' : 'released';
}

/** The inventory for the tenant as it is now. A Tenant that has been deleted is given here only once that is final. */
export function nextInventory(before: HookInventory | undefined, tenant: Tenant, hooks: Hook[]): HookInventory {
  const described = describeTenant(tenant);
  const wanted = tenant.metadata.deletionTimestamp ? [] : stepHooks(hooks, tenant);
  const abandonment = abandonedHooks(tenant).length > 0 ? disposalOf(tenant)?.id : before?.abandonment;
  const abandoned = abandonment === before?.abandonment ? [] : abandonedHooks(tenant);
  const asked = `${described.uid} ${tenant.metadata.generation} ${latestRequest(tenant)?.id}`;
  const settingsOf = (hook: Hook): Pick<Entry, 'spec' | 'version'> => ({
    spec: hook.spec,
    version: versionOfHook(hook),
  });

  const kept = (before?.entries ?? []).flatMap((entry): Entry[] => {
    const live = hooks.find(({ metadata, spec }) => metadata.name === entry.name && !spec.events);
    const hook = wanted.find((one) => one === live);
    const state = nextState(entry, tenant, hook, abandoned);
    if (!state) return [];
    const settings = live ? settingsOf(live) : entry;
    const retry = digestOf([settings.version, asked]);
    const isRetried = retry !== entry.retry && entry.call?.outcome !== 'Succeeded';
    // With no input, it is a new call.
    const isNew = (state === 'wanted' && entry.state !== 'wanted') || (isRetried && entry.call?.outcome === 'Failed');
    const call = entry.call && {
      ...entry.call,
      ...(isRetried && { notBefore: undefined }),
      ...(isNew && { input: '' }),
    };
    const wantedAgain = (state === 'removing' && hook !== undefined) || undefined;
    return [{ ...entry, spec: settings.spec, version: settings.version, state, retry, call, wantedAgain }];
  });
  const added = wanted
    .filter(({ metadata }) => !kept.some(({ name }) => name === metadata.name))
    .map((hook): Entry => {
      const retry = digestOf([versionOfHook(hook), asked]);
      return { name: hook.metadata.name, ...settingsOf(hook), retry, uid: described.uid, state: 'wanted' };
    });
  const removed = [...(before?.removed ?? [])];
  for (const { uid, state } of kept)
    if (state === 'removing' && !removed.some((one) => one.uid === uid)) removed.push({ ...described, uid });
  const entries = [...kept, ...added].sort((a, b) => (a.name < b.name ? -1 : 1));
  return { version: 1, tenant: described, removed, abandonment, entries };
}

const orderIn = ({ entries }: HookInventory, state: Entry['state']): { name: string; after?: string[] }[] =>
  entries.filter((entry) => entry.state === state).map(({ name, spec }) => ({ name, after: spec.after }));

export const entryOf = (inventory: HookInventory | undefined, name: string): Entry | undefined =>
  inventory?.entries.find((entry) => entry.name === name);

/** The hooks whose calls go before this one's. Specs that were recorded at different times may make a cycle, which a removal ignores. */
export function predecessors(inventory: HookInventory, { name, state, spec }: Entry): string[] {
  if (state === 'wanted') return spec.after ?? [];
  const removing = orderIn(inventory, 'removing');
  const needs = needsOf(name, removing);
  return removing
    .filter((other) => other.after?.includes(name) && !needs.includes(other.name))
    .map((other) => other.name);
}

export interface DueCall extends Pick<Call, 'type' | 'input'> {
  tenant: HookTenant;
  /** The hooks whose outputs it is given. */
  outputsOf: string[];
}

/** What the hook was last to be told, or is to be told now. */
export function callOf(inventory: HookInventory, { name, state, spec, uid }: Entry): DueCall {
  const after = spec.after ?? [];
  if (state === 'removing') {
    const tenant = inventory.removed.find((one) => one.uid === uid) ?? { ...inventory.tenant, uid };
    return { type: 'tenant.remove', input: 'remove', tenant, outputsOf: [...after, name] };
  }
  const tenant = { ...inventory.tenant, uid };
  const input = digestOf([tenant, after.map((other) => [other, entryOf(inventory, other)?.outputs])]);
  return { type: 'tenant.apply', input, tenant, outputsOf: after };
}

/** Why it can't be called until something changes. */
function obstacle(inventory: HookInventory, entry: Entry): string | undefined {
  const cycle = entry.state === 'wanted' && cycleFault(entry.name, orderIn(inventory, 'wanted'));
  if (cycle) return cycle;
  for (const name of predecessors(inventory, entry)) {
    const other = entryOf(inventory, name);
    if (!other || other.state === 'released') return `it comes after "${name}", which is no hook of this tenant`;
    if (standingOf(inventory, other).state === 'Failed') return `it comes after "${name}", which has failed`;
  }
  return undefined;
}

export function standingOf(inventory: HookInventory, entry: Entry): HookState {
  const { name, spec, call, outputs, secretOutputs } = entry;
  const base = { name, required: spec.required !== false };
  if (entry.state === 'released') return { ...base, state: 'Released', message: 'what it made stays until a purge' };
  if (entry.state === 'abandoned') return { ...base, state: 'Abandoned', outputs, secretOutputs };
  const due = callOf(inventory, entry);
  const current = call?.input === due.input ? call : undefined;
  const fault = current?.outcome === 'Succeeded' ? undefined : obstacle(inventory, entry);
  return {
    ...base,
    ...(entry.state === 'wanted' && { outputs, secretOutputs }),
    call: due.type,
    state: fault ? 'Failed' : (current?.outcome ?? 'Pending'),
    attempts: current?.attempts,
    message: fault ?? current?.message,
  };
}

export const standingsOf = (inventory: HookInventory | undefined): HookState[] =>
  inventory?.entries.map((entry) => standingOf(inventory, entry)) ?? [];

/** The hooks that have a call to make, and those that will if the outputs of one of those change. */
export function turnsOf(inventory: HookInventory | undefined): HookTurn[] {
  if (!inventory) return [];
  const open = standingsOf(inventory)
    .filter(isOpen)
    .map(({ name }) => name);
  const wanted = orderIn(inventory, 'wanted');
  const follows = ({ name, state }: Entry): boolean =>
    state === 'wanted' && !cycleFault(name, wanted) && needsOf(name, wanted).some((other) => open.includes(other));
  return inventory.entries
    .filter((entry) => open.includes(entry.name) || follows(entry))
    .map((entry) => ({
      name: entry.name,
      after: predecessors(inventory, entry),
      required: entry.spec.required !== false,
    }));
}

export function changeOfCall({ name, call }: Pick<Entry, 'name' | 'call'>, type: Call['type']): Change {
  const action = type === 'tenant.remove' ? 'deleted' : call?.outcome === 'Succeeded' ? 'configured' : 'created';
  return { action, object: `Hook/${name}`, detail: type };
}

/** For `plan`: the calls in their order, and what is to be said of the other hooks. */
export function planCalls(
  before: HookInventory | undefined,
  tenant: Tenant,
  hooks: Hook[],
): { steps: PlannedChanges[]; notes: string[] } {
  const inventory = nextInventory(before, tenant, hooks);
  const turns = turnsOf(inventory);
  const standings = standingsOf(inventory);
  const steps = turns
    .toSorted((a, b) => needsOf(a.name, turns).length - needsOf(b.name, turns).length)
    .flatMap(({ name }) => {
      const standing = standings.find((one) => one.name === name);
      if (!standing?.call || !isOpen(standing)) return [];
      const change = changeOfCall({ name, call: entryOf(before, name)?.call }, standing.call);
      return [{ step: hookStepName(name), changes: [change], unchanged: 0 }];
    });
  const notes = standings.flatMap(({ name, state, message }) =>
    state === 'Failed'
      ? [`The hook "${name}" can't succeed: ${message}`]
      : state === 'Released' && entryOf(before, name)?.state !== 'released'
        ? [`The hook "${name}" is released: ${message}`]
        : [],
  );
  return { steps, notes };
}
