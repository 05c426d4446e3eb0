import type { Command } from 'commander';
import { withClient, type GlobalFlags } from '../../cli/connection.js';
import { define } from '../../cli/define.js';
import { askForName, note, print } from '../../cli/terminal.js';
import { SYSTEM_NAMESPACE } from '../../tenant/names.js';
import type { Tenant } from '../../tenant/schema.js';

const GUARDS = [
  "members can then change Tenantry's quotas, limits, network policies and bindings, as far as their role reaches",
  'the lists of allowed registries, classes, hosts and nodes stop holding, and so does the guard on volumes',
  'suspended tenants can write again, and a grant for a time no longer ends',
  'each namespace keeps its present share of a quota, and can borrow no more',
  'nothing is repaired, renewed or backed up, so kubeconfigs and control planes work only until their certificates expire',
];

function explain(tenants: Tenant[]): void {
  const deleted = tenants.filter(({ metadata }) => metadata.deletionTimestamp).map(({ metadata }) => metadata.name);
  const lines = [
    `Once the workers are stopped, this removes Tenantry's CRDs, and with them the ${tenants.length} Tenant object(s), claims, classes, roles, hooks and policies.`,
    'To keep their manifests, first run: kubectl get tenants,namespaceclaims,tenantclasses,tenantroles,hooks,approvalpolicies,clusters.tenantry.io,datastores,backupstores -A -o yaml',
    `Every namespace stays, with its data, access, quota and network policies. So do control planes, history and ${SYSTEM_NAMESPACE}.`,
    ...(deleted.length > 0 ? [`These deletions stop where they are: ${deleted.join(', ')}.`] : []),
    'These guards go with it:',
    ...GUARDS.map((guard) => `  - ${guard}`),
  ];
  for (const line of lines) note(line);
}

function uninstall(flags: GlobalFlags & { yes?: boolean; dryRun?: boolean; withoutTemporal?: boolean }): Promise<void> {
  async function confirm(tenants: Tenant[]): Promise<void> {
    explain(tenants);
    if (!flags.yes) await askForName('product', 'tenantry', 'uninstall');
  }
  return withClient(flags, async (client) => {
    if (flags.dryRun) return explain(await client.list());
    for (const warning of await client.uninstall({
      confirm,
      withoutTemporal: flags.withoutTemporal,
      onProgress: (line) => note(`✓ ${line}: removed`),
    }))
      note(`warning: ${warning}`);
    print("Tenantry is uninstalled, and no tenant's data was destroyed.");
  });
}

export function uninstallCommands(program: Command): void {
  define(program, 'uninstall', "Remove Tenantry from its clusters, and destroy no tenant's data", () => uninstall, [
    'tenantry uninstall --dry-run',
    'tenantry uninstall --yes',
  ])
    .option('--dry-run', 'only say what would go')
    .option('--without-temporal', "don't ask Temporal whether a worker runs, and leave its Schedules")
    .option('-y, --yes', "don't ask");
}
