import type { Command } from 'commander';
import { define, waiting } from '../../cli/define.js';
import { output, pairs } from '../../cli/flags.js';

export function namespaceCommands(program: Command): void {
  const group = program
    .command('namespace')
    .description("Make and delete a tenant's self-service namespaces, as one of its owners");
  const load = (): Promise<typeof import('./cli.js')> => import('./cli.js');
  waiting(
    define(
      group,
      'create <tenant> <name>',
      'Claim a namespace, and wait until it is ready',
      async () => (await load()).create,
      [
        'tenantry namespace create acme acme-preview',
        'tenantry namespace create acme acme-preview --label env=preview --ttl 3d',
      ],
    ),
  )
    .option('--ttl <duration>', 'delete it again after this long')
    .option('--label <key=value>', 'a label that the tenant allows; may be repeated', pairs)
    .option('--annotation <key=value>', 'an annotation that the tenant allows; may be repeated', pairs);
  waiting(
    define(
      group,
      'delete <tenant> <name>',
      'Delete a claimed namespace, and wait until it is gone or held',
      async () => (await load()).remove,
      ['tenantry namespace delete acme acme-preview --yes'],
    ),
  )
    .option('-y, --yes', "don't ask")
    .option('--now', "skip the tenant's grace period, which takes the right to delete the tenant")
    .option('--reason <text>', 'why, for the approvers of an approval policy');
  waiting(
    define(group, 'extend <tenant> <name>', "Put off a namespace's expiry", async () => (await load()).extend, [
      'tenantry namespace extend acme acme-preview --by 3d',
    ]).requiredOption('--by <duration>', 'how much longer'),
  );
  waiting(
    define(
      group,
      'restore <tenant> <name>',
      'Bring back a deleted namespace whose data is still held',
      async () => (await load()).restore,
      ['tenantry namespace restore acme acme-preview'],
    ),
  );
  define(group, 'list <tenant>', "List a tenant's claims", async () => (await load()).list, [
    'tenantry namespace list acme',
  ]).addOption(output('json', 'yaml'));
}
