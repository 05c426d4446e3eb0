import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../../src/dev/ports.js';
import { launchChromium } from '../../support/chromium.js';
import { eventually } from '../../support/eventually.js';
import { binding, pod, send } from '../../support/objects.js';
import { grant, run, TestStack } from '../../support/stack.js';
import { helmInstall } from '../gateway/clients.js';
import { startProvider } from './provider.js';

const stack = new TestStack();
let provider, browser, api, gateway, loginPort;

const startApi = (clientId, port) =>
  stack.session.startApi(
    [
      '--listen',
      `127.0.0.1:${port}`,
      '--oidc-issuer',
      provider.issuer,
      '--oidc-client-id',
      clientId,
      '--gateway',
      gateway.url,
    ],
    { NODE_EXTRA_CA_CERTS: provider.caFile },
  );

beforeAll(async () => {
  const port = await freePort([]);
  loginPort = await freePort([port]);
  provider = await startProvider(
    ['kubernetes', 'untrusted'],
    [`http://127.0.0.1:${port}/auth/callback`, `http://127.0.0.1:${loginPort}/callback`],
  );
  // So many groups make a token that no one cookie holds.
  const padding = Array.from({ length: 200 }, (_, index) => `some-department-${index}`);
  provider.groups = { dana: ['acme-devs', ...padding], vic: ['acme-viewers'], pat: ['platform'] };
  const flags = {
    'issuer-url': provider.issuer,
    'client-id': 'kubernetes',
    'ca-file': provider.caFile,
    'groups-claim': 'groups',
    'username-prefix': 'sso:',
  };
  await stack.start({ apiServerFlags: Object.entries(flags).map(([name, value]) => `--oidc-${name}=${value}`) });
  gateway = await stack.session.startGateway();
  [api, browser] = await Promise.all([
    startApi('kubernetes', port),
    launchChromium(),
    stack.apply('acme', {
      access: [grant('owner', 'acme-devs'), grant('view', 'acme-viewers')],
      selfService: { maxNamespaces: 3 },
    }),
    stack.apply('rival'),
    stack.kube.create(binding(undefined, 'platform', 'tenantry:operator', 'platform')),
  ]);
  await stack.readyForPods('acme-default', 'rival-default');
  for (const tenant of ['acme', 'rival']) await send(stack.kube, pod(`${tenant}-default`, `of-${tenant}`));
});

afterAll(async () => {
  await browser?.close();
  await stack.stop();
  provider?.stop();
});

/** A browser of its own, which keeps every address that it asks for and every 403 that it gets. */
async function newPage() {
  const context = await browser.newContext({ ignoreHTTPSErrors: true });
  onTestFinished(() => context.close());
  // The provider's pages name a web font.
  await context.route(
    (url) => !['127.0.0.1', 'localhost'].includes(url.hostname),
    (route) => route.abort(),
  );
  const page = Object.assign(await context.newPage(), { asked: [], forbidden: [] });
  page.on('request', (request) => page.asked.push(request.url()));
  page.on('response', (response) => response.status() === 403 && page.forbidden.push(response.url()));
  return page;
}

async function atProvider(page, login) {
  await page.locator('[name=login]').fill(login);
  await page.locator('[name=password]').fill('any');
  await page.getByRole('button', { name: 'Sign-in' }).click();
  await page.getByRole('button', { name: 'Continue' }).click();
}

async function signedIn(login, hash = '', { url } = api) {
  const page = await newPage();
  await page.goto(`${url}/${hash}`);
  await page.getByRole('link', { name: /Sign in with localhost/ }).click();
  await atProvider(page, login);
  return page;
}

const shows = (page, text) => page.getByText(text).first().waitFor();
const offered = async (page) => (await page.locator('nav a, .heading .actions > *').allInnerTexts()).sort();

