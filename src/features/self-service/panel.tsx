import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { call, isRefusal, json, tenantPath } from '../../console/api.js';
import { Badge } from '../../console/badge.js';
import { TypedDialog } from '../../console/dialogs.js';
import { stateKey } from '../../console/live-tenant.js';
import { useLoaded, useTask } from '../../console/loading.js';
import { Failure } from '../../console/notice.js';
import { Card } from '../../console/page.js';
import { MissingRight, Offered, useMay } from '../../console/rights.js';
import { isPaused } from '../../tenant/request.js';
import type { Tenant } from '../../tenant/schema.js';
import { specOf } from '../classes/state.js';
import { ExtendDialog } from '../expiry/panel.js';
import type { ClaimSummary } from './client.js';

const REFRESH_MS = { waiting: 2000, idle: 15_000 };

/** A claim reaches the Tenant's status only once it is carried out, so those that wait or were refused are listed here. */
function useClaims({ metadata, status }: Tenant, changes: number): { all: ClaimSummary[]; open: ClaimSummary[] } {
  // Only the tenant's owners may list claims; other members see those in the status.
  const lists = useMay()('list namespaceclaims');
  const [everyMs, setEveryMs] = useState<number>();
  const { value = [], error } = useLoaded(
    async (signal) =>
      metadata.deletionTimestamp || !status?.observedGeneration || !lists
        ? []
        : (await json<{ items: ClaimSummary[] }>(tenantPath(metadata.name, '/namespaces'), { signal })).items,
    [
      changes,
      lists,
      metadata.deletionTimestamp,
      status?.observedGeneration,
      status?.claimedNamespaces?.join(),
      status?.heldNamespaces?.join(),
      status?.namespaceCount,
    ],
    everyMs,
  );
  const open = value.filter(({ phase }) => phase !== 'Ready');
  const wanted = isRefusal(error) ? undefined : REFRESH_MS[open.length > 0 ? 'waiting' : 'idle'];
  useEffect(() => setEveryMs(wanted), [wanted]);
  return { all: value, open };
}

function Claims({ tenant }: { tenant: Tenant }): VNode {
  const [{ metadata, status }, spec] = [tenant, specOf(tenant)];
  const [suffix, setSuffix] = useState('');
  const [doomed, setDoomed] = useState<string>();
  const [changes, setChanges] = useState(0);
  const [extending, setExtending] = useState<string>();
  const { all, open } = useClaims(tenant, changes);
  const expiryOf = (name: string): string | undefined => all.find((one) => one.name === name)?.expiresAt;
  const claimed = status?.claimedNamespaces ?? [];
  const claiming = useTask([stateKey(tenant), suffix, changes].join());
  const grace = spec?.deletion?.gracePeriod;
  const live = !metadata.deletionTimestamp;
  const send = async (method: string, namespace: string, rest = ''): Promise<void> => {
    await call(tenantPath(metadata.name, `/namespaces/${encodeURIComponent(namespace)}${rest}`), { method });
    setChanges((count) => count + 1);
  };
  const claim = (event: Event): void => {
    event.preventDefault();
    claiming.run(() => send('PUT', `${metadata.name}-${suffix.trim()}`).then(() => setSuffix('')));
  };
  const settled = claimed.filter((name) => !open.some((one) => one.name === name));
  return (
    <Card title={`Self-service: ${claimed.length} of ${spec?.selfService?.maxNamespaces} namespaces`}>
      <ul class="rows">
        {settled.map((name) => (
          <li key={name}>
            <code class="grow">{name}</code>
            {live && expiryOf(name) && (
              <>
                <span class="muted small">until {expiryOf(name)}</span>
                <Offered right="update namespaceclaims">
                  <button aria-label={`Extend ${name}`} onClick={() => setExtending(name)}>
                    Extend
                  </button>
                </Offered>
              </>
            )}
            {status?.namespaces?.includes(name) ? (
              live && (
                <Offered right="delete namespaceclaims">
                  <button class="danger" aria-label={`Delete ${name}`} onClick={() => setDoomed(name)}>
                    Delete
                  </button>
                </Offered>
              )
            ) : (
              <span class="muted small">being deleted</span>
            )}
          </li>
        ))}
        {open.map(({ name, phase, message }) => (
          <li key={name}>
            <div class="grow">
              <code>{name}</code>
              <p class="muted small">
                {isPaused(tenant) && phase !== 'Refused' ? 'waits until the tenant is unpaused' : message}
              </p>
            </div>
            {(phase === 'Pending' || phase === 'Refused') && (
              <Offered right="delete namespaceclaims">
                <button aria-label={`Withdraw ${name}`} onClick={() => setDoomed(name)}>
                  Withdraw
                </button>
              </Offered>
            )}
            {phase === 'Held' && live && (
              <>
                <Offered right="create namespaceclaims">
                  <button
                    aria-label={`Restore ${name}`}
                    onClick={() => claiming.run(() => send('POST', name, '/restore?wait=60s'))}
                  >
                    Restore
                  </button>
                </Offered>
                <Offered right="delete namespaceclaims">
                  <button class="danger" aria-label={`Confirm deleting ${name}`} onClick={() => setDoomed(name)}>
                    Confirm
                  </button>
                </Offered>
              </>
            )}
            <Badge tone={phase === 'Refused' ? 'bad' : 'busy'}>{phase}</Badge>
          </li>
        ))}
      </ul>
      {live && (
        <Offered right="create namespaceclaims">
          <form class="claim" onSubmit={claim}>
            <code>{metadata.name}-</code>
            <input
              class="grow"
              aria-label="The rest of the new namespace's name"
              required
              value={suffix}
              onInput={(event) => setSuffix(event.currentTarget.value)}
              autocomplete="off"
              spellcheck={false}
            />
            <button aria-busy={claiming.busy}>Add namespace</button>
          </form>
        </Offered>
      )}
      <MissingRight right="create namespaceclaims" doing="Adding a namespace" />
      <Failure error={claiming.error} />
      {extending && (
        <ExtendDialog
          name={extending}
          act={(by) => send('POST', extending, `/extend?by=${encodeURIComponent(by)}`)}
          onClose={() => setExtending(undefined)}
        />
      )}
      {doomed && (
        <TypedDialog
          title={`Delete ${doomed}?`}
          verb="Delete namespace"
          name={doomed}
          act={() => send('DELETE', doomed)}
          onClose={() => setDoomed(undefined)}
        >
          {claimed.includes(doomed)
            ? `Everything in the namespace will be destroyed${grace ? `, ${grace} after its deletion` : ''}.`
            : 'The claim goes, and its namespace too if that has been made by now.'}
        </TypedDialog>
      )}
    </Card>
  );
}

export function SelfService({ tenant }: { tenant: Tenant }): VNode | null {
  const { released, mirror } = tenant.status?.parts?.local ?? {};
  return specOf(tenant).selfService && !released && !mirror ? <Claims tenant={tenant} /> : null;
}
