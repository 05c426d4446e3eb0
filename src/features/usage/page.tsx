import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { json } from '../../console/api.js';
import { download } from '../../console/download.js';
import { useLoaded, useTask } from '../../console/loading.js';
import { Failure, Notice } from '../../console/notice.js';
import { Card, Page } from '../../console/page.js';
import { Field, QueryForm } from '../../console/query-form.js';
import { href } from '../../console/route.js';
import { ReportTable } from '../../console/table.js';
import type { FullestTenants, UsageReport } from './schema.js';
import { describeGap, tableOf } from './state.js';

const REFRESH_MS = 30_000;
const GAPS_SHOWN = 5;

function Fullest(): VNode {
  const { value, error } = useLoaded((signal) => json<FullestTenants>('v1/usage/fullest', { signal }), [], REFRESH_MS);
  const rows = value?.items.map(({ tenant, cluster, resource, used, total, percent }) => [
    <a href={href.tenant(tenant)}>{tenant}</a>,
    cluster,
    resource,
    `${used} of ${total}`,
    `${percent}%`,
  ]);
  return (
    <Card title="Fullest tenants">
      <Failure error={error} />
      {rows && <ReportTable columns={['tenant', 'cluster', 'resource', 'used', 'full']} rows={rows} />}
    </Card>
  );
}

function Report({ report, query }: { report: UsageReport; query: Record<string, string> }): VNode {
  const task = useTask();
  const [columns = [], ...rows] = tableOf(report, query.byLabel);
  const costs = report.items.flatMap(({ cost }) => cost ?? []);
  const csv = `v1/usage?${new URLSearchParams({ ...query, to: report.to, format: 'csv' })}`;
  return (
    <>
      {report.gaps.length > 0 && (
        <Notice tone="warn">
          {report.gaps.slice(0, GAPS_SHOWN).map((gap) => (
            <p>Gap: {describeGap(gap)}.</p>
          ))}
          {report.gaps.length > GAPS_SHOWN && <p>The CSV file lists all {report.gaps.length} gaps.</p>}
        </Notice>
      )}
      <ReportTable columns={columns.map(String)} rows={rows} />
      {costs.length > 0 && <p>Total cost: {costs.reduce((sum, cost) => sum + cost).toFixed(2)}</p>}
      <div class="actions">
        <button onClick={() => task.run(() => download(csv, 'usage.csv'))}>Download CSV</button>
      </div>
      <Failure error={task.error} />
    </>
  );
}

export function UsagePage(): VNode {
  const query = useRef<Record<string, string>>({});
  const pathOf = (values: Record<string, string>): string => {
    query.current = { from: `${new Date().toISOString().slice(0, 7)}-01T00:00:00Z`, ...values };
    return `v1/usage?${new URLSearchParams(query.current)}`;
  };
  return (
    <Page title="Usage" nested>
      <Fullest />
      <Card title="Resource-hours">
        <QueryForm<UsageReport>
          button="Show usage"
          path={pathOf}
          show={(report) => <Report report={report} query={query.current} />}
        >
          <Field label="From (default: this month)" name="from" type="datetime-local" />
          <Field label="To" name="to" type="datetime-local" />
          <Field label="By label" name="byLabel" hint="team" />
          <Field label="Prices" name="prices" hint="requests.cpu=0.03" />
        </QueryForm>
      </Card>
    </Page>
  );
}
