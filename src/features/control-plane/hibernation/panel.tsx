import type { VNode } from 'preact';
import { askTenant } from '../../../console/api.js';
import { Confirm } from '../../../console/dialogs.js';
import { singleClick } from '../../../console/loading.js';
import { Offered } from '../../../console/rights.js';
import type { ButtonProps, DialogProps } from '../../../console/tenant-actions.js';
import { wantsSleep } from './state.js';
import { hibernationVerbs } from './verbs.js';

function HibernateDialog({ tenant, onClose }: DialogProps): VNode {
  const { name } = tenant.metadata;
  const endpoint = tenant.status?.controlPlane?.endpoint;
  return (
    <Confirm
      title={`Hibernate ${name}?`}
      verb="Hibernate control plane"
      act={() => askTenant(name, hibernationVerbs.hibernate)}
      onClose={onClose}
    >
      <p>
        Its API server
        {endpoint && (
          <>
            {' '}
            at <strong>{endpoint}</strong>
          </>
        )}{' '}
        stops answering its members, nodes and controllers until it is woken. Its data stays.
      </p>
    </Confirm>
  );
}

export function HibernateButton({ tenant, actions: { ask, open } }: ButtonProps): VNode {
  const asleep = wantsSleep(tenant);
  return (
    <Offered right={hibernationVerbs.hibernate}>
      <button onClick={singleClick(() => (asleep ? ask(hibernationVerbs.wake) : open(HibernateDialog)))}>
        {asleep ? 'Wake' : 'Hibernate'}
      </button>
    </Offered>
  );
}
