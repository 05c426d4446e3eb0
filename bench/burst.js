// 100 creates at once, while other processes want all of the CPU.
import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { poll } from '../dist/platform/poll.js';
import { workflowIdOf } from '../dist/tenant/operation.js';
import { isSettled } from '../dist/tenant/settled.js';
import { freshName, median, quiet, times } from './measure.js';
import { followTenants } from './priority.js';
import { referenceTenant } from './ways.js';

const CREATES = 100;
const BUSY_LOOPS_PER_CORE = 2;
/** It ends with its parent. */
const BUSY_LOOP = 'for (const parent = process.ppid; process.ppid === parent; );';

/** What Temporal's histories of these tenants show to have been done twice. */
async function countLosses({ client, taskQueue }, names) {
  const histories = await pLimit(4).map(names, (name) =>
    client.workflow.getHandle(workflowIdOf(taskQueue, name)).fetchHistory(),
  );
  const count = (test) => histories.flatMap(({ events }) => events).filter(test).length;
  return {
    'workflow tasks': count((event) => event.workflowTaskScheduledEventAttributes),
    'of them timed out': count((event) => event.workflowTaskTimedOutEventAttributes),
    'of them failed': count((event) => event.workflowTaskFailedEventAttributes),
    'local activities tried again': count((event) => event.markerRecordedEventAttributes?.failure),
  };
}

export async function burst({ session: { client } }) {
  const stop = new AbortController();
  const tenants = await followTenants(client.session.kube, stop.signal);
  await quiet();
  const loops = times(BUSY_LOOPS_PER_CORE * availableParallelism()).map(() =>
    spawn(process.execPath, ['-e', BUSY_LOOP], { stdio: 'ignore' }),
  );
  const names = times(CREATES).map(freshName);
  const ready = new Map();
  const started = performance.now();
  const allReady = () => {
    for (const name of names)
      if (!ready.has(name) && tenants.has(name) && isSettled(tenants.get(name)))
        ready.set(name, (performance.now() - started) / 1000);
    return ready.size === names.length;
  };
  try {
    // The library signals for itself, so all of them reach Temporal at once.
    await Promise.all([
      poll(allReady, { forMs: 600_000, everyMs: 100 }),
      ...names.map((name) => client.apply(referenceTenant(name))),
    ]);
  } finally {
    for (const loop of loops) loop.kill();
    stop.abort();
  }
  const seconds = [...ready.values()].map((value) => Number(value.toFixed(1)));
  return {
    creates: names.length,
    'busy processes beside them': loops.length,
    Ready: names.filter((name) => tenants.get(name)?.status?.phase === 'Ready').length,
    'first Ready, s': seconds[0],
    'median, s': median(seconds),
    'all Ready, s': seconds.at(-1),
    ...(await countLosses(await client.session.queue(), names)),
  };
}
