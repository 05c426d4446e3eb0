import { describe, expect, test } from 'vitest';
import { toManifests } from '../../src/client/manifests/index.js';
import { pathOf } from '../../src/platform/kube/kinds.js';
import { inParallel } from '../../src/platform/parallel.js';
import { tenantRole } from '../support/objects.js';
import { dedicated } from '../support/planes.js';
import { manifest } from '../support/stack.js';

const selector = { matchLabels: { a: 'b' }, matchExpressions: [{ key: 'k', operator: 'In', values: ['v'] }] };
const marks = { labels: { a: 'b' }, annotations: { a: 'b' } };
const ours = (kind, name, spec) => ({ ...manifest(name, spec), kind });
const peers = [{ podSelector: selector }, { ipBlock: { cidr: '10.0.0.0/8', except: ['10.1.0.0/16'] } }];

/** Small, since each is sent many times. Between them they hold every field that has a rule. */
const VALID = [
  manifest('p', { suspended: false, podSecurity: 'baseline', selfService: { maxNamespaces: 1 } }, marks),
  manifest('p', {
    namespaces: [{ name: 'n', adopt: true, ...marks }],
    deletion: { policy: 'Retain', gracePeriod: '1h' },
  }),
  manifest('p', {
    access: [
      {
        role: 'view',
        namespaces: ['p-default'],
        subjects: [
          { kind: 'ServiceAccount', name: 'bot', namespace: 'ci', apiGroup: '' },
          { kind: 'User', name: 'u', apiGroup: 'rbac.authorization.k8s.io' },
        ],
      },
    ],
  }),
  manifest('p', { quota: { hard: { pods: 3, 'requests.cpu': '2' } }, placement: { clusters: ['local'] } }),
  manifest('p', {
    class: 'c',
    nodes: { selector: { a: 'b' }, tolerations: [{ key: 'k', operator: 'Equal', value: 'v', effect: 'NoSchedule' }] },
    allowed: { externalIPs: ['10.0.0.0/8'] },
    selfService: { maxNamespaces: 1, allowedLabels: ['a'] },
  }),
  manifest('p', {
    namespaces: [{ name: 'n', podSecurity: 'baseline', quota: { min: { pods: 1 }, max: { pods: 2 } } }],
    quota: { hard: { pods: 3 }, scoped: [{ name: 's', scopes: ['BestEffort'], hard: { pods: 1 } }] },
  }),
  manifest('p', {
    resources: [
      { copy: { kind: 'Secret', namespace: 'n', name: 's' }, namespaces: ['p-default'] },
      { object: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'c', ...marks } } },
    ],
  }),
  ours('TenantClass', 'p', { locked: ['podSecurity'], rollout: { waves: [{ percent: 25 }], soak: '1h' } }),
  manifest('p', {
    limits: [{ type: 'Container', min: { cpu: '1' }, max: { cpu: '2' }, maxLimitRequestRatio: { cpu: 2 } }],
  }),
  manifest('p', {
    network: {
      policies: [
        {
          name: 'x',
          namespace: 'p-default',
          spec: {
            policyTypes: ['Egress'],
            egress: [{ to: peers, ports: [{ port: 80, endPort: 90 }, { port: 'http' }] }],
          },
        },
      ],
    },
  }),
  manifest('p', {
    allowed: {
      registries: ['ghcr.io'],
      storageClasses: ['fast'],
      serviceTypes: ['NodePort'],
      ingressHosts: ['*.example.com'],
    },
  }),
  ...[
    { service: { type: 'LoadBalancer', address: 'a.example', nodePort: 30_000, sourceRanges: ['10.0.0.0/8'] } },
    { route: { hostname: 'a.example', gateway: { name: 'g', namespace: 'n' } }, certificateLifetime: '1d' },
    { backup: { store: 's', schedule: '0 3 * * *', timeZone: 'UTC', keep: 2 }, network: { podCidrs: ['10.1.0.0/16'] } },
    { oidc: { issuerUrl: 'https://a.example', clientId: 'c' }, admissionPlugins: { disable: ['Priority'] } },
    { kine: { image: 'a/b', extraArgs: { v: '2' } }, extraVolumes: [{}] },
  ].map((fields) => manifest('p', { controlPlane: { version: dedicated().controlPlane.version, ...fields } })),
  tenantRole(
    'p',
    { tenant: 't', rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get'], resourceNames: ['x'] }] },
    { a: 'b' },
  ),
  ours('Cluster', 'p', {
    kubeconfigSecret: 's',
    namespaceLabels: { a: 'b' },
    credentials: {
      issuer: 'ServiceAccountToken',
      lifetime: '1h',
      server: 'https://a.example',
      certificateAuthorityData: 'YQ==',
    },
  }),
  manifest('p', { expiresAt: '2040-01-31T09:00:00Z' }),
  ours('Hook', 'p', { http: { url: 'https://a.example', secret: 's', timeout: '5s' }, after: ['b'], required: true }),
  ours('Hook', 'p', { workflow: { type: 't', taskQueue: 'q' } }),
  ours('ApprovalPolicy', 'p', { approvers: [{ kind: 'Group', name: 'g' }], actions: ['delete'], maxDuration: '1h' }),
  ours('DataStore', 'p', { driver: 'MySQL', endpoints: ['db:3306'], maxTenants: 1 }),
  ours('BackupStore', 'p', { folder: '/backups' }),
  ours('BackupStore', 'p', { s3: { bucket: 'bucket', prefix: 'a/b', endpoint: 'https://a.example', region: 'r' } }),
];

