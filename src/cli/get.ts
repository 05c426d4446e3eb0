import { ApiConnection } from '../client/remote/connection.js';
import { searchTenants } from '../client/search.js';
import { Session } from '../client/session.js';
import { roughDuration } from '../platform/duration.js';
import { InputError } from '../platform/errors.js';
import { withoutManagedFields } from '../platform/kube/objects.js';
import type { Tenant } from '../tenant/schema.js';
import type { TenantSearch } from '../tenant/search.js';
import { summaryOf } from '../tenant/summary.js';
import { connectionOf, type GlobalFlags, serverOf } from './connection.js';
import { formatAs, note, print, printAs, table } from './terminal.js';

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

const HEADER = ['NAME', 'PHASE', 'NAMESPACES', 'AGE', 'MESSAGE'];

/** What comes before, between and after the items of a List, as each format writes it. */
const LIST_TEXT = {
  json: ['{\n  "apiVersion": "v1",\n  "kind": "List",\n  "items": [\n', ',\n', '\n  ]\n}\n'],
  yaml: ['apiVersion: v1\nkind: List\nitems:\n', '', ''],
} as const;
type Format = keyof typeof LIST_TEXT;

/** Holds only each tenant's text, and prints at the end: a list that was cut short must not pass for a whole one. */
async function printList(format: Format, tenants: AsyncIterable<Tenant>): Promise<void> {
  const [before, between, after] = LIST_TEXT[format];
  const listOf = (...items: Tenant[]): object => ({ apiVersion: 'v1', kind: 'List', items });
  const parts: Buffer[] = [];
  for await (const tenant of tenants) {
    const text = await formatAs(format, listOf(withoutManagedFields(tenant)));
    parts.push(
      Buffer.from((parts.length > 0 ? between : before) + text.slice(before.length, text.length - after.length)),
    );
  }
  if (parts.length === 0) return printAs(format, listOf());
  for (const part of [...parts, after]) process.stdout.write(part);
}

/** The bare session or connection, which load neither the schemas nor Temporal. */
function sourceOf(flags: GlobalFlags): Pick<ApiConnection, 'get' | 'search'> {
  const server = serverOf(flags);
  if (server !== undefined) return new ApiConnection({ ...flags, server });
  const session = new Session(connectionOf(flags));
  return { get: (name) => session.get(name), search: (options) => searchTenants(session, options) };
}

export async function get(
  flags: GlobalFlags & TenantSearch & { selector?: string; output?: Format },
  name?: string,
): Promise<void> {
  const { selector, search, phase, output } = flags;
  if (name !== undefined && selector) throw new InputError('Give a name or a selector, not both.');
  if (name !== undefined && (search || phase)) throw new InputError('Give a name or a search, not both.');
  const source = sourceOf(flags);
  if (name !== undefined) {
    const tenant = withoutManagedFields(await source.get(name));
    return output ? printAs(output, tenant) : print(table([HEADER, row(tenant)]));
  }
  const tenants = source.search({ labelSelector: selector, search, phase });
  if (output) return printList(output, tenants);
  const rows = [HEADER];
  for await (const tenant of tenants) rows.push(row(tenant));
  if (rows.length > 1) print(table(rows));
  else note(selector || search || phase ? 'No tenant matches.' : 'No tenants yet. Try "tenantry create NAME".');
}
