import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { freePort } from '../../src/dev/ports.js';
import { launchChromium } from '../support/chromium.js';
import { eventually } from '../support/eventually.js';
import { approvalPolicy, binding, configMap, tenantClass } from '../support/objects.js';
import { dedicated } from '../support/planes.js';
import { grant, manifest, namespaces, useStack } from '../support/stack.js';
import { testEdges } from './edges.js';
import { startReceiver } from '../support/receiver.js';
import { account } from '../support/accounts.js';

const MARKUP = '<img src=x onerror=f()><b>hi</b>';

// One story in one tab: each test starts where the one before it ended.
describe('the console in Chromium', () => {
  const stack = useStack();
  const requests = [];
  const errors = [];
  let browser, page, url, token;

  const button = (name) => page.getByRole('button', { name, exact: true });
  const link = (name) => page.getByRole('link', { name, exact: true });
  const card = (name) => page.getByRole('region', { name });
  const editor = () => page.getByRole('textbox', { name: 'Manifest' });
  const shows = (locator, text) => locator.filter({ hasText: text }).first().waitFor();
  const phaseIs = (phase) => shows(page.getByRole('status', { name: 'Phase' }), phase);
  const focused = (locator) => locator.and(page.locator(':focus')).waitFor();
  const spec = async () => (await stack.kube.get('Tenant', 'shop')).spec;
  const hasNoMarkup = async () => expect(await page.locator('main img, main b').count()).toBe(0);

  /** Chromium logs each 4xx as an error, so a test that brings one about claims it. */
  async function refused(status) {
    await eventually(() => errors).toEqual([expect.stringContaining(`status of ${status}`)]);
    errors.length = 0;
  }

  async function planAndFocusApply(name) {
    await page.keyboard.press('Control+Enter');
    await shows(card('Plan'), /shop will be/);
    // A plan long enough to scroll is a stop of its own.
    for (let stops = 0; stops < 3 && (await button(name).and(page.locator(':focus')).count()) === 0; stops++)
      await page.keyboard.press('Tab');
    await focused(button(name));
  }

  beforeAll(async () => {
    [{ url }, token, browser] = await Promise.all([
      stack.session.startApi(),
      stack.token('olivia', 'tenantry:operator'),
      launchChromium(),
    ]);
    page = await browser.newPage();
    page.on('request', (request) => requests.push(request.url()));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));
  });

  afterEach(() => {
    expect(errors.splice(0)).toEqual([]);
    expect(requests.filter((request) => new URL(request).origin !== new URL(url).origin)).toEqual([]);
  });

  afterAll(() => browser?.close());

  test('a refused token leads back to the form, and a link signs in without leaving its token in sight', async () => {
    await page.goto(url);
    await page.getByLabel('Kubernetes bearer token').fill('wrong');
    await page.keyboard.press('Enter');
    await shows(page.getByRole('alert'), "doesn't accept that token");
    expect(errors.splice(0).filter((error) => !error.includes('status of 401'))).toEqual([]);

    await page.goto('about:blank');
    errors.length = 0;
    await page.goto(`${url}/#token=${token}`);
    await shows(page.getByRole('banner'), 'olivia');
    await shows(page.getByRole('status'), 'No tenants yet');
    expect(page.url()).toBe(`${url}/#/`);
  });

  test('a faulty manifest is refused with its line, and markup in the error is text', async () => {
    await link('New tenant').press('Enter');
    await editor().fill(stringify(manifest('shop', { podSecurity: MARKUP })));
    await button('Show plan').click();
    await shows(page.getByRole('alert'), MARKUP);
    await shows(page.getByRole('alert'), 'Line 6');
    await hasNoMarkup();
    expect(await button('Create tenant').isDisabled()).toBe(true);
    await refused(422);
  });

  test('creates by keyboard after the plan, and follows the tenant until it is Ready', async () => {
    const wanted = { namespaces: namespaces('shop-web'), quota: { hard: { configmaps: '4' } } };
    await editor().fill(stringify(manifest('shop', wanted, { labels: { team: 'a' }, annotations: { note: MARKUP } })));
    await planAndFocusApply('Create tenant');
    await shows(card('Plan'), 'Namespace/shop-web');
    expect(await stack.objectsOf('shop')).toEqual({});

    await page.keyboard.press('Enter');
    await phaseIs('Ready');
    expect(await spec()).toEqual(wanted);
    expect(await stack.objectsOf('shop')).toHaveProperty(['ResourceQuota/shop-web/tenantry']);
    await shows(card('Namespaces'), /shop-web\s*active/);
    await shows(card('Access'), 'tenantry:shop:admins');
    await shows(card('Quota'), 'of 4');
    await shows(card('Operations'), /create by \S*olivia.*succeeded.*ensureNamespaces/);
    const [{ workflowId, runId }] = await stack.history('shop');
    expect(await link('Open in Temporal').getAttribute('href')).toContain(
      `/workflows/${encodeURIComponent(workflowId)}/${runId}/history`,
    );
    await shows(card('Labels and annotations'), MARKUP);
    await hasNoMarkup();
  });

  test('the list is live, and is searched by keyboard', async () => {
    await page.keyboard.press('/');
    await link('shop').waitFor();
    await stack.kube.create(manifest('other'));
    await shows(page.getByRole('row'), /other\s*Ready/);
    await page.keyboard.type('team=a');
    // Before the server has answered, while "other" is still the first row.
    await page.keyboard.press('ArrowDown');
    await link('other').waitFor({ state: 'detached' });
    await focused(link('shop'));
    await page.keyboard.press('Enter');
    await phaseIs('Ready');
  });

  test("edits only what was planned, and never over somebody else's change", async () => {
    const addNamespace = async () =>
      editor().fill((await editor().inputValue()).replace(/^( *- name: shop-)web$/m, '$&\n$1jobs'));
    await link('Edit').click();
    await addNamespace();
    await planAndFocusApply('Apply changes');
    await stack.kubectl(['patch', 'tenant', 'shop', '--type=merge', '-p', '{"spec":{"podSecurity":"restricted"}}']);
    await page.keyboard.press('Enter');
    await shows(page.getByRole('alert'), 'has changed since you opened it');
    await refused(412);
    expect((await spec()).namespaces).toHaveLength(1);

    await button('Discard my draft').click();
    await button('Show plan').click();
    await shows(card('Plan'), 'shop is unchanged');
    await addNamespace();
    expect(await button('Apply changes').isDisabled()).toBe(true);
    await planAndFocusApply('Apply changes');
    await shows(card('Plan'), 'Namespace/shop-jobs');
    await page.keyboard.press('Enter');
    await shows(card('Namespaces'), /shop-jobs\s*active/);
    expect(await spec()).toMatchObject({ namespaces: namespaces('shop-web', 'shop-jobs'), podSecurity: 'restricted' });
  });

  test('downloads a kubeconfig that works until it is rotated', async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), button('Download kubeconfig').click()]);
    expect(download.suggestedFilename()).toBe('shop.kubeconfig');
    const kubeconfig = await download.path();
    expect(await stack.worksIn(kubeconfig, 'shop-jobs')).toBe(true);

    await button('Rotate').press('Enter');
    await focused(button('Cancel'));
    await page.keyboard.press('Escape');
    await focused(button('Rotate'));
    await page.getByRole('dialog', { includeHidden: true }).waitFor({ state: 'detached' });
    await page.keyboard.press('Enter');
    await button('Rotate kubeconfig').click();
    await shows(card('Operations').locator('summary'), /rotate by.*succeeded/);
    await eventually(() => stack.worksIn(kubeconfig, 'shop-jobs')).toBe(false);
  });

  test('pauses and unpauses', async () => {
    await button('Pause').click();
    await page.getByText('nothing is repaired or renewed').waitFor();
    expect((await stack.client.get('shop')).status.paused).toBe(true);
    await button('Unpause').click();
    await eventually(async () => (await stack.client.get('shop')).status.paused).toBeUndefined();
  });

  test('deletes once the name is typed, says what it waits for, and keeps the history', async () => {
    await stack.kube.create(configMap('shop-web', 'pinned', { finalizers: ['example.com/keep'] }));
    await button('Delete').press('Enter');
    await shows(page.getByRole('dialog'), 'Namespace/shop-web');
    await page.keyboard.type('sho');
    await page.keyboard.press('Enter');
    expect(await button('Delete tenant').isDisabled()).toBe(true);
    expect((await stack.kube.get('Tenant', 'shop')).metadata.deletionTimestamp).toBeUndefined();
    await page.keyboard.type('p');
    await button('Delete tenant').and(page.locator(':enabled')).waitFor();
    await page.keyboard.press('Enter');

    await shows(page.getByRole('status'), /Terminating: waiting for .*shop-web\/pinned/);
    await stack.kubectl([
      'patch',
      'cm/pinned',
      '-n',
      'shop-web',
      '--type=merge',
      '-p',
      '{"metadata":{"finalizers":null}}',
    ]);
    await phaseIs('Deleted');
    expect(await stack.objectsOf('shop')).toEqual({});
    await shows(card('Operations').locator('summary'), /delete by.*succeeded/);
  });

  test('suspends, claims a namespace, and restores a deleted tenant', async () => {
    await stack.apply('undo', {
      selfService: { maxNamespaces: 1 },
      allowed: { serviceTypes: ['ClusterIP'] },
      deletion: { gracePeriod: '1h' },
    });
    await page.goto(`${url}/#/tenants/undo`);
    await shows(card('Allowed'), 'ClusterIP');
    await button('Suspend').click();
    await button('Suspend tenant').click();
    await phaseIs('Suspended');
    await button('Resume').click();
    await phaseIs('Ready');
    await page.getByLabel("The rest of the new namespace's name").fill('extra');
    await page.keyboard.press('Enter');
    await button('Delete undo-extra').waitFor();

    await button('Delete').click();
    await shows(page.getByRole('dialog'), /can be restored for 1h.*undo-extra/);
    await page.keyboard.type('undo');
    await button('Delete tenant').click();
    await button('Restore').click();
    await phaseIs('Ready');
    expect((await stack.client.get('undo')).status.namespaces).toEqual(['undo-default', 'undo-extra']);
  });

  test("shows clusters and a tenant's state on each, and makes a role", async () => {
    await link('Clusters').click();
    await shows(card('Registered'), /local.*v1\.\d+.*Ready/);
    await link('Roles').click();
    await button('New role').click();
    await page.getByLabel('Name').fill('watcher');
    await button('Apply role').click();
    await shows(card('TenantRoles'), /watcher.*Synced/);
    await stack.kube.create(manifest('spread', { placement: { clusters: ['local', 'moon'] } }));
    await page.goto(`${url}/#/tenants/spread`);
    await shows(card('Clusters'), /local.*Succeeded.*moon.*no Cluster.*Failed/);
  });

  test("follows a rollout's waves, promotes it, and shows where a tenant's values come from", async () => {
    const rollout = { waves: [{ percent: 50 }], soak: '1h' };
    const at = (pods) => tenantClass('standard', { quota: { hard: { pods } } }, { rollout });
    await stack.put(at('5'));
    await Promise.all(['early', 'later'].map((name) => stack.apply(name, { class: 'standard' })));
    await link('Classes').click();
    await stack.put(at('6'));
    await shows(card('TenantClasses'), /Wave 1 50%\s*1 of 1.*Wave 2 the rest\s*0 of 1/);
    await button('Promote the rollout of standard').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Promote' }).click();
    await shows(card('TenantClasses'), /revision 2 is on 2 of 2 tenants/);
    await page.goto(`${url}/#/tenants/later`);
    await shows(card('Class'), /quota.hard.pods\s*6\s*class/);
  });

  test("shows a hook's error and abandons it; a member asks for access, and an approver grants it from the inbox", async () => {
    const [receiver, member] = await Promise.all([startReceiver(stack), account(stack, 'mel')]);
    receiver.answers.set('dns', ({ reply }) => reply(400, { message: MARKUP }));
    const olivia = { subject: { kind: 'ServiceAccount', name: 'olivia', namespace: 'tenantry-system' } };
    await stack.put(receiver.hook('dns'), approvalPolicy('signed', [olivia]));
    await stack.client.policies.wait('signed');
    await stack.put(
      manifest(
        'bank',
        { access: [{ role: 'view', subjects: [member.subject] }] },
        { labels: { dns: 'yes', signed: 'yes' } },
      ),
    );
    await page.goto(`${url}/#/tenants/bank`);
    await shows(card('Hooks'), /dns.*it answered 400: <img.*Failed/);
    await shows(card('Operations'), 'hook:dns');
    await hasNoMarkup();
    await button('Abandon dns').click();
    await page.getByLabel('Type dns to confirm').fill('dns');
    await button('Abandon hook').click();
    await phaseIs('Ready');
    receiver.close();

    const tab = await browser.newPage();
    await tab.goto(`${url}/#token=${member.token}`);
    await tab.getByRole('link', { name: 'bank' }).click();
    await tab.getByRole('button', { name: 'Ask for access' }).click();
    await tab.getByLabel('Reason').fill(MARKUP);
    await tab.getByRole('button', { name: 'Send request' }).click();
    await link('Requests').click();
    await shows(card('Waiting'), /bank: the role admin for 1h.*:mel.*<img.*waiting for an approver/);
    await hasNoMarkup();
    await page.getByRole('button', { name: /^Approve bank/ }).click();
    await button('Approve request').click();
    await shows(card('Decided'), /approved by .*olivia/);
    await shows(tab.getByRole('region', { name: 'Access' }), /admin.*:mel.*until/);
    await tab.close();
  });

  test("adds and removes a DataStore, and shows a tenant's control plane", async () => {
    await link('DataStores').click();
    await shows(page.getByRole('status'), 'Adding a DataStore takes the ClusterRole cluster-admin');
    expect(await button('Add a DataStore').isDisabled()).toBe(true);
    const olivia = { kind: 'ServiceAccount', name: 'olivia', namespace: 'tenantry-system' };
    await stack.put(binding(undefined, 'olivia-admin', 'cluster-admin', olivia));
    await eventually(() =>
      stack.may({ user: 'system:serviceaccount:tenantry-system:olivia' }, 'create', 'secrets', 'tenantry-system'),
    ).toBe(true);
    await page.reload();
    await button('Add a DataStore').click();
    await page.getByLabel('Name').fill('sql');
    await page.getByLabel('Driver').selectOption('MySQL');
    await page.getByLabel('Endpoints').fill(`127.0.0.1:${await freePort([])}`);
    await page.getByLabel('Username').fill('keeper');
    await button('Add DataStore').click();
    await shows(page.getByRole('alert'), /Nothing was stored.*ECONNREFUSED/);
    errors.length = 0;
    expect(await stack.kube.get('DataStore', 'sql')).toBeUndefined();
    const spec = { driver: 'MySQL', endpoints: [await page.getByLabel('Endpoints').inputValue()] };
    await stack.client.dataStores.add('sql', { spec, credentials: { username: 'keeper' } }, { untried: true });
    await page.reload();
    await shows(card('Registered'), /sql.*MySQL.*ECONNREFUSED.*Unusable/);
    await button('Remove sql').click();
    await button('Remove DataStore').click();
    await shows(card('Registered'), 'None yet');

    await stack.kube.create(manifest('own', dedicated()));
    await page.goto(`${url}/#/tenants/own`);
    await shows(card('Control plane'), 'v1.34.3, not rolled out yet');
    await shows(page.locator('main'), 'waiting for a DataStore');
  });

  test('adds a BackupStore, and lists what it holds', async () => {
    await link('Backups').click();
    await button('Add a BackupStore').click();
    await page.getByLabel('Name').fill('shelf');
    await page.getByLabel('Kind').selectOption('Folder');
    const folder = join(stack.dir, 'shelf');
    mkdirSync(join(folder, 'atlas'), { recursive: true });
    writeFileSync(join(folder, 'atlas/20300131-030000-5f2c81d0.jsonl.gz.age'), 'damaged');
    await page.getByLabel('Path on the workers').fill(folder);
    await button('Add BackupStore').click();
    await shows(card('Registered'), /shelf.*Ready/);
    await button('Make a tenant from atlas/20300131-030000-5f2c81d0').click();
    await page.getByLabel('Name').fill('copy');
    await button('Create tenant').click();
    await shows(page.getByRole('alert'), 'damaged');
    errors.length = 0;
    expect(await stack.kube.get('Tenant', 'copy')).toBeUndefined();
    await page.keyboard.press('Escape');
  });

  test("translates another product's manifest, says what is lost, and creates the tenant", async () => {
    const spec = {
      owners: [{ kind: 'Group', name: 'millers' }],
      podOptions: { additionalMetadata: { labels: { a: 'b' } } },
    };
    const source = { apiVersion: 'capsule.clastix.io/v1beta2', kind: 'Tenant', metadata: { name: 'mill' }, spec };
    await page.goto(`${url}/#/import`);
    await page.getByLabel('Their manifests').fill(stringify(source));
    await button('Translate').click();
    await shows(card('Our manifests'), /Lost:.*spec\.podOptions/);
    await button('Create the tenants and roles').click();
    await shows(page.getByRole('row'), /mill\s*Ready/);
    expect(await stack.may('millers', 'create', 'configmaps', 'mill-default')).toBe(true);
  });

  test('a viewer is offered no kubeconfig, and is told which role changes a tenant', async () => {
    await button('Sign out').click();
    await page.goto(`${url}/#/tenants/other`);
    await page.getByLabel('Kubernetes bearer token').fill(await stack.token('victor', 'tenantry:viewer'));
    await page.keyboard.press('Enter');
    await page.getByText('Changing this tenant takes the ClusterRole tenantry:operator.').waitFor();
    expect(await button('Download kubeconfig').count()).toBe(0);
  });

  test('an auditor finds who had access and who changed what, sees the fullest tenants, and checks the installation', async () => {
    await stack.apply('audited', { access: [grant('edit', MARKUP)], quota: { hard: { pods: '4' } } });
    await link('Audit').click();
    await card('Who has access').getByLabel('Tenant').fill('audited');
    await button('Show access').click();
    await shows(page.getByRole('row'), `Group ${MARKUP}`);
    await card('Who changed what').getByLabel('Tenant').fill('audited');
    await button('Show operations').click();
    await shows(card('Who changed what'), 'quota.hard.pods: unset → 4');
    await hasNoMarkup();

    await link('Usage').click();
    await shows(card('Fullest tenants').getByRole('row'), /audited.*0 of 4/);
    await button('Show usage').click();
    const [file] = await Promise.all([page.waitForEvent('download'), button('Download CSV').click()]);
    expect(readFileSync(await file.path(), 'utf8')).toMatch(/^TENANT,NAMESPACE,RESOURCE/);

    await link('Health').click();
    await button('Check now').click();
    await shows(page.getByRole('listitem'), /Workers: they poll/);
  });

  describe('in tabs of their own', () => testEdges(stack, () => ({ browser, url })));
});
