import { ConflictError, InputError } from '../../platform/errors.js';
import { canonical } from '../../tenant/compare.js';
import { Annotation, LOCAL_CLUSTER } from '../../tenant/names.js';
import { memberClustersOf, tenantOn } from '../../tenant/per-cluster.js';
import type { Tenant } from '../../tenant/schema.js';
import { placementOf } from '../../tenant/target-cluster.js';
import { annotate, freshId, verb, type Caller, type Field, type Precondition, type Prompt } from '../../tenant/verb.js';
import { approvalOf, requesterMarksOn } from '../approvals/state.js';
import type { Cluster } from '../clusters/schema.js';
import { hooksOf } from '../hooks/state.js';
import {
  abandonedHooks,
  checkNotDeleting,
  checkNotProtected,
  describeDisposal,
  disposalDue,
  disposalOf,
  releasedOf,
  unansweredPurge,
  type Disposal,
} from './state.js';

type Disposed = Pick<Disposal, 'clusters' | 'hooks'>;

function dispose(
  caller: Caller,
  live: Tenant,
  action: Disposal['action'],
  { clusters, hooks = [] }: Disposed,
  reason?: string,
): Promise<Tenant> {
  const disposal: Disposal = {
    id: freshId(),
    uid: live.metadata.uid ?? '',
    action,
    clusters,
    ...(hooks.length > 0 && { hooks }),
  };
  const annotations = {
    [Annotation.disposal]: JSON.stringify(disposal),
    ...requesterMarksOn(live, caller.user, reason),
  };
  return annotate(caller, live, action, annotations, disposal.id);
}

/** What a purge would destroy. Hooks count as the management cluster's. Throws if there is nothing. */
function purgeable(live: Tenant, cluster?: string): Disposed {
  checkNotDeleting(live);
  checkNotProtected(live);
  const released = Object.entries(releasedOf(live)).filter(([name]) => name === (cluster ?? name));
  const hooks = cluster ? [] : hooksOf(live).flatMap(({ name, state }) => (state === 'Released' ? [name] : []));
  if (released.length + hooks.length === 0)
    throw new ConflictError(
      `The tenant "${live.metadata.name}" has released nothing${cluster ? ` on ${cluster}` : ''}, so there is nothing to purge.`,
    );
  return { clusters: { ...(hooks.length > 0 && { [LOCAL_CLUSTER]: [] }), ...Object.fromEntries(released) }, hooks };
}

/** The clusters that have yet to act on the last request, if that was of this kind. */
function stillOpen(live: Tenant, action: Disposal['action']): Disposal['clusters'] {
  const asked = Object.entries(disposalOf(live)?.clusters ?? {});
  return Object.fromEntries(
    asked.filter(([cluster]) => {
      const onCluster = tenantOn(live, cluster);
      return onCluster && disposalDue(onCluster)?.action === action;
    }),
  );
}

async function requestPurge(
  caller: Caller,
  live: Tenant,
  { cluster, reason }: { cluster?: string; reason?: string },
): Promise<Tenant> {
  if (Object.keys(stillOpen(live, 'abandon')).length > 0)
    throw new ConflictError('A request to abandon a cluster is still open. Try again when a worker has taken it.');
  const { clusters, hooks } = purgeable(live, cluster);
  return dispose(caller, live, 'purge', { clusters: { ...stillOpen(live, 'purge'), ...clusters }, hooks }, reason);
}

/** Only a cluster that the tenant is leaving can be abandoned. It cancels a purge that is still open. */
async function requestAbandonment(caller: Caller, live: Tenant, cluster: string): Promise<Tenant> {
  const { name, deletionTimestamp } = live.metadata;
  if (!memberClustersOf(live).includes(cluster))
    throw new ConflictError(
      `The tenant "${name}" has nothing on a member cluster named ${JSON.stringify(cluster.slice(0, 100))}.`,
    );
  const { placed } = placementOf(live, await caller.kube.list<Cluster>('Cluster'));
  if (!deletionTimestamp && placed.some(({ metadata }) => metadata.name === cluster))
    throw new ConflictError(
      `The tenant "${name}" is still placed on ${cluster}. Take that out of its placement, or delete the tenant, first.`,
    );
  return dispose(caller, live, 'abandon', {
    clusters: { ...stillOpen(live, 'abandon'), [cluster]: [] },
    hooks: abandonedHooks(live),
  });
}

