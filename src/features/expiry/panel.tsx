import type { VNode } from 'preact';
import { askTenant } from '../../console/api.js';
import { Confirm, useFields } from '../../console/dialogs.js';
import { Notice } from '../../console/notice.js';
import { Offered } from '../../console/rights.js';
import type { ButtonProps, DialogProps, PanelProps } from '../../console/tenant-actions.js';
import { expiryNotice, tenantExpiry } from './state.js';
import { expiryVerbs } from './verbs.js';

export function ExtendDialog({
  name,
  act,
  onClose,
}: {
  name: string;
  act: (by: string) => Promise<unknown>;
  onClose: () => void;
}): VNode {
  const [{ by }, field] = useFields({ by: '7d' });
  return (
    <Confirm title={`Extend ${name}`} verb="Extend" harmless act={() => act(by.trim())} onClose={onClose}>
      <label>
        How much longer <input {...field('by')} />
      </label>
    </Confirm>
  );
}

function ExtendTenant({
  tenant: {
    metadata: { name },
  },
  onClose,
}: DialogProps): VNode {
  return <ExtendDialog name={name} act={(by) => askTenant(name, expiryVerbs.extend, { by })} onClose={onClose} />;
}

export function ExtendButton({ tenant, actions }: ButtonProps): VNode | null {
  return tenantExpiry(tenant) ? (
    <Offered right={expiryVerbs.extend}>
      <button onClick={() => actions.open(ExtendTenant)}>Extend</button>
    </Offered>
  ) : null;
}

export function ExpiryNotice({ tenant }: PanelProps): VNode | null {
  const time = tenantExpiry(tenant);
  if (!time || tenant.metadata.deletionTimestamp) return null;
  return <Notice tone={expiryNotice(tenant) ? 'warn' : 'idle'}>This tenant expires at {time}.</Notice>;
}
