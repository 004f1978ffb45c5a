import { Command, InvalidArgumentError, Option } from 'commander';
import { isIP } from 'node:net';
import { rulesets } from '../../src/domain/rulesets/registry.js';
import type { StoreOptions } from '../store/open-store.js';
import { DEFAULT_SETTINGS, MEGABYTE } from '../sync/settings.js';
import type { ExportOptions } from './export-app.js';
import { LOG_LEVELS } from './logging.js';
import type { RecoverOptions } from './recover.js';
import type { ServeOptions } from './serve.js';

export interface Actions {
  serve(flags: Omit<ServeOptions, 'appFiles'> & { lan?: boolean }): Promise<void>;
  exportApp(folder: string, flags: Omit<ExportOptions, 'appFiles'>): Promise<void>;
  recover(campaign: string | undefined, flags: RecoverOptions): Promise<void>;
  inspect(file: string, flags: { ruleset?: string }): Promise<void>;
  backup(file: string, flags: StoreOptions): Promise<void>;
}

export function buildCommandLine(version: string, actions: Actions): Command {
  const program = new Command('tableside')
    .description('Dice, skills and initiative for your table.')
    .version(version)
    .showHelpAfterError('Add --help to see what can be given.')
    .addHelpText('after', '\nTo play with the phones on your Wi-Fi:\n  tableside serve --lan');

  withStore(program.command('serve'))
    .description('serve the app and sync its campaigns')
    .addOption(
      new Option('--port <number>', 'port to listen on').env('PORT').default(8080).argParser(parsePort),
    )
    .addOption(new Option('--host <address>', 'address to listen on').env('HOST').default('127.0.0.1'))
    .addOption(
      new Option('--lan', 'listen on the local network, and print its address as a QR code').implies({
        host: '0.0.0.0',
      }),
    )
    .addOption(new Option('--tls-cert <file>', 'speak https with this PEM certificate').env('TLS_CERT'))
    .addOption(new Option('--tls-key <file>', 'the certificate’s private key').env('TLS_KEY'))
    .addOption(
      new Option(
        '--server-key <key>',
        'needed to start a campaign here; the server makes and prints one unless given',
      ).env('SERVER_KEY'),
    )
    .addOption(
      new Option('--server-secret <text>', 'the same for every instance; made and kept unless given').env(
        'SERVER_SECRET',
      ),
    )
    .addOption(
      new Option('--max-campaign-mb <number>', 'size limit of one campaign')
        .env('MAX_CAMPAIGN_MB')
        .default(DEFAULT_SETTINGS.maxCampaignSize / MEGABYTE)
        .argParser(parsePositive),
    )
    .addOption(
      new Option('--rate-factor <number>', 'multiply the limits on requests')
        .env('RATE_FACTOR')
        .default(1)
        .argParser(parsePositive),
    )
    .addOption(
      new Option(
        '--trust-proxy <addresses>',
        'take the client’s address from these proxies, such as 127.0.0.1',
      )
        .env('TRUST_PROXY')
        .argParser(parseProxies),
    )
    .addOption(
      new Option('--log-level <level>', 'of the JSON log on stderr: warn unless given, info for requests')
        .env('LOG_LEVEL')
        .choices(LOG_LEVELS),
    )
    .action((flags: Parameters<Actions['serve']>[0]) => actions.serve(flags));

  program
    .command('export-app')
    .description('write the app as files for any static https host, at any path')
    .argument('<folder>', 'a new or empty folder')
    .addOption(
      new Option(
        '--server <address>',
        'where “Share campaign” syncs; the GM is asked unless given',
      ).argParser(parseAddress),
    )
    .action((folder: string, flags: { server?: string }) => actions.exportApp(folder, flags));

  withStore(program.command('recover'))
    .description('list the campaigns, or print a link that gives a GM their seat back')
    .argument('[campaign]', 'its id, from the list')
    .addOption(new Option('--url <address>', 'where people open the app').argParser(parseAddress))
    .action((campaign: string | undefined, flags: RecoverOptions) => actions.recover(campaign, flags));

  withStore(program.command('backup'))
    .description('copy the SQLite database safely, also while the server runs')
    .argument(
      '[file]',
      'where to put the copy',
      `tableside-${new Date().toISOString().slice(0, 19).replaceAll(':', '')}.sqlite`,
    )
    .action((file: string, flags: StoreOptions) => actions.backup(file, flags));

  program
    .command('inspect')
    .description('print what importing a file would create, as JSON')
    .argument('<file>', 'a table, a workbook, or a JSON file of another tool')
    .addOption(
      new Option('--ruleset <id>', 'guessed from the file unless given').choices(
        rulesets.map(({ id }) => id),
      ),
    )
    .action((file: string, flags: { ruleset?: string }) => actions.inspect(file, flags));
  return program;
}

function withStore(command: Command): Command {
  return command
    .addOption(new Option('--data <dir>', 'folder for the SQLite database').env('DATA_DIR').default('data'))
    .addOption(
      new Option('--database-url <url>', 'use this PostgreSQL database instead').env('DATABASE_URL'),
    );
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
}

function parsePositive(text: string): number {
  if (/^\d{1,9}(\.\d+)?$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number above 0.');
}

/** Fastify would read a count such as `1` as the address 0.0.0.1, and so trust nobody. */
function parseProxies(text: string): string {
  // An empty environment variable counts as unset.
  if (text === '' || text.split(',').every((entry) => isProxyRange(entry.trim()))) return text;
  throw new InvalidArgumentError(
    'Give the proxy’s address, such as 127.0.0.1 or 10.0.0.0/8, and not a count of proxies or “true”.',
  );
}

function isProxyRange(entry: string): boolean {
  if (['loopback', 'linklocal', 'uniquelocal'].includes(entry)) return true;
  // Fastify validates the prefix length after the slash when it starts.
  return isIP(entry.replace(/\/.*/, '')) !== 0;
}

function parseAddress(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return new URL(text).href;
  throw new InvalidArgumentError('An address starts with http:// or https://.');
}
