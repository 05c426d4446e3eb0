import { type Command, Option } from 'commander';
import { define } from '../../cli/define.js';
import { count, httpsUrl, listen, logLevel } from '../../cli/flags.js';
import { GATEWAY_DEFAULTS } from './defaults.js';

/** For a command that writes kubeconfigs. */
export const gatewayOptions = (command: Command): Command =>
  command
    .addOption(
      new Option('--gateway <url>', 'point kubeconfigs at the gateway').argParser(httpsUrl).env('TENANTRY_GATEWAY'),
    )
    .addOption(
      new Option('--gateway-ca <file>', `the CA of its certificate, or "system" (default: the cluster's CA)`).env(
        'TENANTRY_GATEWAY_CA',
      ),
    );

export function gatewayCommands(program: Command): void {
  define(
    program,
    'gateway',
    "Serve the Kubernetes API with each member's own view of the cluster",
    async () => (await import('./cli.js')).gateway,
    ['tenantry gateway --listen 0.0.0.0:6443 --tls-cert tls.crt --tls-key tls.key'],
  )
    .addOption(logLevel())
    .addOption(listen('the address to listen on', '127.0.0.1:8443'))
    .requiredOption('--tls-cert <file>', 'its certificate, which is read again when it changes')
    .requiredOption('--tls-key <file>', "the certificate's key")
    .option('--max-requests <n>', 'how many requests one caller may have open', count, GATEWAY_DEFAULTS.maxRequests)
    .option(
      '--max-watches <n>',
      'the same for watches, followed logs and sessions',
      count,
      GATEWAY_DEFAULTS.maxWatches,
    );
}
