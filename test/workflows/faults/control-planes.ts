import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startStore } from '../../../src/dev/store.js';
import { startCutter } from '../../features/control-plane/storage/cutter.js';
import { eventually } from '../../support/eventually.js';
import { dedicated, etcdHolds, hostedBy, recordOf } from '../../support/planes.js';
import { manifest } from '../../support/stack.js';
import { SEED, some, together } from './rig.js';
import { MODES } from './writes.js';

// No node runs here, so a control plane goes as far as its pods. test/stores cuts each call to a store.
export function controlPlanes(rig) {
  test('each write of hosting a control plane and of deleting it fails, or loses its reply, while the store comes and goes', async ({
    onTestFinished,
  }) => {
    const store = await startStore({ dir: join(rig.dir, 'store'), binDir: rig.servers.binDir, disposable: true });
    const cutter = await startCutter(store.spec.endpoints[0]);
    onTestFinished(() => (cutter.close(), store.server.stop()));
    await rig.client.dataStores.wait(
      await rig.client.dataStores.add('main', { ...store, spec: { driver: 'etcd', endpoints: [cutter.endpoint] } }),
    );

    /** Gives the keys of each phase's writes. */
    async function story(fault = () => false) {
      const name = rig.freshName();
      const spec = dedicated({ route: { hostname: `${name}.example.com` }, konnectivity: {} });
      const written = () =>
        rig
          .writesOf(name)
          .splice(0)
          .filter(({ status }) => status < 300);
      rig.faults.set(name, (write) => fault('create', write));
      await rig.request(name, spec);
      await rig.reaches(name, 'Provisioning', /waiting for the pods/);
      const create = written();
      const posts = create.map(({ what }) => what).filter((what) => /^POST (?!.*events)/.test(what));
      expect(posts).toEqual([...new Set(posts)]);
      expect((await rig.client.plan(manifest(name, spec))).steps.flatMap(({ changes }) => changes)).toEqual([]);
      expect((await rig.kube.get('Deployment', 'control-plane', `tenantry-cp-${name}`)).metadata.generation).toBe(1);
      const { storageName } = await recordOf(rig, name);
      expect((await etcdHolds(store)).users.filter((user) => user.startsWith(`t${name}`))).toEqual([storageName]);

      rig.faults.set(name, (write) => fault('delete', write));
      await rig.request(name);
      await rig.gone('Tenant', name);
      expect([await hostedBy(rig, name), await rig.objectsOf(name)]).toEqual([[], {}]);
      // Without what tenants share, which only the first creates. Numbered anew, since a write that lost a race
      // in this run need not in the next.
      const keys = (writes) =>
        writes
          .map(({ what }) => what)
          .filter((what) => !/events|tenants|datastores|host-reservations/.test(what))
          .sort()
          .map((what, index, all) => `${what} #${index - all.indexOf(what) + 1}`);
      return { create: keys(create), delete: keys(written()) };
    }

    const clean = await story();
    const turns = some(
      clean.create.map((_, turn) => [Object.keys(MODES)[(turn + SEED) % 2], turn]),
      4,
    );
    const target = (phase, turn) => clean[phase][turn % clean[phase].length];
    const injected = [];
    await together(turns, ([mode, turn]) =>
      story(async (phase, write) => {
        if (write.key !== target(phase, turn)) return false;
        injected.push(`${phase} ${write.key}`);
        await MODES[mode](write);
        return true;
      }),
    );
    const planned = Object.keys(clean).flatMap((phase) => turns.map(([, turn]) => `${phase} ${target(phase, turn)}`));
    expect(injected.sort()).toEqual(planned.sort());

    cutter.at = cutter.sent + 1;
    const stalled = story();
    await eventually(async () => JSON.stringify(await rig.client.list())).toMatch(
      /(retrying setUpStorage|isn't ready): DataStore\/main/,
    );
    cutter.at = 0;
    await stalled;
    expect(await etcdHolds(store)).toEqual({ users: [], roles: [], data: [] });
    console.log(`${injected.length} faults in writes for control planes`);
  });
}
