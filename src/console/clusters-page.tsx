import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Cluster } from '../model/cluster.js';
import { call, json } from './api.js';
import { Badge, Labels } from './badge.js';
import { Confirm } from './dialogs.js';
import { useFields } from './fields.js';
import { useLoaded } from './loading.js';
import { Failure } from './notice.js';
import { Card, Page } from './page.js';

export const REFRESH_MS = 3000;

const pathOf = (name: string): string => `v1/clusters/${encodeURIComponent(name)}`;

function AddDialog({ onClose }: { onClose: () => void }): VNode {
  const [fields, field] = useFields({ name: '', labels: '', kubeconfig: '' });
  const pairs = fields.labels
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((pair) => [pair.split('=')[0], pair.split('=').slice(1).join('=')]);
  const yaml = JSON.stringify({ kubeconfig: fields.kubeconfig, labels: Object.fromEntries(pairs) as object });
  const act = (): Promise<unknown> => call(pathOf(fields.name.trim()), { method: 'PUT', yaml });
  return (
    <Confirm
      title="Add a cluster"
      verb="Add cluster"
      harmless
      allowed={Boolean(fields.name && fields.kubeconfig)}
      act={act}
      onClose={onClose}
    >
      <p class="muted">This takes an administrator of the management cluster.</p>
      <label>
        Name <input {...field('name')} />
      </label>
      <label>
        Labels <input placeholder="region=east, tier=prod" {...field('labels')} />
      </label>
      <label>
        An administrator's kubeconfig <textarea rows={8} {...field('kubeconfig')} />
      </label>
    </Confirm>
  );
}

export function ClustersPage(): VNode {
  const [dialog, setDialog] = useState<{ remove?: string }>();
  const { value, error } = useLoaded(
    (signal) => json<{ items: Cluster[] }>('v1/clusters', { signal }),
    [dialog],
    REFRESH_MS,
  );
  const close = (): void => setDialog(undefined);
  const doomed = dialog?.remove;
  const actions = (
    <button class="primary" onClick={() => setDialog({})}>
      Add a cluster
    </button>
  );
  return (
    <Page title="Clusters" nested actions={actions}>
      <Failure error={error} />
      {value && (
        <Card title="Registered">
          <ul class="rows">
            {value.items.map(({ metadata: { name, labels }, status = {} }) => {
              const { reason = 'Pending', message = 'waiting for a worker' } = status.conditions?.[0] ?? {};
              return (
                <li key={name}>
                  <div class="grow">
                    <code>{name}</code> <Labels labels={labels} />
                    <p class="muted small">{[status.version, message].filter(Boolean).join(' · ')}</p>
                  </div>
                  {name !== 'local' && (
                    <button class="danger" aria-label={`Remove ${name}`} onClick={() => setDialog({ remove: name })}>
                      Remove
                    </button>
                  )}
                  <Badge
                    tone={reason === 'Ready' ? 'good' : ['Pending', 'Preparing'].includes(reason) ? 'busy' : 'bad'}
                  >
                    {reason}
                  </Badge>
                </li>
              );
            })}
          </ul>
        </Card>
      )}
      {dialog && !doomed && <AddDialog onClose={close} />}
      {doomed && (
        <Confirm
          title={`Remove ${doomed}?`}
          verb="Remove cluster"
          act={() => call(pathOf(doomed), { method: 'DELETE' })}
          onClose={close}
        >
          <p>Its credential is deleted. A cluster that has tenants can't be removed.</p>
        </Confirm>
      )}
    </Page>
  );
}
