import fc from 'fast-check';
import pLimit from 'p-limit';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { pluralOfKind } from '../../../src/platform/kube/kinds.js';
import { unpack } from '../../../src/platform/packed.js';
import { isSettled } from '../../../src/tenant/settled.js';
import { eventually } from '../../support/eventually.js';
import { startProxy } from '../../support/proxy.js';
import { grant, manifest, TestStack } from '../../support/stack.js';

/** `npm test` and `npm run test:recovery` run a seeded slice, and `npm run test:faults` everything. */
export const FULL = process.env.TENANTRY_FAULTS === 'all';
export const SEED = Number(process.env.TENANTRY_SEED ?? 1);

export const some = (items, count, seed = SEED) =>
  FULL ? items : fc.sample(fc.shuffledSubarray(items, { minLength: count, maxLength: count }), { seed, numRuns: 1 })[0];
export const together = (items, work) => pLimit(8).map(items, work);

/** Every tenant here is named like this, so that a request can be told to be that tenant's. */
const NAME = /zq\d+x/;

const policy = (port) => ({ name: 'open', spec: { ingress: [{ ports: [{ port }] }] } });

/** What history doesn't list: reports, the trail of a signing request, and a write that only moves a resourceVersion. */
const isChange = ({ method, url, body }) =>
  !/\/(events|certificatesigningrequests|tenants)\b|\/status\b/.test(url) &&
  !(method === 'PUT' && body.includes('"tenantry.io/fence"'));

