import type { Command } from 'commander';
import { define } from '../../cli/define.js';
import { listed, rate } from '../../cli/flags.js';

export function installCommands(program: Command): void {
  define(
    program,
    'install',
    'Put the CRDs and policies on the cluster and prepare Temporal; safe to repeat',
    async () => (await import('./cli.js')).install,
    [
      'tenantry install',
      'tenantry install --issuer ServiceAccountToken --allow-from ingress-nginx,monitoring',
      'tenantry install --client-ca-cert ca.crt --client-ca-key ca.key',
    ],
  )
    .option('--issuer <name>', 'CertificateSigningRequest (the default), ClientCA or ServiceAccountToken')
    .option('--client-ca-cert <file>', 'a CA that the API server trusts for clients')
    .option('--client-ca-key <file>', "that CA's key")
    .option('--lifetime <duration>', 'how long a credential lasts (default: 90d)')
    .option('--server <url>', "the API server's address in tenants' kubeconfigs")
    .option('--allow-from <namespaces>', 'namespaces that isolation lets in', listed)
    .option('--webhook <url>', "where the API server reaches the workers' quota webhook, or none")
    .option('--audit-store <backupstore>', 'also write each finished operation to this BackupStore, or none')
    .option(
      '--deletion-brake <count/duration>',
      'hold data past this rate of deletions by kubectl or GitOps (default: 10/10m)',
      rate,
    );
}
