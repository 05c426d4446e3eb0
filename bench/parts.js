// Each export is one table of the benchmark.
import { poll } from '../dist/platform/poll.js';
import { allClosed, cpuByProgram, freshName, median, percentile, quiet, rate, timed, times } from './measure.js';
import { applyWithKubectl, namespacesOf, referenceTenant } from './ways.js';

const ratio = (a, b) => Number((a / b).toFixed(2));
const spread = (samples) => ({
  'median ms': Math.round(median(samples)),
  'p99 ms': Math.round(percentile(samples, 0.99)),
});
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** Each way takes its turn in every round, on a quiet stack. */
async function takeTurns(ways, rounds, measure) {
  const samples = mapValues(ways, () => []);
  for (const round of times(rounds)) {
    for (const [name, way] of Object.entries(ways)) {
      await quiet();
      samples[name].push(await measure(way, name, round));
    }
  }
  return samples;
}

const create = (way) => timed(() => way(freshName()));

async function until(probe) {
  if (!(await poll(probe, { forMs: 60_000, maxPauseMs: 25 }))) throw new Error(`Timed out on ${probe}`);
}

export async function latency(bench) {
  const samples = await takeTurns(bench.ways, bench.rounds, create);
  return mapValues(samples, (own) => ({
    ...spread(own),
    'of the floor': ratio(median(own), median(samples.floor)),
    'of kubectl': ratio(median(own), median(samples.kubectl)),
  }));
}

export async function throughput({ ways, session }) {
  const [batch, rounds] = [24, 3];
  const cpu = mapValues(ways, () => ({}));
  const samples = await takeTurns(ways, rounds, async (way, name) => {
    const before = cpuByProgram();
    const perSecond = await rate(way, batch);
    const { client } = cpuByProgram();
    await allClosed(session);
    await quiet();
    for (const [program, used] of Object.entries({ ...cpuByProgram(), client }))
      cpu[name][program] = (cpu[name][program] ?? 0) + (used - before[program]) / batch / rounds;
    return perSecond;
  });
  console.log("CPU milliseconds for each tenant, without kubectl's and Helm's own processes");
  console.table(mapValues(cpu, (programs) => mapValues(programs, Math.round)));
  return mapValues(samples, (own) => ({
    'tenants a second': Number(median(own).toFixed(1)),
    'of the floor': ratio(median(own), median(samples.floor)),
  }));
}

export async function deletion({ ways, session: { client } }) {
  const { kube } = client.session;
  const directly = (name) =>
    Promise.all(
      namespacesOf(name).map(async (namespace) => {
        await kube.delete({ kind: 'Namespace', metadata: { name: namespace } });
        await until(async () => !(await kube.get('Namespace', namespace)));
      }),
    );
  const deleters = { floor: directly, tenantry: async (name) => client.wait(await client.delete(name)) };
  const samples = await takeTurns(deleters, 3, async (remove, way) => {
    const name = freshName();
    await ways[way](name);
    await quiet();
    return timed(() => remove(name));
  });
  return mapValues(samples, (own) => ({ ...spread(own), 'of the floor': ratio(median(own), median(samples.floor)) }));
}

export async function repair({ ways, session: { client } }) {
  const { kube } = client.session;
  const asWorker = kube.with({ fieldManager: 'tenantry-worker' });
  const gone = ({ kind, metadata }) => until(async () => !(await kube.get(kind, metadata.name, metadata.namespace)));
  const harms = {
    async 'a deleted policy is back'(live) {
      await kube.delete(await kube.get('NetworkPolicy', 'tenantry-isolation', live.metadata.namespace));
      await until(() => kube.get('NetworkPolicy', 'tenantry-isolation', live.metadata.namespace));
    },
    async 'an added subject is gone'(live) {
      await kube.replace({ ...live, subjects: [...live.subjects, { kind: 'Group', name: 'intruders' }] });
      await until(
        async () => (await kube.get(live.kind, live.metadata.name, live.metadata.namespace)).subjects.length === 1,
      );
    },
    async "a late create's binding is gone"({ metadata: { labels, annotations }, ...live }) {
      await gone(
        await asWorker.create({
          ...live,
          metadata: { name: 'tenantry:admin', namespace: 'default', labels, annotations },
        }),
      );
    },
  };
  const samples = await takeTurns(harms, 5, async (harm) => {
    const name = freshName();
    await ways.tenantry(name);
    await quiet();
    const binding = await kube.get('RoleBinding', 'tenantry:admin', `${name}-a`);
    return timed(() => harm(binding));
  });
  return mapValues(samples, spread);
}

export async function webhook({ ways, rounds, session: { client } }) {
  const { kube } = client.session;
  const pod = (namespace, cpu) => {
    const spec = { containers: [{ name: 'main', image: 'app', resources: { requests: { cpu } } }] };
    return () =>
      kube.request('POST', `/api/v1/namespaces/${namespace}/pods`, { body: { metadata: { generateName: 'p' }, spec } });
  };
  const made = async (way) => {
    const name = freshName();
    await ways[way](name);
    await until(() => kube.get('ServiceAccount', 'default', `${name}-a`));
    return `${name}-a`;
  };
  const direct = {
    'a pod under a plain quota': pod(await made('floor'), '10m'),
    "a pod within its tenant's share": pod(await made('tenantry'), '10m'),
  };
  const samples = await takeTurns(direct, Math.min(rounds, 20), (create) => timed(create));
  const borrowing = await takeTurns({ 'a pod that has to borrow': 'tenantry' }, 5, async (way) => {
    const create = pod(await made(way), '15');
    await quiet();
    return timed(create);
  });
  return mapValues({ ...samples, ...borrowing }, spread);
}

export async function clusters({ session, rounds }) {
  const { client, stack, members } = session;
  await session.addMembers();
  const placed = async (name, clusters) => {
    const { spec, ...tenant } = referenceTenant(name);
    await client.wait(await client.apply({ ...tenant, spec: { ...spec, placement: { clusters } } }));
  };
  const names = ['local', 'member-1', 'member-2'];
  const applies = (name) =>
    [stack, ...members].map(
      ({ kubeconfig }) =>
        () =>
          applyWithKubectl(session, name, kubeconfig),
    );
  const inTurn = async (works) => {
    for (const work of works) await work();
  };
  const ways = {
    'one tenant on three clusters': (name) => placed(name, names),
    'three tenants, one on each, in turn': (name) =>
      inTurn(names.map((cluster, index) => () => placed(`${name}x${index}`, [cluster]))),
    'kubectl apply on each, in turn': (name) => inTurn(applies(name)),
    'kubectl apply on all at once': (name) => Promise.all(applies(name).map((work) => work())),
  };
  await takeTurns(ways, 2, create);
  return mapValues(await takeTurns(ways, rounds, create), spread);
}

export { actions } from './actions.js';
export { burst } from './burst.js';
export { copies, rollout } from './classes.js';
export { cli } from './cli.js';
export { consoleList as console } from './console.js';
export { controlPlane } from './control-plane.js';
export { data } from './data.js';
export { gateway } from './gateway.js';
export { grants } from './grants.js';
export { limits } from './limits.js';
export { priority } from './priority.js';
export { replicas } from './replicas.js';
export { revocation } from './revocation.js';
export { scale } from './scale.js';
export { workerCpu } from './worker-cpu.js';