/** As history names it, but with the plural for the kind. */
function objectOf({ method, url, body }) {
  const path = decodeURIComponent(url.split('?')[0]).replace(/^\/(api\/v1|apis\/[^/]+\/[^/]+)\//, '');
  const parts = [...path.split('/'), ...(method === 'POST' ? [JSON.parse(body).metadata.name] : [])];
  return (parts.length === 4 ? [parts[2], parts[1], parts[3]] : parts).join('/');
}

/** Between them, the phases make every kind of write: create, change, release, prune and delete. */
export const SPECS = {
  create: (name) => ({
    namespaces: [{ name: `${name}-a`, labels: { old: '1' } }, { name: `${name}-b` }],
    access: [grant('admin', 'stays', 'leaves'), grant('view', 'viewers')],
    quota: { hard: { pods: 10 } },
    limits: [{ type: 'Container', max: { cpu: '1' } }],
    network: { policies: [policy(80)] },
  }),
  update: (name) => ({
    namespaces: [{ name: `${name}-a`, labels: { new: '1' } }, { name: `${name}-c` }],
    access: [grant('admin', 'stays', 'joins')],
    quota: { hard: { pods: 6 } },
    network: { policies: [policy(81)] },
  }),
};
export const PHASES = ['create', 'update', 'delete'];

/** A stack whose workers reach the API server through the fault proxy, and the oracle that judges a run against a clean one. */
export class Rig extends TestStack {
  proxy;
  /** By tenant: decides the fate of each of its writes. */
  faults = new Map();
  /** Decides first, for any request; answers true if it took the request. */
  weather;
  /** What a run with no fault wrote and left, by phase. */
  clean = {};
  /** Off while Temporal's database is being wiped. */
  keepsHistory = true;
  #writes = new Map();
  #names = 0;

  async start(options) {
    await super.start({ ...options, worker: false });
    // Tenants are deleted here as kubectl would, and far more than ten.
    await this.client.install({ deletionBrake: { deletions: 10_000 } });
    // Its notes are no step's writes, and whether it hears of a request would depend on which worker is alive.
    const webhooks = { webhooks: [{ name: 'authors.tenantry.io', $patch: 'delete' }] };
    await this.kubectl([
      'patch',
      'validatingwebhookconfiguration',
      'quota.tenantry.io',
      '-p',
      JSON.stringify(webhooks),
    ]);
    this.proxy = await startProxy(this);
    this.proxy.intercept = (exchange) => this.#intercept(exchange);
    this.worker = await this.startWorker();
  }

  async stop() {
    await super.stop();
    this.proxy?.close();
  }

  startWorker(args = []) {
    return this.session.startWorker(args, { KUBECONFIG: this.proxy.kubeconfig });
  }

  freshName() {
    return `zq${(this.#names += 1)}x`;
  }

  async #intercept(exchange) {
    const [tenant] = (exchange.isWrite && NAME.exec(exchange.url + exchange.body)) || [];
    if (!tenant) return (await this.weather?.(exchange)) || exchange.forward();
    const created = exchange.method === 'POST' ? `/${JSON.parse(exchange.body).metadata.name}` : '';
    const what = `${exchange.method} ${exchange.url.split('?')[0]}${created}`
      .replaceAll(tenant, 'T')
      .replace(/[0-9a-f]{16}/, 'ID');
    const log = this.writesOf(tenant);
    const entry = { what, key: `${what} #${log.filter((earlier) => earlier.what === what).length + 1}` };
    log.push(entry);
    if (isChange(exchange)) entry.object = objectOf(exchange);
    const noting = (send) => async () => (entry.status = await send());
    const write = { ...exchange, ...entry, forward: noting(exchange.forward), land: noting(exchange.land) };
    return (await this.weather?.(write)) || (await this.faults.get(tenant)?.(write)) || write.forward();
  }

  writesOf(tenant) {
    if (!this.#writes.has(tenant)) this.#writes.set(tenant, []);
    return this.#writes.get(tenant);
  }

  /** Writes the Tenant as kubectl would, until the API server takes it. */
  request(name, spec) {
    return eventually(async () => {
      const live = await this.kube.get('Tenant', name);
      const kube = this.kube.with({ fieldManager: 'gitops' });
      if (spec) await (live ? kube.replace({ ...live, spec }) : kube.create(manifest(name, spec)));
      else if (live) await this.kube.delete(live);
      return true;
    }).toBe(true);
  }

  settles(name, phase = 'Ready') {
    return eventually(async () => {
      const tenant = await this.kube.get('Tenant', name);
      return !tenant
        ? 'gone'
        : isSettled(tenant)
          ? tenant.status.phase
          : `${name}: ${JSON.stringify(tenant.status?.conditions?.[0])}`;
    }).toBe(phase);
  }

  /** All that the cluster holds of a tenant, without what differs from one to the next. */
  async stateOf(name) {
    const selector = { labelSelector: `tenantry.io/released-from=${name}` };
    const objects = { ...(await this.objectsOf(name)), released: await this.kube.list('Namespace', selector) };
    objects.requests = await this.kube.list('CertificateSigningRequest', {
      labelSelector: `tenantry.io/tenant=${name}`,
    });
    const volatile =
      /^(uid|resourceVersion|generation|observedGeneration|creationTimestamp|managedFields|lastTransitionTime|used|kubeconfig|expiresAt|renewAt|heldUntil|deletionTimestamp|tenantry.io\/(fence|credential|restored-from))$/;
    const text = JSON.stringify(objects, (key, value) =>
      volatile.test(key) ? undefined : key === 'recorded' ? unpack(value.state) : value,
    );
    return JSON.parse(
      text
        .replaceAll(name, 'T')
        .replace(/until \d[^"]+/g, 'until TIME')
        .replace(/\b[0-9a-f]{16}\b/g, 'ID'),
    );
  }

  /** How often each object was created or deleted. Events differ by design, and each attempt at a certificate needs its own request. */
  #counts(writes) {
    const counts = {};
    for (const { what, status } of writes) {
      if (/^(POST|DELETE) /.test(what) && status < 300 && !/events|certificatesigningrequests/.test(what))
        counts[what] = (counts[what] ?? 0) + 1;
    }
    return counts;
  }

  /** The objects that were written, and that no operation since then lists under the name of whoever asked. */
  async #missingFromHistory(name, phase, since) {
    const asker = phase === 'delete' ? 'unknown' : 'gitops';
    const records = (await this.history(name)).filter(
      ({ startedAt, operation, actor }) =>
        Date.parse(startedAt) >= since && actor.name === (operation === 'repair' ? 'tenantry' : asker),
    );
    const listed = records
      .flatMap(({ steps }) => steps.flatMap(({ changes }) => changes))
      .map(({ object }) => object.replace(/^\w+/, pluralOfKind));
    const written = this.writesOf(name).filter(({ object, status }) => object && status < 300);
    expect(written).not.toEqual([]);
    const isRecorded = records.some(({ gained, lost }) => gained?.length || lost?.length);
    const unlisted = written.map(({ object }) => object).filter((object) => !listed.includes(object));
    return isRecorded ? unlisted : [...unlisted, 'who gained or lost access'];
  }

  /** Runs one phase, and holds its end state and its creates and deletes to the clean run's, and its history to its writes. */
  async runPhase(name, phase) {
    this.#writes.delete(name);
    const since = Date.now();
    await this.request(name, SPECS[phase]?.(name));
    await this.settles(name, phase === 'delete' ? 'gone' : 'Ready');
    this.clean[phase] ??= { state: await this.stateOf(name), writes: [...this.writesOf(name)] };
    await eventually(() => this.stateOf(name)).toEqual(this.clean[phase].state);
    const allowed = this.#counts(this.clean[phase].writes);
    const excess = Object.entries(this.#counts(this.writesOf(name))).filter(
      ([what, count]) => count > (allowed[what] ?? 0),
    );
    expect(excess, `${name} in ${phase}`).toEqual([]);
    if (this.keepsHistory) await eventually(() => this.#missingFromHistory(name, phase, since)).toEqual([]);
    if (phase === 'delete') return;

    const { steps } = await this.client.plan(manifest(name, SPECS[phase](name)));
    expect(
      steps.flatMap(({ changes }) => changes),
      'a further pass would write',
    ).toEqual([]);
    await eventually(async () =>
      this.kube.get('Secret', `${name}.kubeconfig`, 'tenantry-system').then(async ({ data }) =>
        this.worksIn(
          this.file(
            Buffer.from(data.kubeconfig, 'base64')
              .toString()
              .replace(/server: .*/, `server: ${this.servers.server}`),
          ),
          `${name}-a`,
        ),
      ),
    ).toBe(true);
  }

  /** `before` may set up each phase's fault. */
  async lifecycle(name = this.freshName(), before = () => {}) {
    for (const phase of PHASES) {
      await before(phase, name);
      await this.runPhase(name, phase);
    }
    return name;
  }
}

export function useRig(options = {}) {
  const rig = new Rig();
  beforeAll(async () => {
    await rig.start(options);
    await rig.lifecycle();
  });
  afterEach(() => void Object.assign(rig, { weather: undefined, keepsHistory: true }));
  afterAll(() => rig.stop());
  return rig;
}
