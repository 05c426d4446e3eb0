import { outputsName, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { storedOf, type AnyTenant } from '../../tenant/on-cluster.js';
import { statusReason, type Report } from '../../tenant/status/reason.js';
import type { Phase } from '../../tenant/status/schema.js';
import type { Copy, ResourceEntry } from '../resources/schema.js';
import type { HookState } from './status.js';

export const LIMITS = {
  after: 16,
  timeout: '15s',
  answerBytes: 64 * 1024,
  /** In one worker: to one hook, and to all. */
  callsAtOnce: { hook: 16, all: 128 },
  longestPauseMs: 60_000,
  longestRetryAfterMs: 3600_000,
  /** How long an event is tried for. */
  noticeMs: 3 * 24 * 3600_000,
};

export const hooksOf = (tenant: AnyTenant): HookState[] => storedOf(tenant).status?.hooks ?? [];

/** The ConfigMap and the Secret that each of the tenant's namespaces gets from a hook. */
export function outputCopies(tenant: AnyTenant): (ResourceEntry & { copy: Copy })[] {
  return hooksOf(tenant).flatMap(({ name, outputs, secretOutputs }) =>
    ([outputs && 'ConfigMap', secretOutputs && 'Secret'] as const).flatMap((kind) =>
      kind
        ? [
            {
              copy: { kind, namespace: SYSTEM_NAMESPACE, name: outputsName(tenant.metadata.name, name) },
              object: { apiVersion: 'v1', kind, metadata: { name: `tenantry-hook-${name}` } },
              adopt: true,
            },
          ]
        : [],
    ),
  );
}

export function outputsVersion(tenant: AnyTenant): string | undefined {
  const giving = hooksOf(tenant).filter(({ outputs, secretOutputs }) => outputs ?? secretOutputs);
  return (
    giving.map(({ name, outputs = '', secretOutputs = '' }) => `${name}/${outputs}/${secretOutputs}`).join() ||
    undefined
  );
}

export const isOpen = ({ state }: Pick<HookState, 'state'>): boolean =>
  state === 'Pending' || state === 'Waiting' || state === 'Retrying';

/** Whether the last operation has done all but its required hooks. */
export const awaitsHooks = (tenant: AnyTenant): boolean => statusReason(tenant, 'Reconciling') === 'CallingHooks';

const describe = ({ name, message }: HookState): string => `the hook "${name}"${message ? `: ${message}` : ''}`;

/** While a required hook is still to answer. `working` is the phase of the operation. */
export function waitingReport(hooks: HookState[], working: Phase): Report {
  const open = hooks.filter((hook) => hook.required && (isOpen(hook) || hook.state === 'Failed'));
  const troubled = open.filter(({ state }) => state !== 'Pending');
  const retrying = open.some(({ state }) => state === 'Retrying');
  const waits = (troubled.length > 0 ? troubled : open).map(describe).join('; ');
  const advice = working === 'Terminating' && troubled.some(({ state }) => state !== 'Waiting');
  return {
    phase: retrying && working !== 'Terminating' ? 'Degraded' : working,
    reason: retrying ? 'Retrying' : 'Waiting',
    reconciling: 'CallingHooks',
    message: waits
      ? `waiting for ${waits.slice(0, 800)}${advice ? '; if one is gone for good, abandon it' : ''}`
      : 'its hooks have answered',
  };
}

/** How an operation ends if a required hook has refused. */
export function refusalReport(hooks: HookState[]): Report | undefined {
  const failed = hooks.filter(({ required, state }) => required && state === 'Failed');
  return failed.length > 0
    ? { phase: 'Failed', reason: 'HookFailed', message: failed.map(describe).join('; ') }
    : undefined;
}

/** For people. */
export const describeHook = ({ call, required, attempts = 0, message }: HookState): string =>
  [call, !required && 'not required', attempts > 1 && `${attempts} attempts`, message].filter(Boolean).join(', ');
