import { Option, type Command } from 'commander';
import { withEitherClient, type GlobalFlags } from '../../cli/connection.js';
import { define } from '../../cli/define.js';
import { output, seconds } from '../../cli/flags.js';
import { paint, plain, print, printAs } from '../../cli/terminal.js';
import { UserError } from '../../platform/errors.js';
import type { Finding } from './schema.js';
import { STUCK_AFTER_SECONDS } from './state.js';

const MARKS = { ok: ['green', '✓'], fault: ['red', '✗'], skipped: ['dim', '-'] } as const;

function describe({ check, state, message, remedy }: Finding): string {
  const [colour, mark] = MARKS[state];
  const line = `${paint(colour, mark, process.stdout)} ${check}: ${state === 'skipped' ? 'not checked: ' : ''}${plain(message)}`;
  return remedy ? `${line}\n    ${plain(remedy)}` : line;
}

function doctor(flags: GlobalFlags & { stuckAfter: number }): Promise<void> {
  return withEitherClient(flags, async (client) => {
    const findings = await client.doctor({ stuckAfterSeconds: flags.stuckAfter });
    if (flags.output) await printAs(flags.output, findings);
    else print(findings.map(describe).join('\n'));
    const failed = new Set(findings.filter(({ state }) => state === 'fault').map(({ check }) => check));
    if (failed.size > 0) throw new UserError(`There are faults in: ${[...failed].join(', ')}.`);
  });
}

export function doctorCommands(program: Command): void {
  define(program, 'doctor', 'Check the installation end to end, and name each fault with its remedy', () => doctor, [
    'tenantry doctor',
  ])
    .addOption(
      new Option('--stuck-after <duration>', 'how long a tenant may be on its way')
        .argParser(seconds)
        .default(STUCK_AFTER_SECONDS, '15m'),
    )
    .addOption(output('json', 'yaml'));
}
