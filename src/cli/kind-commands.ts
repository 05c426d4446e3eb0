import type { Command } from 'commander';
import type { Registry } from '../client/registry.js';
import { CLUSTER_ADD } from '../features/clusters/commands.js';
import { BACKUP_STORE_ADD } from '../features/control-plane/backup/commands.js';
import { DATA_STORE_ADD } from '../features/control-plane/storage/commands.js';
import { manyOf, nounOf } from '../kinds/definition.js';
import { CONFIG_KINDS, type AppliedKind, type ListedKind, type RegisteredKind } from '../kinds/index.js';
import type { KubeObject } from '../platform/kube/objects.js';
import { withClient, type GlobalFlags } from './connection.js';
import { type AddCommand, define, waiting } from './define.js';
import { output } from './flags.js';
import type { WaitFlags } from './progress.js';
import { askForName, note, print, printAs, table } from './terminal.js';

const ADD_COMMANDS: Record<RegisteredKind['name'], AddCommand> = {
  Cluster: CLUSTER_ADD,
  DataStore: DATA_STORE_ADD,
  BackupStore: BACKUP_STORE_ADD,
};

const report = (kind: ListedKind, name: string, outcome: string): void =>
  print(`${kind.name.toLowerCase()}/${name} ${outcome}`);

function listCommand(group: Command, kind: ListedKind): void {
  const advice =
    kind.writtenBy === 'add'
      ? `Register one with "tenantry ${nounOf(kind)} add".`
      : 'Make one with "tenantry apply -f FILE".';
  const run = (flags: GlobalFlags): Promise<void> =>
    withClient(flags, async (client) => {
      const items: KubeObject[] = await client[kind.client].list();
      if (flags.output) return printAs(flags.output, { apiVersion: 'v1', kind: 'List', items });
      const rows = items.map((item) => ({ NAME: item.metadata.name, ...kind.row(item) }));
      if (!rows[0]) return note(`No ${manyOf(kind.name)} yet. ${advice}`);
      print(table([Object.keys(rows[0]), ...rows.map((row) => Object.values(row))]));
    });
  const summary = kind.help.list ?? `List ${manyOf(kind.name)}`;
  define(group, 'list', summary, () => run, [`tenantry ${nounOf(kind)} list`]).addOption(output('json', 'yaml'));
}

function deleteCommand(group: Command, kind: AppliedKind): void {
  const run = async (flags: GlobalFlags & { yes?: boolean }, name: string): Promise<void> => {
    if (!flags.yes) await askForName(nounOf(kind), name);
    await withClient(flags, async (client) => {
      await client[kind.client].delete(name);
      report(kind, name, 'deleted');
    });
  };
  const example = `tenantry ${nounOf(kind)} delete ${kind.example} --yes`;
  define(group, 'delete <name>', kind.help.delete, () => run, [example]).option('-y, --yes', "don't ask");
}

function addCommand(group: Command, kind: RegisteredKind): void {
  const add = ADD_COMMANDS[kind.name];
  const run = async (flags: GlobalFlags & WaitFlags, name: string): Promise<void> => {
    const registration = await add.read(flags);
    // The --server of "cluster add" is its own flag, not the global one.
    await withClient(kind.name === 'Cluster' ? { ...flags, server: undefined } : flags, async (client) => {
      const registry: Registry<KubeObject> = client[kind.client];
      const stored = await registry.add(name, registration, { untried: !flags.wait });
      const ready = flags.wait && (await registry.wait(stored, { timeoutMs: flags.timeout * 1000 }));
      const version = ready && add.version ? ` (${add.version(ready)})` : '';
      report(kind, name, ready ? `added, Ready${version}` : 'added');
      for (const line of add.advice?.(flags, name) ?? []) note(line);
    });
  };
  waiting(add.options(define(group, 'add <name>', add.summary, () => run, add.examples)));
}

function removeCommand(group: Command, kind: RegisteredKind): void {
  const run = (flags: GlobalFlags & WaitFlags, name: string): Promise<void> =>
    withClient(flags, async (client) => {
      const registry: Registry<KubeObject> = client[kind.client];
      const removed = await registry.remove(name);
      if (flags.wait) await registry.waitUntilGone(removed, { timeoutMs: flags.timeout * 1000 });
      report(kind, name, flags.wait ? 'removed' : 'removal requested');
    });
  const example = `tenantry ${nounOf(kind)} remove ${kind.example}`;
  waiting(define(group, 'remove <name>', kind.help.delete, () => run, [example]));
}

/** A group of commands for each kind that configures tenants. */
export function kindCommands(program: Command): void {
  for (const kind of CONFIG_KINDS) {
    const group = program.command(nounOf(kind)).description(kind.help.group);
    if (kind.writtenBy === 'add') addCommand(group, kind);
    listCommand(group, kind);
    if (kind.writtenBy === 'add') removeCommand(group, kind);
    else deleteCommand(group, kind);
  }
}
