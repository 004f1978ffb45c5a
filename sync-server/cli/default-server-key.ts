import { customAlphabet } from 'nanoid';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** People type it from a terminal, so it has no letters and digits that look alike. */
const newGroup = customAlphabet('abcdefghjkmnpqrstuvwxyz23456789', 4);

export function stateFolderOf(env: NodeJS.ProcessEnv): string {
  return join(env['XDG_STATE_HOME'] || join(homedir(), '.local', 'state'), 'tableside');
}

/**
 * The key of a server whose host has chosen none. It is kept outside the data folder, so that a GM's device
 * can still heal a server that has lost that. If it cannot be kept, it lasts until the server stops.
 */
export async function defaultServerKey(folder: string): Promise<string> {
  const [file, fresh] = [join(folder, 'server-key'), Array.from({ length: 4 }, () => newGroup()).join('-')];
  const ignore = (): string => '';
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch(ignore);
  await writeFile(file, `${fresh}\n`, { flag: 'wx', mode: 0o600 }).catch(ignore);
  return (await readFile(file, 'utf8').catch(ignore)).trim() || fresh;
}
