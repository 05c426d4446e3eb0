import { type Command, Option } from 'commander';
import { define } from '../../cli/define.js';
import { listed, output, pointInTime } from '../../cli/flags.js';

export function historyCommands(program: Command): void {
  define(
    program,
    'history [name]',
    'Show who changed what and when, even for a deleted tenant',
    async () => (await import('./cli.js')).history,
    [
      'tenantry history acme',
      'tenantry history --all --since 7d --actor sam@example.com --oneline',
      'tenantry history --all --since 24h -o jsonl >> audit.jsonl',
      'tenantry history --verify',
    ],
  )
    .option('--all', 'of every tenant')
    .option('--since <time>', 'a duration such as 24h, a date or a time', pointInTime)
    .option('--until <time>', 'the same, for the last to show', pointInTime)
    .option('--actor <name>', 'only what this user asked for, alone or with others')
    .option('--action <kinds>', 'only operations of these kinds, such as update,finalize', listed)
    .addOption(new Option('--oneline', 'a line for each operation').conflicts('output'))
    .option('--verify', "check the audit store's chain instead")
    .addOption(output('json', 'yaml', 'jsonl'));
}
