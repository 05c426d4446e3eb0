import { beforeAll, describe, test } from 'vitest';
import { account, holderOf, reads } from '../../support/accounts.js';
import { eventually } from '../../support/eventually.js';
import { recordHistory, recordRun } from '../../support/histories.js';
import { approvalPolicy, binding, claim, patch, pathTo, tenantClass } from '../../support/objects.js';
import { grant, manifest, namespaces } from '../../support/stack.js';

const GUARDED = { labels: { guarded: 'yes' } };

export function approvals(stack) {
  describe('approvals', () => {
    // Only `lead` and `chief` are approvers. `chief` is an operator too.
    let operator, chief, lead, member, stranger;
    beforeAll(async () => {
      [operator, chief] = await Promise.all(
        ['operator', 'chief'].map((name) => holderOf(stack, name, 'tenantry:operator')),
      );
      [lead, member, stranger] = await Promise.all(['lead', 'member', 'stranger'].map((name) => account(stack, name)));
      await stack.put(approvalPolicy('guarded', [lead, chief], { maxDuration: '2h' }));
      await stack.client.policies.wait('guarded');
      await eventually(() => stack.may({ user: lead.user }, 'list', 'approvalrequests.tenantry.io')).toBe(true);
      await recordRun(stack, 'approvalpolicy/guarded');
    });

    const guarded = (name, spec = {}) =>
      stack.apply(name, { access: [{ role: 'view', subjects: [member.subject] }], ...spec }, GUARDED);
    const waiting = async (tenant, summary = /./) => {
      const find = async () =>
        (await lead.client.requests.list({ tenant })).find(
          (one) => one.state === 'Pending' && one.message !== 'waiting for a worker' && summary.test(one.summary),
        );
      await eventually(find).toBeDefined();
      return find();
    };
    const approve = async (request, by = lead) =>
      by.client.requests.wait(await by.client.requests.approve(request.name));
    const isIntact = async (name, on = stack) => (await on.kube.get('Namespace', name))?.status.phase === 'Active';
    /** Waits until a worker has done all that it will without an approval. */
    const held = async (tenant, summary) => {
      const request = await waiting(tenant, summary);
      await stack.reaches(tenant, 'Terminating', new RegExp(`waiting for the approval of the request ${request.name}`));
      return request;
    };
    const decision = (user, more = {}) => ({
      spec: { decisions: [{ policy: 'guarded', by: user, verdict: 'Approve', ...more }] },
    });
    const pathOf = ({ name }) => `/apis/tenantry.io/v1alpha1/approvalrequests/${name}`;
    const tenantPath = (name) => pathTo(manifest(name));

    describe.concurrent('with a worker', () => {
      test('a deletion ends access and waits for a second person, and history names both', async ({ expect }) => {
        await guarded('vault');
        const deleted = await chief.cli('delete', 'vault', '--yes', '--now', '--reason', 'the contract ended');
        expect(deleted).toMatchObject({
          code: 0,
          stderr: expect.stringContaining('waiting for the approval of the request vault.delete-'),
        });
        expect(await stack.may({ user: member.user }, 'list', 'pods', 'vault-default')).toBe(false);
        const listed = JSON.parse((await lead.cli('request', 'list', 'vault', '-o', 'json')).stdout);
        expect(listed).toMatchObject([
          { tenant: 'vault', action: 'delete', requester: chief.user, state: 'Pending', reason: 'the contract ended' },
        ]);
        const [request] = listed;
        expect((await stack.client.get('vault')).status.conditions.map(({ type }) => type)).toContain(
          'AwaitingApproval',
        );

        await expect(chief.client.requests.approve(request.name)).rejects.toThrow(
          'nobody may approve their own request',
        );
        await expect(patch(chief.kube, pathOf(request), decision(lead.user))).rejects.toThrow(
          'must be your own user name',
        );
        await expect(patch(chief.kube, pathOf(request), { spec: { requester: 'nobody' } })).rejects.toThrow(
          "can't be changed",
        );
        await expect(
          patch(chief.kube, tenantPath('vault'), { metadata: { annotations: { 'tenantry.io/requested-by': null } } }),
        ).rejects.toThrow('requested-by');
        for (const other of [operator, member])
          await expect(patch(other.kube, pathOf(request), decision(other.user))).rejects.toMatchObject({ status: 403 });
        await expect(stack.client.requests.approve(request.name)).rejects.toThrow('you are not an approver');
        await expect(patch(operator.kube, tenantPath('vault'), { metadata: { finalizers: null } })).rejects.toThrow(
          'its deletion needs an approval',
        );
        await expect(
          patch(operator.kube, `${tenantPath('vault')}/status`, { status: { approvals: null } }),
        ).rejects.toMatchObject({ status: 403 });
        expect(await isIntact('vault-default')).toBe(true);

        expect(await lead.cli('request', 'approve', request.name, '--comment', 'checked')).toMatchObject({
          code: 0,
          stdout: `request/${request.name} Approved\n`,
        });
        await stack.gone('Tenant', 'vault');
        expect(await stack.kube.get('Namespace', 'vault-default')).toBeUndefined();
        const reviews = (await stack.settledHistory('vault')).filter(({ operation }) => operation === 'review');
        expect(reviews.map(({ actor, outcome }) => [actor.name, outcome])).toEqual([
          [chief.user, 'succeeded'],
          [lead.user, 'succeeded'],
        ]);
        expect(JSON.stringify(reviews)).toMatch(
          /asks to delete the tenant.*the contract ended.*approved by .*:lead, for the policy guarded.*checked/,
        );
        await eventually(async () => (await lead.client.requests.list({ tenant: 'vault' }))[0]).toMatchObject({
          state: 'Approved',
          finished: true,
        });
        await recordHistory(stack, 'vault', 'approval');
      });

      test("an approver can't hide behind kubectl, an expiry or an owner", async ({ expect }) => {
        await guarded('hidden');
        await expect(chief.kube.delete(manifest('hidden'))).rejects.toThrow('you must be named');
        const owner = { apiVersion: 'v1', kind: 'Namespace', name: 'none', uid: crypto.randomUUID() };
        for (const change of [
          { spec: { expiresAt: '2020-01-01T00:00:00Z' } },
          { metadata: { ownerReferences: [owner] } },
        ])
          await expect(patch(chief.kube, tenantPath('hidden'), change)).rejects.toThrow('would hide who asked');
        for (const metadata of [{ labels: null }, { annotations: { 'tenantry.io/disposal': '{}' } }])
          await expect(patch(chief.kube, tenantPath('hidden'), { metadata })).rejects.toThrow('you must be named');
        await expect(
          patch(chief.kube, tenantPath('hidden'), {
            metadata: { annotations: { 'tenantry.io/requested-by': operator.user } },
          }),
        ).rejects.toThrow('your own user name');
      });

      test.for([
        ['kubectl', (name) => operator.kube.delete(manifest(name))],
        ['expiry', (name) => patch(operator.kube, tenantPath(name), { spec: { expiresAt: '2020-01-01T00:00:00Z' } })],
        [
          'label',
          (name) =>
            patch(operator.kube, tenantPath(name), { metadata: { labels: null } }).then(() =>
              operator.kube.delete(manifest(name)),
            ),
        ],
        [
          'grace',
          (name) =>
            patch(operator.kube, tenantPath(name), { spec: { deletion: { gracePeriod: '0s' } } }).then(() =>
              operator.kube.delete(manifest(name)),
            ),
        ],
        [
          'retain',
          (name) =>
            patch(operator.kube, tenantPath(name), { spec: { deletion: { policy: 'Retain' } } }).then(() =>
              operator.kube.delete(manifest(name)),
            ),
        ],
        [
          'class',
          async (name) => {
            await stack.put(tenantClass('lax', { deletion: { gracePeriod: '0s' } }));
            await patch(operator.kube, tenantPath(name), { spec: { class: 'lax', deletion: null } });
            await operator.kube.delete(manifest(name));
          },
        ],
      ])('an operator gets no further by %s', async ([way, attempt], { expect }) => {
        const name = `by-${way}`;
        await guarded(name, { deletion: { gracePeriod: '1s' } });
        await attempt(name);
        const request = await held(name, /^delete the/);
        expect(await isIntact(`${name}-default`)).toBe(true);
        if (way !== 'label' && way !== 'expiry') return;
        // A restore makes a new Tenant, with no status and without the label.
        await stack.client.wait(await stack.client.restore(name));
        await eventually(async () => (await stack.kube.get('ApprovalRequest', request.name)).status.state).toBe(
          'Cancelled',
        );
        await operator.kube.delete(manifest(name));
        expect((await held(name, /^delete the tenant/)).name).not.toBe(request.name);
      });

      test('an approval is for what the approver saw: skipping the grace period takes another, and a denial stands', async ({
        expect,
      }) => {
        await guarded('patient', { deletion: { gracePeriod: '1h' } });
        await operator.kube.delete(manifest('patient'));
        await approve(await held('patient'));
        await stack.reaches('patient', 'Terminating', /it can be restored until/);
        await patch(operator.kube, tenantPath('patient'), {
          metadata: { annotations: { 'tenantry.io/deletion': 'now' } },
        });
        const hurried = await held('patient', /without its grace period/);
        await lead.client.requests.deny(hurried.name);
        await stack.reaches('patient', 'Terminating', /was denied/);
        await patch(chief.kube, pathOf(hurried), {
          spec: {
            decisions: [
              ...decision(lead.user, { verdict: 'Deny' }).spec.decisions,
              ...decision(chief.user).spec.decisions,
            ],
          },
        });
        await eventually(async () => (await stack.kube.get('ApprovalRequest', hurried.name)).status).toMatchObject({
          decisions: 2,
          state: 'Denied',
        });
        expect(await isIntact('patient-default')).toBe(true);
      });

      test('new labels free a tenant only once that is approved', async ({ expect }) => {
        await guarded('freed');
        expect((await stack.client.plan(manifest('freed'))).notes.join()).toContain(
          'It stays under the approval policy "guarded"',
        );
        expect(await chief.cli('apply', '-f', stack.file(JSON.stringify(manifest('freed'))))).toMatchObject({
          code: 0,
        });
        const request = await waiting('freed');
        expect(request).toMatchObject({ action: 'relabel', requester: chief.user });
        await approve(request);
        await eventually(async () => (await stack.client.get('freed')).status.approvals).toBeUndefined();
        await stack.remove('freed');
        expect(await stack.kube.get('Tenant', 'freed')).toBeUndefined();
      });

      test('a released namespace is purged only with an approval, once, and no other tenant can adopt it', async ({
        expect,
      }) => {
        const [both, one] = [namespaces('split-a', 'split-b'), namespaces('split-a')];
        for (const list of [both, one]) await guarded('split', { namespaces: list });
        await expect(stack.apply('taker', { namespaces: [{ name: 'split-b', adopt: true }] })).rejects.toThrow(
          'only a tenant under that policy may adopt it',
        );
        expect(await operator.cli('purge', 'split', '--yes')).toMatchObject({
          code: 0,
          stdout: expect.stringMatching(/purge requested; waiting for the approval/),
        });
        const {
          metadata: { annotations },
        } = await guarded('split', { namespaces: one, quota: { hard: { pods: 1 } } });
        expect(await isIntact('split-b')).toBe(true);
        await approve(await waiting('split', /^purge on local: split-b$/));
        await stack.gone('Namespace', 'split-b');

        for (const list of [both, one]) await guarded('split', { namespaces: list });
        const asked = annotations['tenantry.io/disposal'];
        const dispose = (text) =>
          patch(operator.kube, tenantPath('split'), { metadata: { annotations: { 'tenantry.io/disposal': text } } });
        await dispose(JSON.stringify({ ...JSON.parse(asked), id: 'other', action: 'abandon', clusters: {} }));
        await guarded('split', { namespaces: one, quota: { hard: { pods: 2 } } });
        await dispose(asked);
        await waiting('split', /^purge/);
        expect(await isIntact('split-b')).toBe(true);
      });

      test("a claim's deletion waits too, on a member cluster and at the end of its ttl", async ({ expect }) => {
        await guarded('claimer', { selfService: { maxNamespaces: 3 }, placement: { clusters: ['local', 'member-1'] } });
        const there = stack.member(1);
        await there.put(claim('claimer', 'claimer-far'));
        await stack.client.claims('claimer').wait(await stack.client.claims('claimer').create('claimer-near'));
        await expect(chief.kube.delete(claim('claimer', 'claimer-near'))).rejects.toThrow('you must be named');
        await expect(
          patch(chief.kube, pathTo(claim('claimer', 'claimer-near')), { spec: { ttl: '1s' } }),
        ).rejects.toThrow('would hide who asked');
        await patch(operator.kube, pathTo(claim('claimer', 'claimer-near')), { spec: { ttl: '1s' } });
        await eventually(() => isIntact('claimer-far', there)).toBe(true);
        await there.kube.delete(claim('claimer', 'claimer-far'));
        const [far] = await Promise.all([
          waiting('claimer', /claimer-far on member-1/),
          waiting('claimer', /claimer-near on local/),
        ]);
        expect(await isIntact('claimer-far', there)).toBe(true);
        await approve(far);
        await there.gone('Namespace', 'claimer-far');
        expect(await isIntact('claimer-near')).toBe(true);
      });

      test('a member gets a role for a time once it is approved, and a denial ends it with the bindings that it made', async ({
        expect,
      }) => {
        await guarded('asked');
        const ask = (...more) =>
          member.cli('request', 'access', 'asked', '--role', 'admin', '--reason', 'incident 7', ...more);
        expect(await ask('--for', '3h')).toMatchObject({ code: 2, stderr: expect.stringContaining('at most 2h') });
        const name = (await ask('--for', '1h')).stdout.trim();
        await eventually(() => member.client.requests.list()).toContainEqual(
          expect.objectContaining({ name, state: 'Pending', requester: member.user }),
        );
        await guarded('asked', { access: [grant('view', 'others'), { role: 'view', subjects: [member.subject] }] });
        expect(await reads(member.kube, 'asked-default')).toBe(false);

        expect(await approve({ name })).toMatchObject({ state: 'Approved', expiresAt: expect.any(String) });
        await eventually(() => reads(member.kube, 'asked-default')).toBe(true);
        expect((await stack.client.get('asked')).metadata.generation).toBe(2);
        await member.kube.create(binding('asked-default', 'mine', 'admin', member.subject));
        await lead.client.requests.deny(name);
        await stack.gone('RoleBinding', 'mine', 'asked-default');
        await eventually(() => reads(member.kube, 'asked-default')).toBe(false);
        await expect(chief.client.requests.approve(name)).rejects.toThrow('Denied already');
        await eventually(() => stack.operations('asked')).toEqual(
          expect.arrayContaining(['review', 'grant-access', 'end-access']),
        );
        await recordHistory(stack, 'asked', 'requested-access');
      });

      test('under two policies, it takes an approver of each', async ({ expect }) => {
        await stack.put(approvalPolicy('audited', [stranger], { actions: ['delete'] }));
        await stack.client.policies.wait('audited');
        await stack.apply('twice', {}, { labels: { guarded: 'yes', audited: 'yes' } });
        await stack.remove('twice');
        const request = await held('twice');
        expect(await approve(request)).toMatchObject({
          state: 'Pending',
          message: 'waiting for an approver of audited',
        });
        await approve(request, stranger);
        await stack.gone('Tenant', 'twice');
      });
    });

    test('with no worker, Kubernetes still decides who may ask and who may approve', async ({ expect }) => {
      await Promise.all([guarded('dark'), stack.apply('unrecorded')]);
      const shared = await stack.memberOf('dark');
      await stack.worker.stop();
      const request = (name, requester, more = {}) => ({
        apiVersion: 'tenantry.io/v1alpha1',
        kind: 'ApprovalRequest',
        metadata: { name },
        spec: { tenant: 'dark', action: 'access', requester, role: 'admin', duration: '1h', reason: 'outage', ...more },
      });
      try {
        for (const [who, object, refusal] of [
          [stranger.kube, request('dark.access-aa', stranger.user), 'forbidden'],
          [member.kube, request('dark.access-aa', lead.user), 'your own user name'],
          [member.kube, request('dark.access-aaa', member.user), 'its name must be'],
          [member.kube, request('unrecorded.access-aa', member.user, { tenant: 'unrecorded' }), 'only its members'],
          [member.kube, request('dark.access-aa', member.user, { action: 'delete' }), 'only Tenantry may'],
          [member.kube, request('dark.access-aa', member.user, decision(lead.user).spec), 'has no decisions'],
          [shared, request('dark.access-aa', await shared.whoAmI()), 'kubeconfig is shared'],
        ])
          await expect(who.create(object)).rejects.toThrow(refusal);
        await member.kube.create(request('dark.access-aa', member.user));
        await member.kube.create(request('dark.access-bb', member.user, { duration: '9h' }));
        await expect(patch(stranger.kube, pathOf({ name: 'dark.access-aa' }), decision(stranger.user))).rejects.toThrow(
          'not an approver',
        );
        await expect(patch(lead.kube, pathOf({ name: 'dark.access-aa' }), { spec: { role: 'owner' } })).rejects.toThrow(
          "can't be changed",
        );
        for (const name of ['dark.access-aa', 'dark.access-bb']) await lead.client.requests.approve(name);

        await patch(operator.kube, tenantPath('unrecorded'), { metadata: GUARDED });
        await expect(patch(operator.kube, tenantPath('unrecorded'), { metadata: { labels: null } })).rejects.toThrow(
          'no worker has recorded',
        );
        await operator.kube.delete(manifest('unrecorded'));
      } finally {
        stack.worker = await stack.session.startWorker();
      }
      await eventually(() => reads(member.kube, 'dark-default')).toBe(true);
      expect((await stack.kube.get('ApprovalRequest', 'dark.access-bb')).status).toMatchObject({
        state: 'Refused',
        message: 'the policy guarded allows at most 2h',
      });
      await held('unrecorded');
    });
  });
}
