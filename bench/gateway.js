// The gateway against the API server itself, for a member of 20 namespaces with 10 pods each.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { Tenantry } from '../dist/index.js';
import { throughGateway } from '../dist/features/gateway/client.js';
import { readBytes } from '../dist/platform/kube/body.js';
import { poll } from '../dist/platform/poll.js';
import { median, memoryMiB, quiet, timed, times } from './measure.js';
import { runProgram } from './ways.js';

const NAMES = times(20).map((index) => `wide-${index}`);
const WATCHES = 1000;

const tenantWith = (names) => ({
  apiVersion: 'tenantry.io/v1alpha1',
  kind: 'Tenant',
  metadata: { name: 'wide' },
  spec: { namespaces: names.map((name) => ({ name })) },
});

function userOf(session, name, text) {
  const kubeconfig = join(session.stack.dir, `${name}.kubeconfig`);
  if (text) writeFileSync(kubeconfig, text);
  const file = text ? kubeconfig : session.stack.kubeconfig;
  const { transport } = new Tenantry({ kubeconfig: file }).session.kube;
  const open = async (path) => {
    const response = await transport.send({ method: 'GET', path, headers: {}, signal: new AbortController().signal });
    if (response.statusCode !== 200) throw new Error(`${name} got ${response.statusCode} for ${path}`);
    return response;
  };
  const flags = ['--kubeconfig', file, '--cache-dir', join(session.stack.dir, 'cache')];
  return {
    open,
    get: async (path) => readBytes(await open(path)),
    kubectl: (...args) => runProgram(session, join(session.stack.binDir, 'kubectl'), [...flags, ...args]),
  };
}

async function compare(rounds, target, direct, through) {
  const samples = [[], []];
  await quiet();
  // The first half warms up.
  for (const round of times(rounds * 2))
    for (const [index, work] of [direct, through].entries()) {
      const ms = await timed(work);
      if (round >= rounds) samples[index].push(ms);
    }
  const [a, b] = samples.map(median);
  return { direct: Number(a.toFixed(2)), gateway: Number(b.toFixed(2)), ratio: Number((b / a).toFixed(2)), target };
}

/** Milliseconds from the last write of a binding until a watch shows it, which is timed from outside by a direct watch. */
async function follows(admin, member, change, event) {
  const watch = (await member.open('/api/v1/pods?watch=1&resourceVersion=0')).resume();
  const { metadata } = JSON.parse(await admin.get('/api/v1/namespaces?limit=1'));
  const bindings = await admin.open(
    `/apis/rbac.authorization.k8s.io/v1/namespaces/wide-0/rolebindings?watch=1&resourceVersion=${metadata.resourceVersion}`,
  );
  const [from, to] = await Promise.all([
    once(bindings, 'data').then(() => performance.now()),
    event(watch).then(() => performance.now()),
    change(),
  ]);
  for (const stream of [watch, bindings]) stream.destroy();
  return to - from;
}

export async function gateway({ session }) {
  const { client } = session;
  const { kube } = client.session;
  const server = await session.startGateway();
  const apply = async (names) => client.wait(await client.apply(tenantWith(names)));
  await apply(NAMES);
  await pLimit(8).map(NAMES, async (namespace) => {
    await poll(() => kube.get('ServiceAccount', 'default', namespace), {});
    for (const index of times(10)) {
      const body = { metadata: { name: `pod-${index}` }, spec: { containers: [{ name: 'main', image: 'app' }] } };
      await kube.request('POST', `/api/v1/namespaces/${namespace}/pods`, { body });
    }
  });
  const text = await client.kubeconfig('wide');
  const [admin, direct] = [userOf(session, 'admin'), userOf(session, 'direct', text)];
  const member = userOf(session, 'member', throughGateway(text, 'wide', server));

  const pod = '/api/v1/namespaces/wide-1/pods/pod-0';
  const rows = {
    'GET of a pod, ms': await compare(
      2000,
      1.5,
      () => direct.get(pod),
      () => member.get(pod),
    ),
    'kubectl get pod, ms': await compare(
      15,
      1.5,
      ...[direct, member].map((user) => () => user.kubectl('-n', 'wide-1', 'get', 'pod', 'pod-0')),
    ),
    'list of 200 pods, ms': await compare(200, 2, ...[admin, member].map((user) => () => user.get('/api/v1/pods'))),
    'the same, against the 20 lists sent directly, ms': await compare(
      200,
      undefined,
      () => Promise.all(NAMES.map((name) => direct.get(`/api/v1/namespaces/${name}/pods`))),
      () => member.get('/api/v1/pods'),
    ),
    'kubectl get pods -A, ms': await compare(
      15,
      2,
      ...[admin, member].map((user) => () => user.kubectl('get', 'pods', '-A')),
    ),
  };

  const [lost, gained] = [[], []];
  const shows = (watch) =>
    new Promise((resolve) => watch.on('data', (chunk) => chunk.includes('"namespace":"wide-0"') && resolve()));
  const readopted = tenantWith(NAMES);
  readopted.spec.namespaces[0].adopt = true;
  for (let round = 0; round < 5; round += 1) {
    lost.push(
      await follows(
        admin,
        member,
        () => apply(NAMES.slice(1)),
        (watch) => once(watch, 'end'),
      ),
    );
    gained.push(await follows(admin, member, async () => client.wait(await client.apply(readopted)), shows));
  }
  rows['a watch ends at a loss, worst ms'] = { gateway: Math.round(Math.max(...lost)), target: 2000 };
  rows['a watch shows a gain, worst ms'] = { gateway: Math.round(Math.max(...gained)), target: 2000 };

  await apply(NAMES.slice(0, 4));
  for (const [title, path] of [
    ['one namespace', '/api/v1/namespaces/wide-1/pods'],
    ['all 4 namespaces', '/api/v1/pods'],
  ]) {
    const fresh = await session.startGateway(['--listen', '127.0.0.1:0']);
    const user = userOf(session, 'watcher', throughGateway(text, 'wide', fresh));
    const open = await pLimit(16).map(times(WATCHES), async () =>
      (await user.open(`${path}?watch=1&resourceVersion=0`)).resume(),
    );
    await quiet();
    if (open.some(({ readableEnded }) => readableEnded)) throw new Error('A watch has ended.');
    rows[`${WATCHES} watches of ${title}, peak MiB`] = { gateway: memoryMiB(fresh.pid, 'VmHWM'), target: 300 };
    for (const response of open) response.destroy();
    await fresh.stop();
  }
  return rows;
}
