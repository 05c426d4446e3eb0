import type { Command } from 'commander';
import { define, waiting } from '../../cli/define.js';
import { output } from '../../cli/flags.js';

export function requestCommands(program: Command): void {
  const group = program
    .command('request')
    .description('Ask for access, and approve or deny what others have asked for');
  const load = (): Promise<typeof import('./cli.js')> => import('./cli.js');
  define(
    group,
    'access <tenant>',
    "Ask for a role for a time, as one of the tenant's members, and print the request's name",
    async () => (await load()).access,
    ['tenantry request access acme --role admin --for 2h --reason "debug the failed release"'],
  )
    .requiredOption('--role <role>', 'owner, admin, edit, view, or the name of a TenantRole')
    .requiredOption('--for <duration>', 'how long it lasts, from the approval on')
    .requiredOption('--reason <text>', 'why, for the approvers and for history');
  define(
    group,
    'list [tenant]',
    'List requests; a member sees those of its own tenants',
    async () => (await load()).list,
    ['tenantry request list'],
  ).addOption(output('json', 'yaml'));
  for (const [verdict, summary] of [
    ['approve', 'Approve a request, and wait until that has taken effect'],
    ['deny', 'Deny a request, or end access that was approved'],
  ] as const)
    waiting(
      define(group, `${verdict} <name>`, summary, async () => (await load()).decide(verdict), [
        `tenantry request ${verdict} acme.access-7k`,
      ]).option('--comment <text>', 'for history'),
    );
}
