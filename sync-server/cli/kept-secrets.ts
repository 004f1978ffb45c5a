import { customAlphabet, nanoid } from 'nanoid';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** People type it from a terminal, so it has no letters and digits that look alike. */
const newGroup = customAlphabet('abcdefghjkmnpqrstuvwxyz23456789', 4);

export function stateFolderOf(env: NodeJS.ProcessEnv): string {
  return join(env['XDG_STATE_HOME'] || join(homedir(), '.local', 'state'), 'tableside');
}

/** The key of a server whose host has chosen none. */
export function defaultServerKey(folder: string): Promise<string> {
  return keep(folder, 'server-key', Array.from({ length: 4 }, () => newGroup()).join('-'));
}

export function serverSecret(folder: string): Promise<string> {
  return keep(folder, 'secret', nanoid(32));
}

/**
 * Returns the value that the file already has, or else stores `fresh` in it. The folder is outside the data
 * folder, since healing a server that has lost its data needs these. One that cannot be stored lasts for this run.
 */
async function keep(folder: string, name: string, fresh: string): Promise<string> {
  const ignore = (): string => '';
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch(ignore);
  await writeFile(join(folder, name), `${fresh}\n`, { flag: 'wx', mode: 0o600 }).catch(ignore);
  return (await readFile(join(folder, name), 'utf8').catch(ignore)).trim() || fresh;
}
