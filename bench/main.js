// Prints the figures of docs/performance.md. Options: --rounds 40 --tenants 10000 --baseline FOLDER --only PART,PART
// The parts of one --only share a stack. With none, each line of RUNS gets a stack of its own.
// Only when asked for: "clusters", "actions", "replicas" (needs Go), "npm run bench:pods" and "npm run bench:data".
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { startSession } from '../dist/dev/session.js';
import { freshName, times } from './measure.js';
import * as parts from './parts.js';
import { createWays } from './ways.js';

const RUNS = [
  'latency,throughput,workerCpu,deletion,repair,revocation,grants,webhook',
  'priority',
  'burst',
  'limits',
  'rollout',
  'copies',
  'gateway',
  'scale,cli,console',
];

const text = (standard) => ({ type: 'string', default: standard });
const { values } = parseArgs({
  options: {
    rounds: text('40'),
    // A built checkout of another commit, for `workerCpu`.
    baseline: { type: 'string' },
    tenants: text('10000'),
    only: { type: 'string' },
  },
});

async function run(only) {
  const dir = mkdtempSync(join(tmpdir(), 'tenantry-bench-'));
  const session = await startSession({ dir, clusters: { clusters: 3, replicas: 2 }[only] ?? 1 });
  const stop = new AbortController();
  try {
    // The sweep is measured by itself, not left to land in another measure.
    const startWorker = (env) => session.startWorker(['--sweep-every', '365d'], env);
    const bench = {
      session,
      startWorker,
      worker: await startWorker(),
      ways: ['controlPlane', 'data', 'replicas', 'actions', 'gateway'].includes(only)
        ? {}
        : await createWays(session, stop.signal),
      baseline: values.baseline,
      rounds: Number(values.rounds),
      tenants: Number(values.tenants),
    };
    // `scale` warms the workers that it starts, and begins with as few tenants as it can.
    for (const [name, way] of Object.entries(only.startsWith('scale') ? {} : bench.ways))
      for (const turn of times(name === 'tenantry' ? 20 : 2)) await way(`${freshName()}-warm${turn}`);
    for (const part of only.split(',')) {
      console.log(`\n${part}`);
      bench.isLast = part === only.split(',').at(-1);
      console.table(await parts[part](bench));
    }
  } finally {
    stop.abort();
    await session.stop();
    rmSync(dir, { recursive: true, force: true });
  }
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
for (const only of values.only ? [values.only] : RUNS) await run(only);
