import { Option, type Command } from 'commander';
import { TENANT_VERBS } from '../client/verbs.js';
import { accessCommands } from '../features/access-report/commands.js';
import { requestCommands } from '../features/approvals/commands.js';
import { rolloutCommands } from '../features/classes/commands.js';
import { controlPlaneCommands } from '../features/control-plane/commands.js';
import { credentialCommands } from '../features/credentials/commands.js';
import { doctorCommands } from '../features/doctor/commands.js';
import { gatewayCommands, gatewayOptions } from '../features/gateway/commands.js';
import { historyCommands } from '../features/history/commands.js';
import { importCommands } from '../features/import/commands.js';
import { installCommands } from '../features/install/commands.js';
import { namespaceCommands } from '../features/self-service/commands.js';
import { providerOptions, signInCommands } from '../features/sign-in/commands.js';
import { uninstallCommands } from '../features/uninstall/commands.js';
import { usageCommands } from '../features/usage/commands.js';
import { ROLES } from '../tenant/names.js';
import { WORKER_DEFAULTS } from '../worker/defaults.js';
import { define, waiting } from './define.js';
import {
  address,
  addressRanges,
  count,
  files,
  httpUrl,
  listed,
  listen,
  logLevel,
  output,
  pairs,
  recursive,
  repeated,
  seconds,
  selector,
} from './flags.js';
import { getCommand } from './get-command.js';
import { kindCommands } from './kind-commands.js';
import { rootCommand } from './root-command.js';
import { verbCommands } from './verb-commands.js';

function setUpCommands(program: Command): void {
  program.commandsGroup('Running Tenantry:');
  define(
    program,
    'dev',
    'Run a whole local stack: Kubernetes, Temporal, a worker, the gateway, the API and the console',
    async () => (await import('./dev.js')).dev,
    [
      'tenantry dev --example',
      'tenantry dev --clusters 3 --example',
      'tenantry dev --dir ./stack --bin-dir ~/kubernetes/bin',
    ],
  )
    .option('--dir <folder>', 'where to keep its state (default: ~/.local/state/tenantry/dev)')
    .option('--bin-dir <folder>', 'a folder with etcd, kube-apiserver, kube-controller-manager, kubectl and temporal')
    .option('--clusters <n>', 'how many clusters to run: local, member-1 and so on', count, 1)
    .option('--pods', 'add a real node and stores, for control planes; takes root on Linux')
    .option('--versions <versions>', 'with --pods: further Kubernetes versions for the node, from conda-forge', listed)
    .option('--example', 'provision the example tenant "acme", unless it exists');

  installCommands(program);
  uninstallCommands(program);
  doctorCommands(program);

  define(
    program,
    'worker',
    'Run the workflows, and the watches that start them',
    async () => (await import('./worker.js')).worker,
    ['tenantry worker', 'TEMPORAL_ADDRESS=temporal.example.com:7233 tenantry worker --log-level debug'],
  )
    .addOption(logLevel())
    .addOption(listen('where to serve health and metrics; port 0 picks one', '127.0.0.1:0'))
    .addOption(
      new Option('--sweep-every <duration>', 'how often to look for renewals and missed work')
        .argParser(seconds)
        .default(WORKER_DEFAULTS.sweepEverySeconds, '3m'),
    )
    .addOption(
      new Option('--sample-every <duration>', 'how often to record usage')
        .argParser(seconds)
        .default(WORKER_DEFAULTS.sampleEverySeconds, '5m'),
    )
    .option('--no-usage', "don't record usage, which takes the right to list pods and volume claims")
    .addOption(
      new Option(
        '--stalled-after <duration>',
        'fail /healthz once work has waited this long while this worker did none',
      )
        .argParser(seconds)
        .default(WORKER_DEFAULTS.stalledAfterSeconds, '3m'),
    )
    .option('--webhook-listen <host:port>', 'where to serve the quota webhook', address)
    .option('--max-qps <n>', 'the most requests a second to the API server', count, WORKER_DEFAULTS.maxQps)
    .option('--max-operations <n>', 'how many tenants to work on at once', count, WORKER_DEFAULTS.maxOperations);

  const serve = define(
    program,
    'serve',
    'Serve the HTTP API and the web console',
    async () => (await import('./serve.js')).serve,
    ['tenantry serve', 'tenantry serve --listen 0.0.0.0:8443 --tls-cert tls.crt --tls-key tls.key'],
  )
    .addOption(logLevel())
    .addOption(listen('the address to listen on', '127.0.0.1:8080'))
    .option('--tls-cert <file>', 'serve HTTPS with this certificate')
    .option('--tls-key <file>', "the certificate's key")
    .option('--temporal-ui <url>', "Temporal's UI, for links from the console", httpUrl)
    .option('--rate-limit <n>', 'requests a minute for each user', count, 600)
    .option('--trusted-proxies <ranges>', 'addresses or ranges whose X-Forwarded-For is believed', addressRanges)
    .option('--public-url <url>', "the console's address in a browser, to which the provider returns", httpUrl);
  gatewayOptions(providerOptions(serve));

  gatewayCommands(program);
}

