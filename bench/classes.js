// A class's change as it reaches 1,000 tenants, and a Secret's as it reaches 1,000 namespaces.
import pLimit from 'p-limit';
import { watch } from '../dist/platform/kube/watch.js';
import { poll } from '../dist/platform/poll.js';
import { isSettled } from '../dist/tenant/settled.js';
import { allClosed, cpuByProgram, freshName, median, quiet, timed, times } from './measure.js';
import { followTenants } from './priority.js';

const MOST = 1000;
const apiVersion = 'tenantry.io/v1alpha1';
const seconds = (ms) => Number((ms / 1000).toFixed(2));

async function until(probe, everyMs = 20) {
  if (!(await poll(probe, { forMs: 3_600_000, everyMs }))) throw new Error(`Timed out on ${probe}`);
}

/** Makes a tenant for each spec, and waits until the stack is idle. */
async function createAll(session, specs) {
  const { kube } = session.client.session;
  const stop = new AbortController();
  const tenants = await followTenants(kube, stop.signal);
  const names = await pLimit(8).map(specs, async (specOf) => {
    const name = freshName();
    await kube.create({ apiVersion, kind: 'Tenant', metadata: { name }, spec: specOf(name) });
    return name;
  });
  await until(() => names.every((name) => tenants.has(name) && isSettled(tenants.get(name))), 250);
  stop.abort();
  await allClosed(session);
  await quiet();
}

export async function rollout({ session, tenants }) {
  const { client } = session;
  const count = Math.min(tenants, MOST);
  const at = (stage) => ({
    apiVersion,
    kind: 'TenantClass',
    metadata: { name: 'standard' },
    spec: {
      template: { namespaces: [{ name: '${tenant}-a', labels: { stage } }] },
      rollout: { waves: [{ percent: 1 }, { percent: 25 }] },
    },
  });
  await client.session.kube.apply(at('first'));
  await createAll(
    session,
    times(count).map(() => () => ({ class: 'standard' })),
  );
  const began = Math.floor(Date.now() / 1000);
  const ms = await timed(async () => {
    await client.session.kube.apply(at('second'));
    await client.classes.wait('standard', { timeoutMs: 3_600_000 });
  });
  const changed = await client.session.kube.list('Namespace', { labelSelector: 'stage=second' });
  const { client: temporal, taskQueue } = await client.session.queue();
  const { events } = await temporal.workflow.getHandle(`${taskQueue}/rollout/standard`).fetchHistory();
  return {
    rollout: {
      'tenants changed': changed.length,
      seconds: seconds(ms),
      'tenants a second': seconds((count * 1e6) / ms),
      'events in its history': events.filter(({ eventTime }) => eventTime.seconds >= began).length,
    },
  };
}

/** Changes a source, and times the first and the last of its copies as a watch sees them. */
async function timeCopies(session, { tenants, each, rounds }) {
  const { kube } = session.client.session;
  const copy = { kind: 'Secret', namespace: 'default', name: freshName() };
  const metadata = { name: copy.name, namespace: copy.namespace, annotations: { 'tenantry.io/shareable': '*' } };
  const source = (value) => ({ apiVersion: 'v1', kind: 'Secret', metadata, data: { value } });
  await kube.create(source(btoa('first')));
  const specOf = (name) => ({
    namespaces: times(each).map((index) => ({ name: `${name}-${index}` })),
    resources: [{ copy }],
  });
  await createAll(
    session,
    times(tenants).map(() => specOf),
  );

  const stop = new AbortController();
  const copies = new Map();
  const keep = ({ metadata: { name, namespace }, data }) =>
    name === copy.name && copies.set(namespace, { value: data.value, at: performance.now() });
  await new Promise((onList) => {
    const labelSelector = 'tenantry.io/resource';
    void watch(kube, 'Secret', { signal: stop.signal, labelSelector, onListed: keep, onEvent: keep, onList });
  });
  const [samples, cpu] = [[], cpuByProgram()];
  for (const round of times(rounds)) {
    const [value, started] = [btoa(`round ${round}`), performance.now()];
    await kube.replace(source(value));
    await until(() => [...copies.values()].every((one) => one.value === value));
    samples.push([...copies.values()].map(({ at }) => at - started));
    await allClosed(session);
  }
  const used = Object.entries(cpuByProgram()).map(
    ([name, ms]) => `${name} ${Math.round((ms - cpu[name]) / rounds / tenants)}`,
  );
  stop.abort();
  const stored = await pLimit(8).map([...copies.keys()], (namespace) =>
    kube.create({ ...source(btoa('first')), metadata: { name: 'floor', namespace } }),
  );
  const floor = await timed(() =>
    pLimit(8).map(stored, (one) => kube.replace({ ...one, data: { value: btoa('floor') } })),
  );
  return {
    namespaces: copies.size,
    'first copy, s': seconds(median(samples.map((all) => Math.min(...all)))),
    'last copy, s': seconds(median(samples.map((all) => Math.max(...all)))),
    'floor, s': seconds(floor),
    'CPU ms a tenant': used.join(', '),
  };
}

export async function copies({ session, tenants }) {
  const count = Math.min(tenants, MOST);
  return {
    'one tenant of 4 namespaces': await timeCopies(session, { tenants: 1, each: 4, rounds: 5 }),
    'tenants of 4 namespaces': await timeCopies(session, { tenants: Math.ceil(count / 4), each: 4, rounds: 1 }),
  };
}
