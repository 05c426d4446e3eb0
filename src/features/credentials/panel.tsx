import type { VNode } from 'preact';
import { askTenant, tenantPath } from '../../console/api.js';
import { Confirm } from '../../console/dialogs.js';
import { download } from '../../console/download.js';
import type { Task } from '../../console/loading.js';
import { Offered } from '../../console/rights.js';
import { type ButtonProps, type DialogProps, type PanelProps, PauseWarning } from '../../console/tenant-actions.js';
import { useCredentials } from '../../console/token.js';
import { specOf } from '../classes/state.js';
import { credentialVerbs } from './verbs.js';

/** The tenant's own credential, and for people a kubeconfig that holds no secret. */
export function DownloadButtons({ tenant, task }: PanelProps & { task: Task }): VNode {
  const [{ provider }, { name }] = [useCredentials(), tenant.metadata];
  const button = (label: string, query = ''): VNode => (
    <button
      aria-busy={task.busy}
      onClick={() => task.run(() => download(tenantPath(name, `/kubeconfig${query}`), `${name}.kubeconfig`))}
    >
      {label}
    </button>
  );
  return (
    <>
      {provider && !specOf(tenant).controlPlane && button('Kubeconfig with sign-in', '?oidc=true')}
      <Offered right="get tenants/kubeconfig">{button('Download kubeconfig')}</Offered>
    </>
  );
}

function RotateDialog({ tenant, onClose }: DialogProps): VNode {
  const { name } = tenant.metadata;
  const act = (): Promise<unknown> => askTenant(name, credentialVerbs.rotate);
  return (
    <Confirm title={`Rotate the kubeconfig of ${name}?`} verb="Rotate kubeconfig" act={act} onClose={onClose}>
      <p>Every copy that was handed out stops working, and a new kubeconfig is issued.</p>
      <p class="muted">Those listed under Access keep it, and so do tokens and bindings that a holder made.</p>
      <PauseWarning tenant={tenant} />
    </Confirm>
  );
}

export function RotateButton({ actions }: ButtonProps): VNode {
  return (
    <Offered right={credentialVerbs.rotate}>
      <button onClick={() => actions.open(RotateDialog)}>Rotate</button>
    </Offered>
  );
}
