import { Command, InvalidArgumentError, Option } from 'commander';
import type { ServeOptions } from './serve.js';

export type ServeFlags = Omit<ServeOptions, 'appFiles'>;

export function buildCommandLine(version: string, onServe: (flags: ServeFlags) => Promise<void>): Command {
  const program = new Command('tableside')
    .description('Dice, skills and initiative for your table.')
    .version(version);
  program
    .command('serve')
    .description('serve the app and sync its campaigns')
    .addOption(
      new Option('--port <number>', 'port to listen on').env('PORT').default(8080).argParser(parsePort),
    )
    .addOption(new Option('--host <address>', 'address to listen on').env('HOST').default('127.0.0.1'))
    .addOption(new Option('--data <dir>', 'folder for the database').env('DATA_DIR').default('data'))
    .action(onServe);
  return program;
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
}
