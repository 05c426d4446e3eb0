import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { eventually } from '../../support/eventually.js';
import { startReceiver } from '../../support/receiver.js';
import { manifest } from '../../support/stack.js';
import { wipeTemporal } from './crashes.js';
import { some, together } from './rig.js';
import { MODES } from './writes.js';

const HOOKS = ['first', 'second'];
const TIMEOUT_MS = 2000;

/** Each cuts one call, before or after its effect. */
const CUTS = {
  'dropped before': ({ response }) => response.destroy(),
  'dropped after': ({ act, response }) => (act(), response.destroy()),
  'fails before': ({ reply }) => reply(500),
  'fails after': ({ act, reply }) => (act(), reply(500)),
  'hangs before': () => {},
  'hangs after': ({ act }) => act(),
};

export function hookCalls(rig) {
  describe('hooks', () => {
    let receiver;
    /** By tenant: may take a call. */
    const cuts = new Map();
    const living = new Set();
    beforeAll(async () => {
      receiver = await startReceiver(rig);
      const selector = { matchLabels: { hooked: 'yes' } };
      const http = { timeout: `${TIMEOUT_MS / 1000}s` };
      for (const name of HOOKS)
        receiver.answers.set(name, async (call) => {
          if (await cuts.get(call.tenant)?.(call)) return;
          call.act();
          call.reply(200, { outputs: { of: call.tenant }, secretOutputs: { key: name } });
        });
      await rig.put(
        receiver.hook('first', { selector }, http),
        receiver.hook('second', { selector, after: ['first'] }, http),
      );
    });
    afterAll(() => receiver.close());

    const create = (name) => rig.kube.create(manifest(name, {}, { labels: { hooked: 'yes' } }));
    const remove = (name) => rig.request(name).then(() => rig.settles(name, 'gone'));
    const holdsOnlyTheLiving = () =>
      expect([...receiver.resources].sort()).toEqual(
        [...living].flatMap((name) => HOOKS.map((hook) => `${hook}/${name}`)).sort(),
      );
    /** Resolves once `cut` has taken the first such call. */
    const cutOnce = (name, hook, type, cut) =>
      new Promise((resolve) =>
        cuts.set(name, async (call) => {
          if (call.hook !== hook || call.type !== type) return false;
          cuts.delete(name);
          resolve(await cut(call));
          return true;
        }),
      );

    test('every call is cut before and after its effect, and the receiver ends with the living tenants', async () => {
      const cases = Object.values(CUTS).flatMap((cut) => HOOKS.map((hook) => [cut, hook]));
      await together([...cases.entries()], async ([index, [cut, hook]]) => {
        const name = rig.freshName();
        await Promise.all([cutOnce(name, hook, 'tenant.apply', cut), create(name)]);
        await rig.settles(name);
        expect(new Set(receiver.callsOf(name, hook).map(({ id }) => id)).size).toBe(1);
        expect((await rig.kube.get('ConfigMap', `tenantry-hook-${hook}`, `${name}-default`)).data).toEqual({
          of: name,
        });
        await Promise.all([cutOnce(name, hook, 'tenant.remove', cut), remove(name)]);
        if (index % 6 > 0) return;
        await create(name);
        await rig.settles(name);
        living.add(name);
      });
      holdsOnlyTheLiving();
    });

    test('an apply that takes effect after its time is up, and after the deletion, still comes before the removal', async () => {
      await together(HOOKS, async (hook) => {
        const name = rig.freshName();
        const late = cutOnce(name, hook, 'tenant.apply', async ({ act }) => {
          // Retries get no further.
          cuts.set(name, ({ type, reply }) => type === 'tenant.apply' && (reply(503), true));
          await Promise.all([rig.request(name), delay(TIMEOUT_MS * 1.25)]);
          act();
        });
        await Promise.all([late, create(name)]);
        await rig.settles(name, 'gone');
      });
      holdsOnlyTheLiving();
    });

    test("each write of a hook's inventory and outputs fails, or loses its reply", async () => {
      const targets = [
        /hook-inventory #1$/,
        /hook-inventory #2$/,
        /PUT.*hook-inventory #3$/,
        /configmaps.*outputs #1$/,
        /secrets.*outputs #1$/,
      ];
      await together(
        some(
          Object.keys(MODES).flatMap((mode) => targets.map((target) => [mode, target])),
          4,
        ),
        async ([mode, target]) => {
          const name = rig.freshName();
          let injected = 0;
          rig.faults.set(
            name,
            async (write) => target.test(write.key) && ((injected += 1), await MODES[mode](write), true),
          );
          await create(name);
          await rig.settles(name);
          await remove(name);
          expect(injected).toBeGreaterThan(0);
        },
      );
      holdsOnlyTheLiving();
    });

    test("the worker is killed and Temporal's database lost during calls, and the tenants are deleted meanwhile", async () => {
      const [applied, unapplied, removed, staying] = Array.from({ length: 4 }, () => rig.freshName());
      await create(removed);
      await rig.settles(removed);
      // These hang until the worker is gone.
      const hold = (name, type, act) =>
        new Promise((resolve) => cuts.set(name, (call) => call.type === type && (act && call.act(), resolve(), true)));
      const held = [
        hold(applied, 'tenant.apply', true),
        hold(unapplied, 'tenant.apply'),
        hold(staying, 'tenant.apply', true),
        hold(removed, 'tenant.remove'),
      ];
      await Promise.all([...held, ...[applied, unapplied, staying].map(create), rig.request(removed)]);
      await rig.worker.stop('SIGKILL');
      await Promise.all([wipeTemporal(rig), rig.request(applied), rig.request(unapplied)]);
      cuts.clear();
      rig.worker = await rig.startWorker();
      await together([applied, unapplied, removed], (name) => rig.settles(name, 'gone'));
      await rig.settles(staying);
      living.add(staying);
      holdsOnlyTheLiving();
      await eventually(() =>
        rig.kube.list('ConfigMap', { namespace: 'tenantry-system', labelSelector: 'tenantry.io/owed' }),
      ).toEqual([]);
    });
  });
}
