import { Command } from 'commander';
import { packageVersion } from '../client/version.js';
import { repeated } from './flags.js';

/** The program with its global flags, and no command yet. */
export function rootCommand(): Command {
  return new Command('tenantry')
    .description('Safe homes for tenants on Kubernetes, run by durable workflows.')
    .version(packageVersion())
    .option('--kubeconfig <file>', 'default: KUBECONFIG, ~/.kube/config, or the pod that it runs in')
    .option('--context <name>', 'the kubeconfig context to use')
    .option('--as <user>', 'act as this user, if you may impersonate')
    .option('--as-group <group>', 'with --as: and as a member of this group; may be repeated', repeated)
    .option('--server <url>', 'go through the HTTP API at this address (default: TENANTRY_SERVER)')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText(
      'after',
      '\nTemporal is found by TEMPORAL_ADDRESS and TEMPORAL_NAMESPACE. To try it all locally:\n  tenantry dev --example',
    )
    .exitOverride();
}
