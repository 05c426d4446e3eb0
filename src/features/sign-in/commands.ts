import { Option, type Command } from 'commander';
import { define } from '../../cli/define.js';
import { httpsUrl, listed, listen } from '../../cli/flags.js';

export const providerOptions = (command: Command): Command =>
  command
    .addOption(
      new Option('--oidc-issuer <url>', 'the OpenID Connect provider that the cluster trusts')
        .argParser(httpsUrl)
        .env('TENANTRY_OIDC_ISSUER'),
    )
    .addOption(
      new Option('--oidc-client-id <id>', 'the client whose tokens the cluster takes').env('TENANTRY_OIDC_CLIENT_ID'),
    )
    .option(
      '--oidc-scopes <scopes>',
      'default: those of email, profile, groups and offline_access that it offers',
      listed,
    );

export function signInCommands(program: Command): void {
  program.commandsGroup('Signing in:');
  const load = (): Promise<typeof import('./cli.js')> => import('./cli.js');
  providerOptions(
    define(
      program,
      'login',
      "Sign in with the company's identity; kubectl runs this as a credential plug-in",
      async () => (await load()).login,
      [
        'tenantry login',
        'tenantry login --device-code --oidc-issuer https://login.example.com --oidc-client-id kubernetes',
      ],
    ),
  )
    .addOption(new Option('--device-code', 'enter a code in a browser on any machine').env('TENANTRY_DEVICE_CODE'))
    .addOption(listen('where the browser returns to, at /callback', '127.0.0.1:8000'));
  providerOptions(
    define(
      program,
      'logout',
      'Forget the tokens of "tenantry login", and revoke them',
      async () => (await load()).logout,
      ['tenantry logout'],
    ),
  );
}
