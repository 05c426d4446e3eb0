import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../../support/eventually.js';
import { callerOf } from '../../support/http.js';
import { pod, send, volumeClaim } from '../../support/objects.js';
import { namespaces, ROOT } from '../../support/stack.js';

const INTERVAL_S = 2;

export function testUsage(stack, { startWorker, stopWorker }) {
  const sampledAt = async () => Number((await stack.kube.get('ConfigMap', 'usage', 'tenantry-system')).data.sampledAt);
  const now = () => Date.now() / 1000;
  const sampledAfter = (second) => eventually(sampledAt).toBeGreaterThan(second);

  test("usage is a known load's to within one interval, shows an outage as a gap, and outlives the tenant", async () => {
    const from = new Date();
    await stack.apply(
      'billed',
      { namespaces: namespaces('billed-a', 'billed-b'), quota: { hard: { 'requests.cpu': '4' } } },
      { labels: { team: 'red' } },
    );
    await stack.readyForPods('billed-a');
    await send(stack.kube, volumeClaim('billed-b', 'disk', '10Gi'));
    await send(
      stack.kube,
      pod('billed-a', 'load', { requests: { cpu: '1500m', memory: '2Gi' }, limits: { cpu: '2' } }),
    );
    const started = now();
    await sampledAfter(started + 10);

    await eventually(async () => (await fetch(`${stack.worker.url}/metrics`)).text()).toMatch(
      /quota_hard\{tenant="billed",cluster="local",resource="requests.cpu"\} 4\n[^]*quota_used\{tenant="billed",cluster="local",resource="requests.cpu"\} 1.5\n/,
    );
    const call = callerOf(await stack.session.startApi(), await stack.token('counter', 'tenantry:viewer'));
    await eventually(async () => (await call('GET', 'usage/fullest')).body.items?.[0]).toMatchObject({
      tenant: 'billed',
      percent: 37,
    });
    await eventually(
      async () => (await stack.client.usage({ from: new Date(Date.now() - 5000), to: new Date() })).gaps,
    ).toEqual([]);
    const series = (await call('GET', `tenants/billed/usage/series?from=${from.toISOString()}`)).body.items;
    expect(series.find(({ resource }) => resource === 'requests.cpu').points).toContainEqual(
      expect.objectContaining({ used: 1.5, quota: 4 }),
    );

    await stack.kubectl(['-n', 'billed-a', 'delete', 'pod', 'load']);
    const ended = now();
    await sampledAfter(ended + INTERVAL_S);
    await stopWorker();
    const stopped = await sampledAt();
    await eventually(now).toBeGreaterThan(stopped + 3 * INTERVAL_S);
    await startWorker();
    await stack.remove('billed');

    const usage = async (...args) => (await stack.cli(['usage', '--from', from.toISOString(), ...args])).stdout;
    const { items, gaps } = JSON.parse(await usage('billed', '--price', 'cpu=100', '-o', 'json'));
    expect(items.map(({ namespace, resource, unit }) => [namespace, resource, unit].join(' '))).toEqual([
      'billed-a pods hours',
      'billed-a requests.cpu core-hours',
      'billed-a requests.memory GiB-hours',
      'billed-b requests.storage GiB-hours',
    ]);
    const [pods, cpu, memory] = items;
    // A busy machine may stretch an interval to twice its length, and past that it leaves a gap.
    const missed = gaps.reduce(
      (sum, gap) =>
        sum + Math.max(0, Math.min(Date.parse(gap.to) / 1000, ended) - Math.max(Date.parse(gap.from) / 1000, started)),
      0,
    );
    expect(Math.abs(pods.amount * 3600 - (ended - started - missed))).toBeLessThanOrEqual(2 * INTERVAL_S + 1);
    expect([cpu.amount / pods.amount, memory.amount / pods.amount, cpu.cost / cpu.amount]).toEqual([
      expect.closeTo(1.5),
      expect.closeTo(2),
      expect.closeTo(100, 1),
    ]);
    expect(
      gaps.some((gap) => Date.parse(gap.from) / 1000 <= stopped && Date.parse(gap.to) / 1000 > stopped + INTERVAL_S),
    ).toBe(true);
    expect(await usage('--by-label', 'team', '-o', 'csv')).toMatch(
      /^team,RESOURCE,AMOUNT,UNIT,FROM,TO\n[^]*^red,requests.cpu,[^]*^,gap,,,2/m,
    );
  });

  test('a day of format 1 reads back', async () => {
    // A worker would add to that day, or delete it as too old.
    await stopWorker();
    onTestFinished(startWorker);
    const stored = JSON.parse(readFileSync(join(ROOT, 'test/archives/usage-1.json'), 'utf8'));
    await stack.kubectl(['delete', 'configmap', stored.metadata.name, '-n', 'tenantry-system', '--ignore-not-found']);
    await stack.kube.create(stored);
    const day = ['--from', '2027-01-01T00:00:00Z', '--to', '2027-01-02T00:00:00Z'];
    const { items } = JSON.parse((await stack.cli(['usage', ...day, '--by-label', 'team', '-o', 'json'])).stdout);
    expect(items.map(({ label, resource, amount }) => [label, resource, Math.round(amount * 3600)])).toEqual([
      ['red', 'pods', 24],
      ['red', 'requests.cpu', 36],
      ['red', 'requests.memory', 48],
    ]);
  });
}
