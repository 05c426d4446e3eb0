import type { Command } from 'commander';
import { withEitherClient, type GlobalFlags } from '../../cli/connection.js';
import { define } from '../../cli/define.js';
import { output, pointInTime, repeated } from '../../cli/flags.js';
import { note, print, printAs, table } from '../../cli/terminal.js';
import { UserError } from '../../platform/errors.js';
import { ACCESS_COLUMNS, cellsOf } from './state.js';

function access(flags: GlobalFlags & { at?: Date; user?: string; group?: string[] }, tenant?: string): Promise<void> {
  return withEitherClient(flags, async (client) => {
    const report = await client.access({ tenant, at: flags.at, user: flags.user, groups: flags.group });
    if (flags.output) await printAs(flags.output, report);
    else if (report.items.length === 0) note('Nobody matches.');
    else print(table([ACCESS_COLUMNS, ...report.items.map(cellsOf)].map((row) => row.slice(tenant ? 1 : 0))));
    // Nobody should take part of the past for all of it.
    if (flags.at && report.warnings.length > 0) throw new UserError(report.warnings.join('\n'));
    for (const warning of report.warnings) note(`warning: ${warning}`);
  });
}

export function accessCommands(program: Command): void {
  define(program, 'access [name]', 'Show who has, or had, which role where and why', () => access, [
    'tenantry access acme',
    'tenantry access acme --at 2030-01-29T12:00:00Z',
    'tenantry access --user sam@example.com --group developers',
  ])
    .option('--at <time>', 'as history has it at this time, on this date or this long ago', pointInTime)
    .option('--user <name>', 'only this user, in all tenants unless one is named')
    .option('--group <name>', "the same for a group, such as one of the user's; may be repeated", repeated)
    .addOption(output('json', 'yaml'));
}
