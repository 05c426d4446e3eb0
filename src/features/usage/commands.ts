import type { Command } from 'commander';
import { withEitherClient, type GlobalFlags } from '../../cli/connection.js';
import { define } from '../../cli/define.js';
import { listed, output, pointInTime } from '../../cli/flags.js';
import { note, print, printAs, table } from '../../cli/terminal.js';
import { describeGap, parsePrices, tableOf } from './state.js';

type Flags = GlobalFlags & { from?: Date; to?: Date; byLabel?: string; price?: string[] };

/** The start of the month that this time is in, or that it ends. */
const monthBefore = (time: Date): Date => new Date(`${new Date(time.getTime() - 1).toISOString().slice(0, 7)}-01`);

function usage(flags: Flags, tenant?: string): Promise<void> {
  const { to = new Date(), from = monthBefore(to), byLabel, output = 'table' } = flags;
  const prices = parsePrices(flags.price ?? []);
  return withEitherClient(flags, async (client) => {
    const report = await client.usage({ tenant, from, to, byLabel, prices });
    for (const priced of Object.keys(prices ?? {}))
      if (!report.items.some(({ resource }) => resource === priced))
        note(`warning: ${priced} has a price, but nothing of that name was requested.`);
    if (output === 'csv') return print((await import('./client.js')).toCsv(report, byLabel));
    if (output !== 'table') return printAs(output, report);
    if (report.items.length === 0) note('Nothing was requested in the time that is on record.');
    else print(table(tableOf(report, byLabel).map((row) => row.map(String))));
    for (const gap of report.gaps) note(`gap: ${describeGap(gap)}`);
  });
}

export function usageCommands(program: Command): void {
  define(program, 'usage [name]', 'Show the resource-hours that tenants requested, even deleted ones', () => usage, [
    'tenantry usage acme --from 7d',
    'tenantry usage --from 2030-01-01 --to 2030-02-01 --by-label team --price requests.cpu=0.03,requests.memory=0.004 -o csv',
  ])
    .option(
      '--from <time>',
      'a duration such as 7d, a date or a time (default: the start of the month, in UTC)',
      pointInTime,
    )
    .option('--to <time>', 'the same (default: now)', pointInTime)
    .option('--by-label <key>', 'sum up tenants by the value of this label')
    .option('--price <resource=price>', 'of a core, a GiB or a piece for one hour; adds the cost', listed)
    .addOption(output('table', 'csv', 'json'));
}