async function abandonHook(caller: Caller, live: Tenant, hook: string): Promise<Tenant> {
  const { state } = hooksOf(live).find(({ name }) => name === hook) ?? {};
  if (!state)
    throw new ConflictError(
      `The tenant "${live.metadata.name}" has no hook named ${JSON.stringify(hook.slice(0, 100))}.`,
    );
  if (state === 'Succeeded' && !live.metadata.deletionTimestamp)
    throw new ConflictError(`The tenant "${live.metadata.name}" isn't waiting for the hook "${hook}".`);
  const hooks = [...new Set([...abandonedHooks(live), hook])];
  return dispose(caller, live, 'abandon', { clusters: stillOpen(live, 'abandon'), hooks });
}

function whatToAbandon({ cluster, hook }: { cluster?: string; hook?: string }): {
  noun: 'cluster' | 'hook';
  name: string;
} {
  if ((cluster === undefined) === (hook === undefined)) throw new InputError('Give either --cluster or --hook.');
  return cluster === undefined ? { noun: 'hook', name: hook ?? '' } : { noun: 'cluster', name: cluster };
}

async function confirmPurge(prompt: Prompt, { cluster }: { cluster?: string }): Promise<Precondition> {
  const { name, yes } = prompt;
  const tenant = await prompt.read();
  const shown = purgeable(tenant, cluster);
  for (const line of describeDisposal(tenant, shown)) prompt.note(`To be destroyed ${line}`);
  if (!yes) await prompt.askForName('tenant', name, 'purge');
  return (live) => {
    if (live && canonical(purgeable(live, cluster)) !== canonical(shown))
      throw new ConflictError(`Nothing was done: what "${name}" has released changed meanwhile.`);
  };
}

export const REASON: Field = {
  name: 'reason',
  value: 'text',
  description: 'why, for the approvers of an approval policy',
};

export const disposalVerbs = {
  /** Destroys the namespaces that the tenant has released, on one cluster or all, and all else of it on a released member cluster. */
  purge: verb({
    action: 'purged',
    noun: 'purge',
    summary: "Destroy the namespaces, clusters and hooks' resources that a tenant has released",
    input: [{ name: 'cluster', value: 'name', description: 'only on this cluster' }, REASON],
    rights: ['patch', 'delete'],
    request: (caller, live, input: { cluster?: string; reason?: string }) => requestPurge(caller, live, input),
    outcome: { awaitsApproval: (tenant) => approvalOf(tenant, unansweredPurge(tenant)) },
    command: {
      name: 'purge',
      examples: ['tenantry purge acme', 'tenantry purge acme --cluster east --yes'],
      confirm: confirmPurge,
    },
    route: { id: 'purgeTenant', path: '/purge' },
  }),

  /** Stops waiting for a member cluster, or a hook, that is gone for good. Whatever the tenant has there stays, access included. */
  abandon: verb({
    action: 'abandoned',
    noun: 'abandonment',
    summary: 'Stop waiting for a cluster or a hook that is gone for good',
    input: [
      { name: 'cluster', value: 'name', description: 'the cluster to give up' },
      { name: 'hook', value: 'name', description: 'the hook to give up' },
    ],
    rights: ['patch'],
    request(caller, live, input: { cluster?: string; hook?: string }) {
      const { noun, name } = whatToAbandon(input);
      return (noun === 'hook' ? abandonHook : requestAbandonment)(caller, live, name);
    },
    outcome: {
      object: 'mayGo',
      isAnswered: (tenant, asked) =>
        Object.keys(disposalOf(asked)?.clusters ?? {}).every(
          (cluster) => !memberClustersOf(tenant).includes(cluster),
        ) && abandonedHooks(tenant).length === 0,
    },
    command: {
      name: 'abandon',
      examples: ['tenantry abandon acme --cluster east', 'tenantry abandon acme --hook dns'],
      async confirm({ name, yes, note, askForName }, input) {
        const what = whatToAbandon(input);
        if (yes) return;
        note(
          what.noun === 'hook'
            ? `Whatever the hook ${what.name} has made for "${name}" will stay, and Tenantry will never remove it.`
            : `Whatever "${name}" has on ${what.name} will stay there, access included, and Tenantry will forget it.`,
        );
        await askForName(what.noun, what.name, 'abandon');
      },
      result: (name, _, asked) => `tenant/${name} abandoned the ${disposalOf(asked)?.hooks ? 'hook' : 'cluster'}`,
    },
    route: {
      id: 'abandonCluster',
      path: '/clusters/:cluster/abandon',
      summary: 'Stop waiting for a cluster that is gone for good',
      needs: 'get, patch and delete tenants; list clusters',
    },
    otherRoute: {
      id: 'abandonHook',
      path: '/hooks/:hook/abandon',
      summary: 'Stop waiting for a hook that is gone for good',
      needs: 'get, patch and delete tenants',
    },
  }),
};
