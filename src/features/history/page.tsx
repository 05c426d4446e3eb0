import type { VNode } from 'preact';
import { tenantPath } from '../../console/api.js';
import { Notice } from '../../console/notice.js';
import { Card, Page } from '../../console/page.js';
import { Field, QueryForm } from '../../console/query-form.js';
import { AccessForm } from '../access-report/panel.js';
import { Timeline } from './panel.js';
import type { OperationRecord, Verification } from './schema.js';

const DAY_MS = 86_400_000;

function historyPath({ tenant, ...filters }: Record<string, string>): string {
  const since = new Date((Date.parse(filters.until ?? '') || Date.now()) - DAY_MS).toISOString();
  return `${tenant ? tenantPath(tenant, '/history') : 'v1/history'}?${new URLSearchParams({ since, ...filters })}`;
}

const showVerification = ({ store, operations, faults }: Verification): VNode[] =>
  faults.length > 0
    ? faults.map((fault) => <Notice tone="bad">In the audit store, {fault}.</Notice>)
    : [
        <Notice tone="good">
          The audit store {store} is whole. Operations checked: {operations}.
        </Notice>,
      ];

export function AuditPage(): VNode {
  return (
    <Page title="Audit" nested>
      <Card title="Who has access">
        <AccessForm />
      </Card>
      <Card title="Who changed what">
        <QueryForm<{ items: OperationRecord[] }>
          button="Show operations"
          path={historyPath}
          show={({ items }) => (
            <div>
              <Timeline operations={items.toReversed()} named />
            </div>
          )}
        >
          <Field label="Tenant" name="tenant" hint="all" />
          <Field label="Actor" name="actor" />
          <Field label="Actions" name="action" hint="update,finalize" />
          <Field label="Since (default: a day earlier)" name="since" type="datetime-local" />
          <Field label="Until" name="until" type="datetime-local" />
        </QueryForm>
      </Card>
      <Card title="Audit store">
        <QueryForm button="Verify" method="POST" path={() => 'v1/history/verify'} show={showVerification} />
      </Card>
    </Page>
  );
}
