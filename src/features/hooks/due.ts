import { createHash } from 'node:crypto';
import { tolerate } from '../../platform/kube/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import { selects } from '../../platform/kube/selector.js';
import { canonical } from '../../tenant/compare.js';
import { Annotation, GROUP } from '../../tenant/names.js';
import type { Operation } from '../../tenant/operation.js';
import { onManagementCluster } from '../../tenant/per-cluster.js';
import { isPaused } from '../../tenant/request.js';
import type { Tenant } from '../../tenant/schema.js';
import { atRest } from '../../tenant/settled.js';
import { statusReason } from '../../tenant/status/reason.js';
import { abandonedHooks, isFinal } from '../deletion/state.js';
import type { HookTenant } from './payloads.js';
import type { Hook } from './schema.js';
import { awaitsHooks, hooksOf } from './state.js';

export async function readHooks({ hub }: Kube): Promise<Hook[]> {
  return (await hub.list<Hook>('Hook').catch(tolerate(404))) ?? [];
}

export const digestOf = (value: unknown): string =>
  createHash('sha256').update(canonical(value)).digest('hex').slice(0, 16);

export const versionOfHook = ({ metadata }: Hook): string => `${metadata.uid}/${metadata.generation}`;

const selecting = (hooks: Hook[], { metadata }: Tenant): Hook[] =>
  hooks.filter(({ spec }) => selects(spec.selector ?? {}, metadata.labels));

/** Those that are steps of the tenant's operations. */
export const stepHooks = (hooks: Hook[], tenant: Tenant): Hook[] =>
  selecting(hooks, tenant).filter(({ spec }) => !spec.events);

/** Those that are only told. */
export function listenersOf(hooks: Hook[], tenant: Tenant): Operation['listeners'] {
  const listeners = selecting(hooks, tenant).flatMap(({ metadata: { name }, spec: { events } }) =>
    events ? [{ name, events }] : [],
  );
  return listeners.length > 0 ? listeners : undefined;
}

export function describeTenant({ metadata, status }: Tenant): HookTenant {
  const { name, uid = '', labels = {}, annotations = {} } = metadata;
  const own = Object.entries(annotations).filter(
    ([key]) => !key.startsWith(`${GROUP}/`) && key !== Annotation.lastApplied,
  );
  return { name, uid, labels, annotations: Object.fromEntries(own), namespaces: status?.namespaces ?? [] };
}

/** Changes with all that could make a call due. */
export function hooksDigest(hooks: Hook[], tenant: Tenant): string | undefined {
  const [wanted, known] = [stepHooks(hooks, tenant), hooksOf(tenant).map(({ name }) => name)];
  if (wanted.length + known.length === 0) return undefined;
  const concerned = hooks.filter((hook) => wanted.includes(hook) || known.includes(hook.metadata.name));
  return digestOf([describeTenant(tenant), concerned.map(versionOfHook).sort()]);
}

/** Whether the tenant's hooks can be called without waiting for other steps. An operation that is under way ends with them. */
export function isReadyForHooks(tenant: Tenant): boolean {
  const local = onManagementCluster(tenant);
  if (tenant.metadata.deletionTimestamp) return isFinal(local) && awaitsHooks(local);
  return (
    local.status?.observedGeneration === tenant.metadata.generation &&
    (awaitsHooks(local) || (atRest(local) && statusReason(local) !== 'Invalid')) &&
    (!isPaused(tenant) || abandonedHooks(tenant).length > 0)
  );
}

/** The digest, if the Hooks or their input have changed since they were last acted on. */
export function hooksChange(hooks: Hook[], tenant: Tenant): string | undefined {
  if (!isReadyForHooks(tenant)) return undefined;
  const [digest, abandoned] = [hooksDigest(hooks, tenant), abandonedHooks(tenant)];
  return digest !== tenant.status?.observedHooks || abandoned.length > 0 ? `${digest} ${abandoned.join()}` : undefined;
}