function changeCommands(program: Command): void {
  program.commandsGroup('Changing tenants:');

  const create = define(
    program,
    'create <name>',
    'Create a tenant from flags, and wait until it is Ready',
    async () => (await import('./apply.js')).create,
    [
      'tenantry create acme',
      'tenantry create acme -n acme-web,acme-jobs --admin acme-devs --view user:sam@example.com --quota pods=50',
      'tenantry create acme -n legacy --adopt --dry-run | tenantry plan -f -',
      'tenantry create acme --quota requests.cpu=20 --dry-run > acme.yaml',
    ],
  ).option('-n, --namespace <names>', 'its namespaces (default: NAME-default)', listed);
  for (const role of ROLES)
    create.option(`--${role} <subject>`, `give ${role} to GROUP, user:NAME or serviceaccount:NAMESPACE:NAME`, repeated);
  waiting(
    create
      .option('--class <name>', 'the TenantClass that gives it what these flags leave out')
      .option('--label <key=value>', "a label that -l and a rollout's waves can select; may be repeated", pairs)
      .option('--adopt', 'take over those of its namespaces that exist already; deleting the tenant then deletes them')
      .option('--quota <resource=amount>', 'a total over all its namespaces', listed)
      .option('--cluster <names>', 'the clusters to place it on (default: local)', listed)
      .option('--control-plane <version>', 'give it a Kubernetes of its own, such as v1.34.3')
      .option('--ttl <duration>', 'delete it again after this long, by setting spec.expiresAt', seconds)
      .option('--dry-run', 'print the manifest instead'),
  );

  waiting(
    define(
      program,
      'apply',
      "Create or update tenants, claims and Tenantry's other kinds from manifests, and wait until they are Ready",
      async () => (await import('./apply.js')).apply,
      [
        'tenantry apply -f acme.yaml',
        'tenantry apply -f tenants/ --no-wait',
        'tenantry apply -R -f tenants/ --prune -l source=git',
        'kubectl get tenants -o yaml | tenantry apply -f -',
      ],
    )
      .addOption(files().makeOptionMandatory())
      .addOption(recursive())
      .option('--prune', 'also delete the tenants that match -l and that the files no longer hold')
      .addOption(selector('with --prune: the tenants that the files are meant to hold'))
      .option('-y, --yes', "with --prune: don't ask"),
  );

  define(
    program,
    'plan',
    'Show what apply or delete would change, with no write',
    async () => (await import('./apply.js')).plan,
    ['tenantry plan -f acme.yaml', 'tenantry plan --delete acme -o json'],
  )
    .addOption(files().conflicts('delete'))
    .addOption(recursive())
    .addOption(new Option('--prune', 'also plan what "apply --prune" would delete').conflicts('delete'))
    .addOption(selector('with --prune: the tenants that the files are meant to hold'))
    .option('--delete <name>', 'plan the deletion of this tenant')
    .addOption(output('json', 'yaml'));

  verbCommands(program, TENANT_VERBS);
  namespaceCommands(program);
  requestCommands(program);
  controlPlaneCommands(program);
  program.commandsGroup('Classes, clusters, stores, roles, hooks and policies:');
  kindCommands(program);
  rolloutCommands(program);
}

function readCommands(program: Command): void {
  program.commandsGroup('Looking at tenants:');
  getCommand(program);

  define(
    program,
    'describe <name>',
    "Show a tenant's state, access, quota and what it is waiting for",
    async () => (await import('./describe.js')).describe,
    ['tenantry describe acme'],
  ).addOption(output('json', 'yaml'));

  credentialCommands(program);
  historyCommands(program);
  accessCommands(program);
  usageCommands(program);
}

function editorCommands(program: Command): void {
  program.commandsGroup('Shells and editors:');
  define(
    program,
    'completion <shell>',
    'Print a completion script for bash, zsh or fish',
    async () => (await import('./completion.js')).completion(program),
    ['source <(tenantry completion bash)'],
  );
  define(
    program,
    'schema',
    'Print a JSON Schema of the manifests, for editors',
    async () => (await import('./schema.js')).schema,
    ['tenantry schema > tenantry.schema.json'],
  );
}

export function createProgram(): Command {
  const program = rootCommand();
  changeCommands(program);
  readCommands(program);
  signInCommands(program);
  importCommands(program);
  setUpCommands(program);
  editorCommands(program);
  return program;
}
