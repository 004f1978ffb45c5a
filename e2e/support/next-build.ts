import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Rewrites a built app to look like a new release in which every script has a new file name. */
export function turnIntoNextBuild(folder: string) {
  const renamed = (text: string) => text.replace(/\b(main|part|chunk|worker)-(?=[\w-]{8}\.js)/g, '$1-next-');
  for (const name of readdirSync(folder).filter((each) => /\.(js|json|html|br)$/.test(each))) {
    const text = renamed(readFileSync(join(folder, name), 'utf8'));
    rmSync(join(folder, name));
    if (!name.endsWith('.br'))
      writeFileSync(join(folder, renamed(name)), text.replace('<html lang', '<html data-build="next" lang'));
  }
  const manifest = JSON.parse(readFileSync(join(folder, 'ngsw.json'), 'utf8'));
  for (const path of Object.keys(manifest.hashTable))
    manifest.hashTable[path] = createHash('sha1')
      .update(readFileSync(join(folder, path)))
      .digest('hex');
  writeFileSync(join(folder, 'ngsw.json'), JSON.stringify(manifest));
}
