import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { secretTexts } from '../../../src/platform/kube/secret-data.js';
import { eventually } from '../../support/eventually.js';
import { recordHistory, recordRun } from '../../support/histories.js';
import { startReceiver } from '../../support/receiver.js';
import { grant, manifest, namespaces, ROOT } from '../../support/stack.js';

const chosenBy = (...hooks) => ({ labels: Object.fromEntries(hooks.map((name) => [name, 'yes'])) });
const typesOf = (calls) => calls.map(({ hook, type }) => `${hook} ${type.replace('tenant.', '')}`);

export function hooks(stack) {
  describe.concurrent('hooks', () => {
    let receiver;
    beforeAll(async () => void (receiver = await startReceiver(stack)));
    afterAll(() => receiver.close());
    const stateOf = async (tenant, name) =>
      (await stack.client.get(tenant)).status.hooks?.find((one) => one.name === name);

    test('are called in order, give their outputs to each namespace, and are removed the other way', async ({
      expect,
    }) => {
      receiver.answers.set(
        'account',
        ({ act, reply }) => (act(), reply(200, { outputs: { id: '42' }, secretOutputs: { key: 'hunter2-key' } })),
      );
      await stack.put(receiver.hook('account'), receiver.hook('zone', { after: ['account'] }));
      const spec = { namespaces: namespaces('ordered-a'), placement: { clusters: ['local', 'member-1'] } };
      const metadata = chosenBy('account', 'zone');
      const { steps } = await stack.client.plan(manifest('ordered', spec, metadata));
      expect(steps.slice(-2).map(({ step }) => step)).toEqual(['hook:account', 'hook:zone']);

      const {
        metadata: { uid },
      } = await stack.apply('ordered', spec, metadata);
      expect(receiver.callsOf('ordered').map(({ body }) => body)).toEqual(
        [{}, { account: { id: '42' } }].map((outputs) => ({
          type: 'tenant.apply',
          tenant: { name: 'ordered', uid, ...metadata, annotations: {}, namespaces: ['ordered-a'] },
          outputs,
          sequence: expect.any(Number),
        })),
      );
      for (const { kube } of [stack, stack.member(1)]) {
        expect((await kube.get('ConfigMap', 'tenantry-hook-account', 'ordered-a')).data).toEqual({ id: '42' });
        expect(secretTexts(await kube.get('Secret', 'tenantry-hook-account', 'ordered-a'))).toEqual({
          key: 'hunter2-key',
        });
      }
      await stack.kube.delete(await stack.kube.get('Secret', 'tenantry-hook-account', 'ordered-a'));
      await eventually(() => stack.kube.get('Secret', 'tenantry-hook-account', 'ordered-a')).toBeDefined();

      await stack.apply('ordered', { ...spec, quota: { hard: { pods: 1 } } }, metadata);
      await stack.verify('ordered');
      expect(receiver.callsOf('ordered')).toHaveLength(2);
      await stack.apply('ordered', { ...spec, namespaces: namespaces('ordered-a', 'ordered-b') }, metadata);
      expect(receiver.callsOf('ordered').at(-1).body.tenant.namespaces).toEqual(['ordered-a', 'ordered-b']);
      expect(await stack.kube.get('ConfigMap', 'tenantry-hook-account', 'ordered-b')).toBeDefined();

      await stack.remove('ordered');
      expect(typesOf(receiver.callsOf('ordered').slice(4))).toEqual(['zone remove', 'account remove']);
      expect(receiver.callsOf('ordered').at(-1).body.outputs).toEqual({ account: { id: '42' } });
      const left = await stack.kubectl(['get', 'configmaps,secrets', '-n', 'tenantry-system', '-o', 'name']);
      expect(left.stdout).not.toContain('/ordered.');

      const history = await stack.settledHistory('ordered');
      expect(history.flatMap(({ steps }) => steps)).toContainEqual(
        expect.objectContaining({
          step: 'hook:zone',
          state: 'done',
          changes: [{ action: 'deleted', object: 'Hook/zone', detail: 'tenant.remove' }],
        }),
      );
      const { client } = await stack.client.session.queue();
      for (const { workflowId, runId } of history) {
        const { events } = await client.workflow.getHandle(workflowId, runId).fetchHistory();
        const payloads = JSON.stringify(events).replace(/"data":"([^"]*)"/g, (_, data) =>
          Buffer.from(data, 'base64').toString(),
        );
        expect(payloads).toContain('ordered');
        expect(payloads).not.toMatch(new RegExp(`hunter2|${Buffer.from('hunter2-key').toString('base64')}`));
      }
      expect(stack.workerLog).not.toContain('hunter2');
      await recordHistory(stack, 'ordered', 'hooks');
      await recordRun(stack, 'hook/zone');
    });

    test('a call is retried under one id, and one that is refused fails the tenant until it is applied again', async ({
      expect,
    }) => {
      const answers = [
        [503],
        [202, undefined, { 'retry-after': '1' }],
        [429],
        [422, { message: 'no such\ncost centre' }],
        [204],
      ];
      receiver.answers.set('fussy', ({ reply }) => reply(...answers.shift()));
      await stack.put(receiver.hook('fussy'));
      const file = stack.file(JSON.stringify(manifest('fussed', {}, chosenBy('fussy'))));
      const failed = await stack.cli(['apply', '-f', file]);
      expect(failed).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('the hook "fussy": it answered 422: no such cost centre'),
      });
      expect(failed.stderr).toMatch(/hook:fussy +failed/);
      expect(new Set(receiver.callsOf('fussed').map(({ id }) => id)).size).toBe(1);
      expect(await stateOf('fussed', 'fussy')).toMatchObject({ state: 'Failed', attempts: 4 });
      const [created] = await stack.settledHistory('fussed');
      expect(created).toMatchObject({ operation: 'create', outcome: 'failed' });
      expect(created.steps.find(({ step }) => step === 'hook:fussy')).toMatchObject({ state: 'failed', attempts: 4 });
      expect(await stack.cli(['apply', '-f', file])).toMatchObject({ code: 0 });
      expect(new Set(receiver.callsOf('fussed').map(({ id }) => id)).size).toBe(2);
    });

    test.for([
      ['huge', ({ response }) => response.end(Buffer.alloc(8 * 2 ** 20)), 'more than 64 KiB'],
      ['moved', ({ reply }) => reply(307, undefined, { location: '/account' }), "redirects aren't followed"],
      ['numbers', ({ reply }) => reply(200, { secretOutputs: { pin: 1234 } }), 'must be maps of strings'],
    ])('an answer that is %s is refused', async ([name, answer, message], { expect }) => {
      receiver.answers.set(name, answer);
      await stack.put(receiver.hook(name));
      await expect(stack.apply(name, {}, chosenBy(name))).rejects.toThrow(message);
      expect(typesOf(receiver.callsOf(name))).toEqual([`${name} apply`]);
    });

    test('one that hangs delays no revocation, repair or other tenant, and can be abandoned', async ({ expect }) => {
      receiver.answers.set('hangs', () => {});
      await stack.put(receiver.hook('hangs', {}, { timeout: '1s' }));
      await stack.client.apply(manifest('hung', { access: [grant('admin', 'hung-devs')] }, chosenBy('hangs')));
      await stack.reaches('hung', 'Degraded', /the hook "hangs": no answer in 1 s/);
      expect(await stack.may('hung-devs', 'get', 'pods', 'hung-default')).toBe(true);
      await stack.apply('unhung');
      await stack.client.apply(manifest('hung', { access: [] }, chosenBy('hangs')));
      await eventually(() => stack.may('hung-devs', 'get', 'pods', 'hung-default')).toBe(false);
      await stack.reaches('hung', 'Degraded');
      await stack.kube.delete(await stack.kube.get('NetworkPolicy', 'tenantry-isolation', 'hung-default'));
      await eventually(() => stack.kube.get('NetworkPolicy', 'tenantry-isolation', 'hung-default')).toBeDefined();

      await stack.client.delete('hung');
      await stack.reaches(
        'hung',
        'Terminating',
        /the hook "hangs": no answer in 1 s; if one is gone for good, abandon it/,
      );
      await recordHistory(stack, 'hung', 'hook-hangs');
      expect(await stack.cli(['abandon', 'hung', '--hook', 'hangs', '--yes'])).toMatchObject({
        code: 0,
        stdout: 'tenant/hung abandoned the hook\n',
      });
      await stack.gone('Tenant', 'hung');
    });

    test('a released hook destroys nothing until a purge, even once the Hook is gone', async ({ expect }) => {
      receiver.answers.set('bucket', ({ act, reply }) => (act(), reply(200, { outputs: { name: 'b' } })));
      await stack.put(receiver.hook('bucket'));
      await stack.apply('leaver');
      await stack.kubectl(['label', 'tenant', 'leaver', 'bucket=yes']);
      await eventually(() => stack.kube.get('ConfigMap', 'tenantry-hook-bucket', 'leaver-default')).toBeDefined();
      await stack.client.hooks.delete('bucket');
      await eventually(() => stateOf('leaver', 'bucket')).toMatchObject({ state: 'Released' });
      await stack.gone('ConfigMap', 'tenantry-hook-bucket', 'leaver-default');
      expect(receiver.resources).toContain('bucket/leaver');
      expect(await stack.cli(['purge', 'leaver', '--yes'])).toMatchObject({
        code: 0,
        stderr: expect.stringContaining('by the hook bucket'),
      });
      expect(receiver.resources).not.toContain('bucket/leaver');
      expect(await stateOf('leaver', 'bucket')).toBeUndefined();
    });

    test('nothing is removed in a grace period, by a restore, or with Retain', async ({ expect }) => {
      await stack.put(receiver.hook('kept'));
      await stack.apply('graced', { deletion: { gracePeriod: '1h', policy: 'Retain' } }, chosenBy('kept'));
      await stack.remove('graced');
      await stack.client.wait(await stack.client.restore('graced'));
      await stack.client.wait(await stack.client.delete('graced', { now: true }));
      expect(typesOf(receiver.callsOf('graced'))).toEqual(['kept apply']);
      expect(await stack.kube.get('ConfigMap', 'graced.hook-inventory', 'tenantry-system')).toBeUndefined();
    });

    test("one that isn't required holds up nothing, and gets its removal after the tenant has gone", async ({
      expect,
    }) => {
      receiver.answers.set('cmdb', ({ act, reply }) => (act(), reply(500)));
      await stack.put(receiver.hook('cmdb', { required: false }));
      await stack.apply('listed', {}, chosenBy('cmdb'));
      await eventually(() => stateOf('listed', 'cmdb')).toMatchObject({
        state: 'Retrying',
        message: 'it answered 500',
      });
      receiver.answers.set('cmdb', ({ reply }) => reply(500));
      await stack.remove('listed');
      expect(receiver.resources).toContain('cmdb/listed');
      await stack.apply('listed', {}, chosenBy('cmdb'));
      receiver.answers.delete('cmdb');
      await eventually(() => stateOf('listed', 'cmdb')).toMatchObject({ state: 'Succeeded', call: 'tenant.apply' });
      const [removal, last] = receiver.callsOf('listed').slice(-2);
      expect(typesOf([removal, last])).toEqual(['cmdb remove', 'cmdb apply']);
      expect(removal.body.tenant.uid).not.toBe(last.body.tenant.uid);
    });

    test('a removal that an inventory of format 1 still owes is made by the sweep', async ({ expect }) => {
      const stored = JSON.parse(readFileSync(join(ROOT, 'test/archives/hook-inventory-1.json'), 'utf8'));
      const inventory = JSON.parse(stored.data['hooks.json']);
      inventory.entries[0].spec.http = receiver.hook('ledger').spec.http;
      await stack.kube.create({ ...stored, data: { 'hooks.json': JSON.stringify(inventory) } });
      await stack.sweep();
      await stack.gone('ConfigMap', stored.metadata.name, 'tenantry-system');
      expect(receiver.callsOf('stored').map(({ body }) => body)).toMatchObject([
        { type: 'tenant.remove', tenant: inventory.removed[0] },
      ]);
    });

    test('a cycle is refused by apply and by kubectl', async ({ expect }) => {
      const ring = (name, after) => receiver.hook(name, { after: [after] });
      const file = stack.file(
        JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [ring('x', 'y'), ring('y', 'z'), ring('z', 'x')] }),
      );
      expect(await stack.cli(['apply', '-f', file])).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('makes a cycle of x, y, z'),
      });
      await stack.put(ring('y', 'z'), ring('x', 'y'));
      await eventually(async () => (await stack.kube.get('Hook', 'x')).status?.needs).toEqual(['y', 'z']);
      await eventually(() =>
        stack.kube
          .with({ dryRun: true })
          .create(ring('z', 'x'))
          .catch(({ message }) => message),
      ).toContain('makes a cycle');
      await expect(stack.kube.create(ring('z', 'z'))).rejects.toThrow('makes a cycle');
      await expect(stack.kube.create(receiver.hook('z', {}, { url: 'http://127.0.0.1.example.com/' }))).rejects.toThrow(
        'spec.http.url',
      );
      await expect(stack.apply('orphan', {}, chosenBy('y'))).rejects.toThrow(
        'it comes after "z", which is no hook of this tenant',
      );
    });

    test('a hook with events is told at least once, and holds nothing up', async ({ expect }) => {
      receiver.answers.set('chat', ({ reply }) => reply(500));
      await stack.put(receiver.hook('chat', { events: ['Ready', 'Deleted'] }));
      await stack.apply('chatty', {}, chosenBy('chat'));
      await stack.remove('chatty');
      const told = new Map();
      receiver.answers.set(
        'chat',
        ({ body, contentType, reply }) => (told.set(body.data.event, { ...body, contentType }), reply(202)),
      );
      await eventually(() => [...told.keys()].sort()).toEqual(['Deleted', 'Ready']);
      expect(told.get('Deleted')).toMatchObject({
        specversion: '1.0',
        type: 'io.tenantry.tenant.Deleted',
        subject: 'chatty',
        contentType: 'application/cloudevents+json',
      });
      const notice = `chatty.notice-${told.get('Ready').id}`;
      await stack.gone('ConfigMap', notice, 'tenantry-system');
      await recordRun(stack, `notice/${notice}`, 'notice');
    });

    test("the example's child workflow is waited for, and its apply is cancelled by a deletion", async ({
      expect,
      onTestFinished,
    }) => {
      expect(await stack.cli(['apply', '-f', 'examples/hooks/registry.yaml'])).toMatchObject({ code: 0 });
      const metadata = { labels: { registry: 'managed' } };
      for (const name of ['pushes', 'changed-mind']) await stack.client.apply(manifest(name, {}, metadata));
      for (const name of ['pushes', 'changed-mind'])
        await stack.reaches(name, 'Provisioning', /no worker polls the task queue "registry"/);
      await stack.client.delete('changed-mind');
      await stack.reaches('changed-mind', 'Terminating', /waiting for its earlier workflow/);

      const folder = join(stack.dir, 'projects');
      const env = { ...process.env, ...stack.session.env };
      const worker = spawn(process.execPath, [join(ROOT, 'examples/hooks/registry-worker.js'), folder], {
        env,
        stdio: 'ignore',
      });
      onTestFinished(() => worker.kill('SIGKILL'));
      await stack.reaches('pushes', 'Ready');
      expect((await stack.kube.get('ConfigMap', 'tenantry-hook-registry', 'pushes-default')).data).toEqual({
        project: 'registry.example.com/pushes',
      });
      expect(existsSync(join(folder, 'pushes'))).toBe(true);
      await stack.remove('pushes');
      await stack.gone('Tenant', 'changed-mind');
      expect(['pushes', 'changed-mind'].filter((name) => existsSync(join(folder, name)))).toEqual([]);
      await recordHistory(stack, 'pushes', 'hook-workflow');
    });
  });
}
