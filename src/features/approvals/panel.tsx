import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { call, tenantPath } from '../../console/api.js';
import { Badge, type Tone } from '../../console/badge.js';
import { Confirm, useFields } from '../../console/dialogs.js';
import { Card } from '../../console/page.js';
import { href } from '../../console/route.js';
import type { DialogProps, PanelProps } from '../../console/tenant-actions.js';
import { LIMITS, policiesOf, requestsOf } from './state.js';
import type { RequestState } from './status.js';
import { summarizeOpen, type RequestSummary } from './summary.js';

const TONES: Record<RequestState, Tone> = {
  Pending: 'warn',
  Approved: 'good',
  Denied: 'bad',
  Refused: 'bad',
  Expired: 'idle',
  Cancelled: 'idle',
};

export function RequestRow({
  request,
  linked,
  children,
}: {
  request: RequestSummary;
  linked?: boolean;
  children?: ComponentChildren;
}): VNode {
  const { name, tenant, requester, summary, reason, state, message, expiresAt } = request;
  const facts = [
    name,
    requester && `by ${requester}`,
    reason && `“${reason}”`,
    message,
    state === 'Approved' && expiresAt && `until ${expiresAt}`,
  ];
  return (
    <li>
      <div class="grow">
        {linked && (
          <>
            <a href={href.tenant(tenant)}>{tenant}</a>:{' '}
          </>
        )}
        {summary}
        <p class="muted small">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      {children}
      <Badge tone={TONES[state]}>{state}</Badge>
    </li>
  );
}

function RequestDialog({ tenant, onClose }: DialogProps): VNode {
  const [fields, field] = useFields({ role: 'admin', duration: '1h', reason: '' });
  const limits = policiesOf(tenant, 'access').map(({ maxDuration }) => maxDuration);
  const act = (): Promise<unknown> =>
    call(tenantPath(tenant.metadata.name, '/requests'), { method: 'POST', yaml: JSON.stringify(fields) });
  return (
    <Confirm
      title="Ask for access"
      verb="Send request"
      harmless
      allowed={fields.reason.trim() !== ''}
      act={act}
      onClose={onClose}
    >
      <label>
        Role <input {...field('role')} />
      </label>
      <label>
        For how long (at most {limits.join(' and ')}) <input {...field('duration')} />
      </label>
      <label>
        Reason <input {...field('reason')} maxLength={LIMITS.reason} />
      </label>
    </Confirm>
  );
}

export function Approvals({ tenant }: PanelProps): VNode | null {
  const [policies, { name, deletionTimestamp }] = [policiesOf(tenant), tenant.metadata];
  const [asking, setAsking] = useState(false);
  if (!tenant.status?.approvals) return null;
  return (
    <Card title="Approvals">
      {policies.map((policy) => (
        <p class="muted small">
          The policy <code>{policy.name}</code> covers {policy.actions.join(' and ')}. Approvers:{' '}
          {policy.approvers.join(', ')}.
        </p>
      ))}
      <ul class="rows">
        {requestsOf(tenant).map((open) => (
          <RequestRow key={open.name} request={summarizeOpen(name, open)} />
        ))}
      </ul>
      {policiesOf(tenant, 'access').length > 0 && !deletionTimestamp && (
        <button onClick={() => setAsking(true)}>Ask for access</button>
      )}
      {asking && <RequestDialog tenant={tenant} onClose={() => setAsking(false)} />}
    </Card>
  );
}
