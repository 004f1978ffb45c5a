import { customAlphabet, nanoid } from 'nanoid';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** People type the server key by hand, so its alphabet has no look-alike characters. */
const newGroup = customAlphabet('abcdefghjkmnpqrstuvwxyz23456789', 4);

export function stateFolderOf(env: NodeJS.ProcessEnv): string {
  return join(env['XDG_STATE_HOME'] || join(homedir(), '.local', 'state'), 'tableside');
}

/** The generated server key, for when the operator has not set one. */
export function defaultServerKey(folder: string): Promise<string> {
  return keep(folder, 'server-key', Array.from({ length: 4 }, () => newGroup()).join('-'));
}

export function serverSecret(folder: string): Promise<string> {
  return keep(folder, 'secret', nanoid(32));
}

/**
 * Returns the file's value, writing `fresh` first if there is no file. If that fails, `fresh` lasts for this
 * run. The folder is outside the data folder, since healing after a data loss needs these secrets.
 */
async function keep(folder: string, name: string, fresh: string): Promise<string> {
  const ignore = (): string => '';
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch(ignore);
  await writeFile(join(folder, name), `${fresh}\n`, { flag: 'wx', mode: 0o600 }).catch(ignore);
  return (await readFile(join(folder, name), 'utf8').catch(ignore)).trim() || fresh;
}