/** A member's machine: `tenantry` and `kubectl` on PATH, and a browser that only notes where it is sent. */
function machine(name, kubeconfig) {
  const home = join(stack.dir, name);
  mkdirSync(home);
  writeFileSync(join(home, 'browser'), `#!/bin/sh\necho "$1" > ${home}/opened\n`, { mode: 0o755 });
  const env = {
    HOME: home,
    PATH: `${join(stack.dir, 'bin')}:${process.env.PATH}`,
    KUBECONFIG: kubeconfig,
    BROWSER: join(home, 'browser'),
    NODE_EXTRA_CA_CERTS: provider.caFile,
    KUBECACHEDIR: join(home, 'cache'),
  };
  return { home, env, run: (command, ...args) => run(command, args, { env }) };
}

test('a member with only a browser and kubectl signs in, and works in their own tenant alone', async () => {
  const page = await signedIn('dana');
  await shows(page, 'sso:dana');
  await page.getByRole('link', { name: 'acme', exact: true }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Kubeconfig with sign-in' }).click(),
  ]);
  const text = readFileSync(await download.path(), 'utf8');
  expect(text).toContain(gateway.url);
  expect(text).not.toMatch(/client-key|token/);
  const dana = machine(
    'dana',
    stack.file(text.replace('- login\n', `- login\n          - --listen=127.0.0.1:${loginPort}\n`)),
  );

  const first = dana.run('kubectl', 'get', 'namespaces', '-o', 'name');
  await eventually(() => readFileSync(join(dana.home, 'opened'), 'utf8')).toMatch(/code_challenge=.*\n/);
  expect((await fetch(`http://127.0.0.1:${loginPort}/callback?code=c&state=other`)).status).toBe(404);
  await page.goto(readFileSync(join(dana.home, 'opened'), 'utf8'));
  await page.getByRole('button', { name: 'Continue' }).click();
  await shows(page, 'You are signed in');
  expect(await first).toMatchObject({ code: 0, stdout: 'namespace/acme-default\n' });

  const grants = provider.grants.length;
  expect((await dana.run('kubectl', 'get', 'pods', '-A', '-o', 'name')).stdout).toBe('pod/of-acme\n');
  expect(await helmInstall(stack, dana.env, '-n', 'acme-shop')).toMatchObject({ code: 0 });
  expect((await dana.run('kubectl', 'get', 'pods', '-n', 'rival-default')).stderr).toContain('Forbidden');
  expect((await dana.run('tenantry', 'history', 'acme')).stdout).toContain('by sso:dana');
  expect((await dana.run('tenantry', 'get', '--server', api.url)).stdout).toMatch(/^NAME.*\nacme .*\n$/);
  expect(provider.grants, 'all from its cache').toHaveLength(grants);

  const folder = join(dana.home, 'cache/tenantry-login');
  const file = join(folder, readdirSync(folder)[0]);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), expiresAt: 0 }));
  const together = await Promise.all([1, 2, 3].map(() => dana.run('kubectl', 'get', 'namespaces')));
  expect(together.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(provider.grants.slice(grants).map(({ type }) => type)).toEqual(['refresh_token']);

  const { revoked } = provider;
  expect(await dana.run('tenantry', 'logout')).toMatchObject({ code: 0 });
  expect([readdirSync(folder), provider.revoked]).toEqual([[], revoked + 1]);
});

test('a device code signs in on a machine without a browser, and no token is printed', async () => {
  const flags = ['--oidc-issuer', provider.issuer, '--oidc-client-id', 'kubernetes'];
  const { stdout } = await stack.cli(['kubeconfig', 'acme', '--oidc', ...flags]);
  const vic = machine('vic', stack.file(stdout));
  const login = spawn('tenantry', ['login', '--device-code'], { env: vic.env });
  let printed = '';
  for (const stream of [login.stdout, login.stderr]) stream.on('data', (chunk) => (printed += chunk));
  await eventually(() => printed).toMatch(/enter the code \S+\n/);
  const [, url, code] = /Open (\S+) and enter the code (\S+)/.exec(printed);
  const page = await newPage();
  await page.goto(url);
  await page.locator('[name=user_code]').fill(code);
  await page.getByRole('button', { name: 'Continue' }).click();
  await shows(page, 'Confirm Device');
  await page.getByRole('button', { name: 'Continue' }).click();
  await atProvider(page, 'vic');
  await eventually(() => login.exitCode).toBe(0);
  expect(printed).not.toContain('eyJ');
  expect((await vic.run('kubectl', 'get', 'pods', '-o', 'name')).stdout).toBe('pod/of-acme\n');
});

