import { roughDuration } from '../model/duration.js';
import { InputError } from '../model/errors.js';
import { withoutManagedFields } from '../model/objects.js';
import { summaryOf } from '../model/summary.js';
import type { Tenant } from '../model/tenant.js';
import { withClient, type GlobalFlags } from './connection.js';
import { note, print, printAs, table } from './terminal.js';

function row(tenant: Tenant): string[] {
  const { name, phase, paused, namespaces, createdAt, message } = summaryOf(tenant);
  return [
    name,
    paused ? `${phase},Paused` : phase,
    String(namespaces),
    roughDuration(Date.now() - Date.parse(createdAt)),
    message,
  ];
}

export function get(flags: GlobalFlags & { selector?: string }, name?: string): Promise<void> {
  if (name !== undefined && flags.selector) throw new InputError('Give a name or a selector, not both.');
  return withClient(flags, async (client) => {
    const tenants = (name === undefined ? await client.list(flags.selector) : [await client.get(name)]).map(
      withoutManagedFields,
    );
    if (flags.output)
      await printAs(flags.output, name === undefined ? { apiVersion: 'v1', kind: 'List', items: tenants } : tenants[0]);
    else if (tenants.length > 0) print(table([['NAME', 'PHASE', 'NAMESPACES', 'AGE', 'MESSAGE'], ...tenants.map(row)]));
    else note(flags.selector ? 'No tenant matches.' : 'No tenants yet. Try "tenantry create NAME".');
  });
}

export function kubeconfig(flags: GlobalFlags, name: string): Promise<void> {
  return withClient(flags, async (client) => print(await client.kubeconfig(name)));
}
