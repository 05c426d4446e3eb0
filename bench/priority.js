// How long removing one user takes when idle, and while many other tenants are being updated.
import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';
import { watch } from '../dist/platform/kube/watch.js';
import { poll } from '../dist/platform/poll.js';
import { isSettled } from '../dist/tenant/settled.js';
import { freshName, median, quiet, times } from './measure.js';
import { referenceTenant } from './ways.js';

const ROUNDS = 5;
const OTHERS = 1000;
const TENANTS = '/apis/tenantry.io/v1alpha1/tenants';
const tenth = (value) => Number(value.toFixed(1));
const merge = (kube, path, body) => kube.request('PATCH', path, { body, contentType: 'application/merge-patch+json' });

/** Keeps every Tenant, by name, until the signal. */
export async function followTenants(kube, signal) {
  const tenants = new Map();
  const keep = ({ metadata: { managedFields, ...metadata }, ...rest }) =>
    tenants.set(metadata.name, { ...rest, metadata });
  await new Promise((resolve) => {
    const onEvent = (tenant, deleted) => (deleted ? tenants.delete(tenant.metadata.name) : keep(tenant));
    void watch(kube, 'Tenant', { signal, onListed: keep, onList: resolve, onEvent });
  });
  return tenants;
}

async function until(probe, everyMs) {
  if (!(await poll(probe, { forMs: 3_600_000, everyMs }))) throw new Error(`Timed out on ${probe}`);
}

/** A reference tenant with users to remove, and the two ways of removing the next one. */
async function withUsers(client, tenants, count) {
  const { kube } = client.session;
  const { spec, ...object } = referenceTenant(freshName());
  const { name } = object.metadata;
  const users = times(count + 1).map((index) => ({ kind: 'User', name: `${name}-user-${index}` }));
  const access = () => [...spec.access, { role: 'edit', subjects: users }];
  const apply = async () => (await client.apply({ ...object, spec: { ...spec, access: access() } })).tenant;
  await apply();
  await until(() => tenants.has(name) && isSettled(tenants.get(name)), 50);
  const timing = (write) => async () => {
    const user = users.pop().name;
    const resourceAttributes = { verb: 'get', resource: 'pods', namespace: spec.namespaces.at(-1).name };
    const review = { body: { spec: { user, resourceAttributes } } };
    const isRefused = async () =>
      !(await kube.request('POST', '/apis/authorization.k8s.io/v1/subjectaccessreviews', review)).status.allowed;
    if (await isRefused()) throw new Error(`${user} has no access to lose`);
    const started = performance.now();
    const { generation } = (await write()).metadata;
    const isReady = () => tenants.get(name).status.observedGeneration >= generation && isSettled(tenants.get(name));
    const elapsed = () => performance.now() - started;
    const [refused, ready] = await Promise.all([until(isRefused, 10).then(elapsed), until(isReady, 5).then(elapsed)]);
    return { refused, ready };
  };
  return {
    library: timing(apply),
    'Kubernetes API': timing(() => merge(kube, `${TENANTS}/${name}`, { spec: { access: access() } })),
  };
}

/** Each sample has a tenant of its own, so that none finds the run of the one before still open. */
async function measure(subjects, stillLoaded = () => true) {
  const samples = {};
  for (const [index, ways] of subjects.entries()) {
    const [way, remove] = Object.entries(ways)[index % 2];
    // Other work makes up for the time that it gave way.
    await delay(700);
    const sample = await remove();
    if (stillLoaded()) (samples[way] ??= []).push(sample);
  }
  return samples;
}

export async function priority({ session: { client }, tenants: most, isLast }) {
  const count = Math.min(most, OTHERS);
  const { kube } = client.session;
  const stop = new AbortController();
  const tenants = await followTenants(kube, stop.signal);
  const allSettled = () => until(() => [...tenants.values()].every(isSettled), 250);
  const missing = times(Math.max(0, count - tenants.size)).map(freshName);
  await pLimit(8).map(missing, (name) =>
    kube.create({ apiVersion: 'tenantry.io/v1alpha1', kind: 'Tenant', metadata: { name } }),
  );
  await until(() => missing.every((name) => tenants.has(name)), 250);
  await allSettled();
  const others = [...tenants.keys()].slice(-count);
  const subjects = [];
  while (subjects.length < 2 * ROUNDS) subjects.push(await withUsers(client, tenants, 4));
  await measure(subjects.slice(-2));
  await quiet(3500);

  const idle = await measure(subjects);
  const rows = {};
  const report = (load, samples, waiting) => {
    for (const [way, idly] of Object.entries(idle)) {
      const own = samples[way] ?? [];
      const ms = (some, field) => median(some.map((sample) => sample[field]));
      rows[`${way}, ${load}`] = {
        samples: own.length,
        'refused, ms': Math.round(ms(own, 'refused')),
        'of idle': tenth(ms(own, 'refused') / ms(idly, 'refused')),
        'Ready, ms': Math.round(ms(own, 'ready')),
        'Ready, of idle': tenth(ms(own, 'ready') / ms(idly, 'ready')),
        'slowest Ready, ms': Math.round(Math.max(...own.map(({ ready }) => ready))),
        'others waiting, first to last': waiting,
      };
    }
  };
  const under = async (load, isWaiting) => {
    const waiting = () => others.filter((name) => isWaiting(tenants.get(name))).length;
    const first = waiting();
    const samples = await measure(subjects, () => waiting() > 0);
    report(load, samples, `${first} to ${waiting()}`);
    return () => until(() => waiting() === 0, 250);
  };
  report('idle', idle, '');

  const round = freshName();
  const generations = new Map();
  await pLimit(32).map(others, async (name) => {
    const namespaces = (tenants.get(name).spec?.namespaces ?? [{ name: `${name}-default` }]).map((namespace) => ({
      ...namespace,
      labels: { ...namespace.labels, 'example.com/edit': round },
    }));
    generations.set(name, (await merge(kube, `${TENANTS}/${name}`, { spec: { namespaces } })).metadata.generation);
  });
  const isEdited = ({ metadata, status }) => status.observedGeneration >= generations.get(metadata.name);
  await (
    await under('during edits', (tenant) => !isEdited(tenant))
  )();

  const { metadata } = await merge(kube, '/apis/tenantry.io/v1alpha1/clusters/local', {
    spec: { namespaceLabels: { 'example.com/cluster': round } },
  });
  await delay(500);
  const version = `${metadata.uid}/${metadata.generation}`;
  const end = await under("during a Cluster's change", ({ status }) => status.clusters[0].observedVersion !== version);
  if (!isLast) {
    await end();
    await until(() => [...tenants.values()].every(({ status }) => status.clusters[0].observedVersion === version), 250);
  }
  stop.abort();
  return rows;
}