test("the console offers what a person's groups allow, and names the role for the rest", async () => {
  const [owner, viewer, operator] = await Promise.all(
    ['dana', 'vic', 'pat'].map((login) => signedIn(login, '#/tenants/acme')),
  );
  for (const page of [owner, viewer]) {
    await shows(page, 'Changing this tenant takes the ClusterRole tenantry:operator.');
    expect(await offered(page)).toEqual(['Kubeconfig with sign-in', 'Requests']);
  }
  await owner.getByRole('button', { name: 'Add namespace' }).waitFor();
  await shows(viewer, 'Adding a namespace takes the role owner in this tenant.');
  expect(await viewer.getByRole('button', { name: /namespace|Delete/ }).count()).toBe(0);
  for (const [hash, role] of [
    ['new', 'operator'],
    ['clusters', 'viewer'],
    ['tenants/acme/edit', 'operator'],
  ]) {
    await viewer.goto(`${api.url}/#/${hash}`);
    await shows(viewer, `This page takes the ClusterRole tenantry:${role}.`);
  }
  await viewer.goto(`${api.url}/#/`);
  await viewer.getByRole('link', { name: 'acme', exact: true }).waitFor();
  expect(await viewer.locator('main').innerText()).not.toMatch(/rival|New tenant/);

  await eventually(() => offered(operator)).toEqual(
    expect.arrayContaining(['Edit', 'Suspend', 'Rotate', 'Delete', 'Download kubeconfig', 'Clusters']),
  );
  await operator.getByRole('link', { name: 'Hooks' }).click();
  await shows(operator, 'Changing a hook takes the ClusterRole cluster-admin.');
  expect([owner, viewer, operator].flatMap(({ forbidden }) => forbidden)).toEqual([]);
});

test('the console refreshes and signs out, with no token in a URL, a log or where scripts can read', async () => {
  provider.tokenSeconds = 3;
  onTestFinished(() => void (provider.tokenSeconds = 3600));
  const page = await signedIn('vic');
  await shows(page, 'sso:vic');
  provider.groups.vic = ['platform'];
  provider.tokenSeconds = 3600;
  // The groups of a refreshed token count.
  await eventually(async () => {
    await page.reload();
    await page.getByRole('link', { name: 'acme', exact: true }).waitFor();
    return page.getByRole('link', { name: 'rival', exact: true }).count();
  }).toBe(1);

  expect(await page.evaluate('[document.cookie, localStorage.length, sessionStorage.length]')).toEqual(['', 0, 0]);
  expect(
    await page.evaluate("fetch('v1/tenants').then(({ status }) => status)"),
    "the cookie alone, as another site's form sends it",
  ).toBe(401);
  const written = [
    ...page.asked,
    ...['serve', 'gateway'].map((name) => readFileSync(join(stack.dir, `logs/${name}.log`), 'utf8')),
  ].join();
  for (const token of provider.grants.flatMap((one) => [one.id_token, one.refresh_token, one.access_token]))
    expect(written).not.toContain(token);

  const { revoked } = provider;
  await page.getByRole('button', { name: 'Sign out' }).click();
  await shows(page, 'Sign in to Tenantry');
  expect([await page.context().cookies(api.url), provider.revoked]).toEqual([[], revoked + 1]);
});

test("a return that wasn't asked for, and a client that the cluster doesn't trust, are named", async () => {
  const page = await newPage();
  await page.goto(`${api.url}/auth/callback?code=c&state=s`);
  await shows(page, 'That sign-in was begun in another browser');
  const other = await startApi('untrusted', 0);
  await shows(await signedIn('dana', '', other), "the cluster doesn't trust this provider or client");
});
