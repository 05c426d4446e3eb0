// Which folder may import which, types included. docs/architecture.md gives the reasons.

/** Any feature's files of these names may be imported from outside it. */
const ENTRIES =
  'schema defaults kind state plan policies steps activities watch verbs client commands routes panel page'.split(' ');

/** The other files that each feature offers. */
const MORE_ENTRIES = {
  access: ['revocation', 'saved-bindings', 'temporary'],
  approvals: ['claims', 'coverage', 'status', 'summary'],
  classes: ['assigned', 'fields', 'origins', 'planned', 'progress'],
  clusters: ['member-clusters', 'membership'],
  'control-plane': [
    'backup/object-store',
    'conflicts',
    'drift',
    'hibernation/order',
    'hosting/images',
    'keys',
    'objects',
    'read-hosting',
    'storage/drivers/etcd',
  ],
  credentials: ['issuers', 'kubeconfig'],
  deletion: ['brake', 'cluster-objects'],
  gateway: ['flags'],
  history: ['authors', 'changes', 'due', 'grants', 'query', 'store/progress', 'visible', 'webhook'],
  hooks: ['due', 'notices', 'payloads', 'status'],
  hosts: ['webhook'],
  import: ['sources', 'take-over'],
  install: ['foundation'],
  namespaces: ['adoption', 'handovers'],
  quota: ['balancer/install-webhook', 'balancer/serve-webhook', 'demand', 'limits', 'status'],
  resources: ['contents', 'read', 'source-cache', 'sources', 'wanted'],
  'self-service': ['deleted-claims', 'rivals'],
  repair: ['drift', 'sweep-schedule'],
  usage: ['fullest'],
  volumes: ['webhook'],
};

const entries = [
  `^src/features/.+/(${ENTRIES.join('|')})\\.tsx?$`,
  ...Object.entries(MORE_ENTRIES).map(([feature, files]) => `^src/features/${feature}/(${files.join('|')})\\.tsx?$`),
];

export const rule = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    rule('no-cycles', {}, { circular: true }),
    rule('platform-knows-no-feature', { path: '^src/platform/' }, { path: '^src/', pathNot: '^src/platform/' }),
    rule(
      'features-only-through-entries',
      { path: '^src/(features/[^/]+/|[^/]+)' },
      { path: '^src/features/', pathNot: ['^src/$1', ...entries] },
    ),
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
