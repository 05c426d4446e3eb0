import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { DataStore } from '../model/data-store.js';
import { call, json } from './api.js';
import { Badge } from './badge.js';
import { REFRESH_MS } from './clusters-page.js';
import { Confirm } from './dialogs.js';
import { useFields } from './fields.js';
import { useLoaded } from './loading.js';
import { Failure } from './notice.js';
import { Card, Page } from './page.js';

const pathOf = (name: string): string => `v1/datastores/${encodeURIComponent(name)}`;

function AddDialog({ onClose }: { onClose: () => void }): VNode {
  const [fields, field] = useFields({
    name: '',
    driver: 'etcd',
    endpoints: '',
    cert: '',
    key: '',
    username: '',
    password: '',
  });
  const { name, driver, endpoints, cert, key, username, password } = fields;
  const etcd = driver === 'etcd';
  const yaml = JSON.stringify({
    spec: { driver, endpoints: endpoints.split(/[\s,]+/).filter(Boolean) },
    credentials: { 'ca.crt': cert || undefined, ...(etcd ? { 'ca.key': key } : { username, password }) },
  });
  const act = (): Promise<unknown> => call(pathOf(name.trim()), { method: 'PUT', yaml });
  return (
    <Confirm
      title="Add a DataStore"
      verb="Add DataStore"
      harmless
      allowed={Boolean(name && endpoints)}
      act={act}
      onClose={onClose}
    >
      <p class="muted">This takes an administrator of the management cluster.</p>
      <label>
        Name <input {...field('name')} />
      </label>
      <label>
        Driver
        <select {...field('driver')}>
          {['etcd', 'PostgreSQL', 'MySQL'].map((one) => (
            <option>{one}</option>
          ))}
        </select>
      </label>
      <label>
        Endpoints <input placeholder="HOST:PORT" {...field('endpoints')} />
      </label>
      <label>
        Its CA's certificate{!etcd && ', for TLS'} <textarea rows={3} {...field('cert')} />
      </label>
      {etcd ? (
        <label>
          Its CA's key <textarea rows={3} {...field('key')} />
        </label>
      ) : (
        <>
          <label>
            Username <input {...field('username')} />
          </label>
          <label>
            Password <input type="password" autocomplete="off" {...field('password')} />
          </label>
        </>
      )}
    </Confirm>
  );
}

export function DataStoresPage(): VNode {
  const [dialog, setDialog] = useState<{ remove?: string }>();
  const { value, error } = useLoaded(
    (signal) => json<{ items: DataStore[] }>('v1/datastores', { signal }),
    [dialog],
    REFRESH_MS,
  );
  const close = (): void => setDialog(undefined);
  const doomed = dialog?.remove;
  const actions = (
    <button class="primary" onClick={() => setDialog({})}>
      Add a DataStore
    </button>
  );
  return (
    <Page title="DataStores" nested actions={actions}>
      <Failure error={error} />
      {value && (
        <Card title="Registered">
          {value.items.length === 0 && <p class="muted">None yet. A tenant with a control plane needs one.</p>}
          <ul class="rows">
            {value.items.map(({ metadata: { name }, spec, status = {} }) => {
              const { reason = 'Pending', message = 'waiting for a worker' } = status.conditions?.[0] ?? {};
              const facts = [
                `${spec.driver} ${status.version ?? ''}`,
                spec.endpoints.join(', '),
                message,
                status.usedBy?.join(', '),
              ];
              return (
                <li key={name}>
                  <div class="grow">
                    <code>{name}</code>
                    <p class="muted small">{facts.filter(Boolean).join(' · ')}</p>
                  </div>
                  <button class="danger" aria-label={`Remove ${name}`} onClick={() => setDialog({ remove: name })}>
                    Remove
                  </button>
                  <Badge tone={reason === 'Ready' ? 'good' : reason === 'Pending' ? 'busy' : 'bad'}>{reason}</Badge>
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
          verb="Remove DataStore"
          act={() => call(pathOf(doomed), { method: 'DELETE' })}
          onClose={close}
        >
          <p>Its credentials are deleted. A store that holds a tenant's data can't be removed.</p>
        </Confirm>
      )}
    </Page>
  );
}