const TEXTS = [
  '',
  'a',
  'A',
  'a.b',
  'a/b',
  'a b',
  'a\n',
  'é',
  '0',
  '*',
  'a'.repeat(64),
  'a'.repeat(254),
  '😀'.repeat(300),
];
const LONG_KEY = `${Array(4).fill('a'.repeat(62)).join('.')}/${'b'.repeat(63)}`;
const KEYS = ['', 'A', 'a b', 'Example.com/a', 'example.com/A', 'tenantry.io/a', 'a/b/c', 'a'.repeat(64), LONG_KEY];
const ADDRESSES = [
  '10.0.0.1',
  '010.0.0.1',
  '::1',
  '::ffff:10.0.0.1',
  '::ffff:a00:1',
  '64:ff9b::10.0.0.1',
  'FD00::1',
  'fe80::1%eth0',
];
/** Near misses, by the value that they stand in for. */
const SIMILAR = [
  [
    /^10\./,
    [
      '0.0.0.0/0',
      '10.1.0.1/16',
      '10.0.0.0/08',
      '10.0.0.0/33',
      ...ADDRESSES.map((address) => `${address}/${address.includes(':') ? 128 : 32}`),
    ],
  ],
  [/^a\.example$/, ADDRESSES],
  [/^1[hd]$/, ['0s', '59s', '10m', '3651d', '1h30m', '1m1h', '1.5h', '99999d']],
  [/^[12]$/, ['0.5', '1e3', '1E', '+1', '-1', '1Ki', '1ki', '100m', '1n', '.5', '5.', '1e-9', '1e30']],
  [
    /^UTC$/,
    [
      'utc',
      'Local',
      'Europe/Berlin',
      'Europe/berlin',
      'Asia/Kolkata',
      'Asia/kolkata',
      'EST',
      'PST',
      'Etc/GMT+1',
      '+01:00',
      'Mars/Olympus',
    ],
  ],
  [/^0 3/, ['@daily', '0 3 1 * 1', '*/5 * * * *', '0 3 31 2 *', '0 3 * * MON']],
  [/^https:/, ['http://a.example', 'https://a.example/', 'https://a.example/\u00a0', 'https://a.example/\v']],
];

/** Each value that differs from this one in one place, with the path to that place. */
function* changesOf(value, path = []) {
  const instead = (others) => others.map((other) => ({ path, other, value: other }));
  if (typeof value === 'string')
    yield* instead([1, ...TEXTS, ...SIMILAR.flatMap(([like, others]) => (like.test(value) ? others : []))]);
  else if (typeof value === 'number') yield* instead([-1, 0, 1, 1.5, 65_536, 2 ** 31, '1']);
  else if (typeof value === 'boolean') yield* instead(['true', !value]);
  else if (Array.isArray(value)) {
    yield* instead([[], {}, [...value, value[0]], [null]]);
    for (const [index, item] of value.entries())
      for (const change of changesOf(item, [...path, index]))
        yield { ...change, value: value.with(index, change.value) };
  } else {
    yield* instead([{}, []]);
    const keys = /[lL]abels$|^(annotations|hard|extraArgs)$/.test(path.at(-1)) ? KEYS : ['unknown'];
    for (const key of keys) yield { path, other: `+${key}`, value: { ...value, [key]: '1' } };
    for (const [key, field] of Object.entries(value)) {
      for (const other of [undefined, null]) yield { path: [...path, key], other, value: { ...value, [key]: other } };
      for (const change of changesOf(field, [...path, key]))
        yield { ...change, value: { ...value, [key]: change.value } };
    }
  }
}

function refusalByUs(value) {
  try {
    return void toManifests([{ value }]);
  } catch (error) {
    return error.message;
  }
}

/** The CLI's schemas and the API server's CRDs and policies are made from one source, in two languages. */
export function schemaParity(stack) {
  const refusalByServer = (value) =>
    stack.kube
      .with({ dryRun: true, strict: true, timeoutMs: 60_000 })
      .request('POST', pathOf(value.kind), { body: value })
      .then(
        () => undefined,
        (error) => (expect([400, 403, 422], error.message).toContain(error.status), error.message),
      );

  describe('the CLI and the API server', () => {
    test('both accept the manifests that the next test changes, in a server-side apply too', async () => {
      expect(VALID.map(refusalByUs).filter(Boolean)).toEqual([]);
      await inParallel(VALID, (value) => stack.kube.with({ dryRun: true }).apply(value));
    });

    test('agree on manifests that are changed in one place', async () => {
      const all = VALID.flatMap(({ apiVersion, kind, ...fields }) =>
        [...changesOf(fields)]
          .filter(({ path }) => path.length > 0)
          .map((change) => ({ ...change, value: { apiVersion, kind, ...change.value } })),
      );
      expect(all.length).toBeGreaterThan(1000);
      const disputes = await inParallel(all, async ({ path, other, value }) => {
        const [us, server] = [refusalByUs(value), await refusalByServer(value)];
        // The API server drops a field with no value. Where that would widen access or lift a limit, we refuse it.
        if (!us === !server || (us && other === null)) return [];
        const shown = String(JSON.stringify(other)).slice(0, 40);
        return `${value.kind} ${path.join('.')} = ${shown}: only ${us ? 'we refuse' : 'the server refuses'}: ${(us ?? server).slice(-130)}`;
      });
      expect(disputes.flat().join('\n')).toBe('');
    });
  });
}
