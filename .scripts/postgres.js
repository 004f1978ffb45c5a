import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onPath } from './programs.js';

const DEBIAN = '/usr/lib/postgresql';

/** The folder of PostgreSQL's server programs, which Debian keeps off the PATH. */
export function findPostgres() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  const initdb =
    onPath(['initdb']) ?? versions.map((version) => join(DEBIAN, version, 'bin/initdb')).find(existsSync);
  return initdb && dirname(initdb);
}
