import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { call, json } from '../../console/api.js';
import { AppliedPage } from '../../console/applied-page.js';
import { Confirm, useFields } from '../../console/dialogs.js';
import { useLoaded } from '../../console/loading.js';
import { Failure } from '../../console/notice.js';
import { Card, Page } from '../../console/page.js';
import { MissingRight, Offered } from '../../console/rights.js';
import { APPROVAL_POLICY } from './kind.js';
import { RequestRow } from './panel.js';
import type { PolicySpec } from './schema.js';
import type { RequestSummary } from './summary.js';

const REFRESH_MS = 3000;

const TEMPLATE: PolicySpec = {
  selector: { matchLabels: { env: 'prod' } },
  approvers: [{ kind: 'Group', name: 'platform-leads' }],
  actions: ['delete', 'access'],
};

export const PoliciesPage = (): VNode => <AppliedPage kind={APPROVAL_POLICY} template={TEMPLATE} />;

interface Deciding {
  verdict: 'Approve' | 'Deny';
  request: RequestSummary;
}

function DecisionDialog({ verdict, request, onClose }: Deciding & { onClose: () => void }): VNode {
  const [{ comment }, field] = useFields({ comment: '' });
  const { name, uid = '', tenant, requester, summary, action } = request;
  const query = new URLSearchParams({ uid, ...(comment && { comment }) });
  return (
    <Confirm
      title={`${verdict} ${name}?`}
      verb={`${verdict} request`}
      harmless={verdict === 'Deny' || action === 'access'}
      act={() => call(`v1/requests/${encodeURIComponent(name)}/${verdict.toLowerCase()}?${query}`, { method: 'POST' })}
      onClose={onClose}
    >
      <p>
        For <strong>{tenant}</strong>, {requester || 'an unrecorded client'} asks: {summary}.
      </p>
      <label>
        Comment, for history <input {...field('comment')} />
      </label>
    </Confirm>
  );
}

/** The approvers' inbox. A member sees its own tenants' requests here, with nothing to decide. */
export function RequestsPage(): VNode {
  const [deciding, setDeciding] = useState<Deciding>();
  const { value, error } = useLoaded(
    (signal) => json<{ items: RequestSummary[] }>('v1/requests', { signal }),
    [deciding],
    REFRESH_MS,
  );
  const button = (verdict: Deciding['verdict'], request: RequestSummary): VNode => (
    <Offered right="approve approvalpolicies">
      <button
        class={verdict === 'Approve' ? 'primary' : undefined}
        aria-label={`${verdict} ${request.name}`}
        onClick={() => setDeciding({ verdict, request })}
      >
        {verdict}
      </button>
    </Offered>
  );
  const list = (title: string, items: RequestSummary[]): VNode => (
    <Card title={title}>
      {items.length === 0 && <p class="muted">None.</p>}
      <ul class="rows">
        {items.map((request) => (
          <RequestRow key={request.name} request={request} linked>
            {request.uid && !request.finished && request.state !== 'Denied' && button('Deny', request)}
            {request.uid && request.state === 'Pending' && button('Approve', request)}
          </RequestRow>
        ))}
      </ul>
    </Card>
  );
  return (
    <Page title="Requests" nested>
      <Failure error={error} />
      <MissingRight right="approve approvalpolicies" doing="Deciding a request" />
      {value &&
        list(
          'Waiting',
          value.items.filter(({ state }) => state === 'Pending'),
        )}
      {value && list('Decided', value.items.filter(({ state }) => state !== 'Pending').reverse())}
      {deciding && <DecisionDialog {...deciding} onClose={() => setDeciding(undefined)} />}
    </Page>
  );
}
