import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { ensureCached } from '../../src/dev/cache.js';
import { ROOT, run } from '../support/stack.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const { rules } = parse(read('deploy/chart/files/alerts.yaml')).groups[0];
const queries = JSON.parse(read('deploy/chart/files/dashboard.json')).panels.flatMap(({ targets }) =>
  targets.map(({ expr }) => expr),
);

/** From Debian's package, which is only unpacked: installing it would start a server. */
async function ensurePromtool() {
  const bin = await ensureCached(['debian-prometheus'], async (prefix) => {
    mkdirSync(prefix);
    const script =
      'apt-get download prometheus && dpkg-deb --extract prometheus_*.deb all && mkdir bin && mv all/usr/bin/promtool bin && rm -r all *.deb';
    const { code, stderr } = await run('sh', ['-c', script], { cwd: prefix });
    expect(code, stderr).toBe(0);
  });
  return join(bin, 'promtool');
}

/** For each alert: a series, its value when all is well, and its value when the alert should fire. */
const CASES = {
  TenantryNoWorker: ['tenantry_worker_stalled', '0+0x120', '0'],
  TenantryWorkerStalled: ['tenantry_worker_stalled{instance="a"}', '0+0x120', '1+0x120'],
  TenantryTemporalUnreachable: ['tenantry_temporal_up{instance="a"}', '1+0x120', '0+0x120'],
  TenantryWatchesDown: ['tenantry_watches_up{instance="a"}', '1+0x120', '0+0x120'],
  TenantryBacklog: ['tenantry_task_queue_backlog_age_seconds{type="workflow"}', '20+0x120', '0+60x120'],
  TenantryTenantStuck: ['tenantry_tenant_unready_seconds{tenant="acme"}', '600+0x120', '0+60x120'],
  TenantryRenewalOverdue: ['tenantry_credentials_overdue', '0+0x110 1+0x10', '1+0x120'],
  TenantryClusterUnready: ['tenantry_cluster_ready{cluster="east"}', '1+0x120', '0+0x120'],
  TenantryAuditBehind: ['tenantry_audit_exported_timestamp_seconds{store="trail"}', '0+60x120', '0+0x120'],
  TenantryUsageNotRecorded: ['tenantry_usage_sampled_timestamp_seconds', '0+60x120', '0+0x120'],
  TenantryQuotaNearlyUsed: ['tenantry_quota_used{tenant="acme",cluster="local",resource="pods"}', '8+0x120', '9+0x120'],
};
const QUOTA = { series: 'tenantry_quota_hard{tenant="acme",cluster="local",resource="pods"}', values: '10+0x120' };

test("promtool finds that each alert fires when it should and not otherwise, and takes the dashboard's queries", async () => {
  const promtool = await ensurePromtool();
  const tests = rules.flatMap(({ alert }) => {
    const [series, ...values] = CASES[alert];
    const expr = `count(ALERTS{alertname="${alert}",alertstate="firing"}) or vector(0)`;
    return values.map((one, firing) => ({
      interval: '1m',
      input_series: [{ series, values: one }, QUOTA],
      promql_expr_test: [{ expr, eval_time: '2h', exp_samples: [{ labels: '{}', value: firing }] }],
    }));
  });
  const withFile = (command, contents) =>
    run('bash', ['-c', `${promtool} ${command} <(cat)`], { input: JSON.stringify(contents) });
  expect(
    await withFile('test rules', { rule_files: [join(ROOT, 'deploy/chart/files/alerts.yaml')], tests }),
  ).toMatchObject({ code: 0, stdout: expect.stringContaining('SUCCESS') });
  const recorded = queries.map((expr, index) => ({ record: `panel${index}`, expr }));
  expect(await withFile('check rules', { groups: [{ name: 'panels', rules: recorded }] })).toMatchObject({ code: 0 });
});

test('each alert has its runbook entry, and each metric is one that the source has', () => {
  for (const { alert } of rules) expect(read('docs/reference/alerts.md')).toContain(`## ${alert}\n`);
  const source = readdirSync(join(ROOT, 'src'), { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => read(`src/${path}`))
    .join();
  for (const metric of [...rules.map(({ expr }) => expr), ...queries].join().match(/tenantry_\w+/g))
    expect(source).toContain(`'${metric.replace(/_(bucket|count)$/, '')}'`);
});
