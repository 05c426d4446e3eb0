import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Tenant } from '../model/tenant.js';
import { call, tenantPath } from './api.js';
import { TypedDialog } from './dialogs.js';
import { useTask } from './loading.js';
import { Failure } from './notice.js';
import { Card } from './page.js';

export function SelfService({ tenant: { metadata, spec, status } }: { tenant: Tenant }): VNode | null {
  const [suffix, setSuffix] = useState('');
  const [doomed, setDoomed] = useState<string>();
  const claiming = useTask();
  if (!spec?.selfService || status?.parts?.local?.released || status?.parts?.local?.mirror) return null;
  const claimed = status?.claimedNamespaces ?? [];
  const live = !metadata.deletionTimestamp;
  const path = (namespace: string): string => tenantPath(metadata.name, `/namespaces/${encodeURIComponent(namespace)}`);
  const claim = (event: Event): void => {
    event.preventDefault();
    claiming.run(() =>
      call(`${path(`${metadata.name}-${suffix.trim()}`)}?wait=60s`, { method: 'PUT' }).then(() => setSuffix('')),
    );
  };
  return (
    <Card title={`Self-service: ${claimed.length} of ${spec.selfService.maxNamespaces} namespaces`}>
      <ul class="rows">
        {claimed.map((name) => (
          <li key={name}>
            <code class="grow">{name}</code>
            {status?.namespaces?.includes(name) ? (
              live && (
                <button class="danger" aria-label={`Delete ${name}`} onClick={() => setDoomed(name)}>
                  Delete
                </button>
              )
            ) : (
              <span class="muted small">being deleted</span>
            )}
          </li>
        ))}
      </ul>
      {live && (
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
      )}
      <Failure error={claiming.error} />
      {doomed && (
        <TypedDialog
          title={`Delete ${doomed}?`}
          verb="Delete namespace"
          name={doomed}
          act={() => call(path(doomed), { method: 'DELETE' })}
          onClose={() => setDoomed(undefined)}
        >
          Everything in the namespace will be destroyed.
        </TypedDialog>
      )}
    </Card>
  );
}
