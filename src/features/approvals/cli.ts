import { withEitherClient, type GlobalFlags } from '../../cli/connection.js';
import type { WaitFlags } from '../../cli/progress.js';
import { note, plain, print, printAs, table } from '../../cli/terminal.js';

export function access(
  flags: GlobalFlags & { role: string; for: string; reason: string },
  tenant: string,
): Promise<void> {
  return withEitherClient(flags, async (client) => {
    const { role, for: duration, reason } = flags;
    print((await client.requests.askForAccess(tenant, { role, duration, reason })).name);
  });
}

export function list(flags: GlobalFlags, tenant?: string): Promise<void> {
  return withEitherClient(flags, async (client) => {
    const items = await client.requests.list({ tenant });
    if (flags.output) return printAs(flags.output, items);
    if (items.length === 0) return note('No requests.');
    const rows = items.map(({ name, state, requester, summary, reason = '' }) => [
      name,
      state,
      requester || '(not recorded)',
      summary,
      reason,
    ]);
    print(table([['NAME', 'STATE', 'REQUESTER', 'ASKS', 'REASON'], ...rows]));
  });
}

export const decide =
  (verdict: 'approve' | 'deny') =>
  (flags: GlobalFlags & WaitFlags & { comment?: string }, name: string): Promise<void> =>
    withEitherClient(flags, async ({ requests }) => {
      const decided = await requests[verdict](name, { comment: flags.comment });
      note(plain(`${decided.tenant}: ${decided.summary}, asked by ${decided.requester || 'an unrecorded client'}`));
      if (!flags.wait) return print(`request/${name} decision stored`);
      const { state, message, expiresAt } = await requests.wait(decided, { timeoutMs: flags.timeout * 1000 });
      print(
        `request/${name} ${state}${state === 'Pending' ? `, ${message}` : expiresAt ? `, until ${expiresAt}` : ''}`,
      );
    });
