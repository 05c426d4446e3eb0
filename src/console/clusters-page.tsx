import type { VNode } from 'preact';
import type { Cluster } from '../model/cluster.js';
import { call } from './api.js';
import { Confirm } from './dialogs.js';
import { useFields } from './fields.js';
import { Registry } from './registry.js';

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
  const facts = ({ status }: Cluster, message: string): (string | undefined)[] => [status?.version, message];
  return (
    <Registry title="Clusters" noun="cluster" path="v1/clusters" facts={facts} fixed="local" Adding={AddDialog}>
      Its credential is deleted. A cluster that has tenants can't be removed.
    </Registry>
  );
}
