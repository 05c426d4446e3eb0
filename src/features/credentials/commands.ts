import type { Command } from 'commander';
import { define } from '../../cli/define.js';
import { gatewayOptions } from '../gateway/commands.js';
import { providerOptions } from '../sign-in/commands.js';

export function credentialCommands(program: Command): void {
  const command = define(
    program,
    'kubeconfig <name>',
    "Print a tenant's kubeconfig",
    async () => (await import('./cli.js')).kubeconfig,
    [
      '(umask 077; tenantry kubeconfig acme > acme.kubeconfig)',
      'tenantry kubeconfig acme --gateway https://k8s.example.com --oidc --oidc-issuer https://login.example.com --oidc-client-id kubernetes',
    ],
  );
  gatewayOptions(command)
    .option('--no-gateway', 'point it at the API server, whatever TENANTRY_GATEWAY says')
    .option('--oidc', 'hold no secret, and sign its user in with "tenantry login"');
  providerOptions(command);
}
