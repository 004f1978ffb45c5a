import { createHash } from 'node:crypto';
import { cp, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { CONTENT_POLICY } from '../http/content-policy.js';

export interface ExportOptions {
  /** The folder of the built app. */
  readonly appFiles: string;
  /** The sync server that the app offers first. */
  readonly server?: string;
}

/** The fields of the service worker's `ngsw.json` that contain paths. */
interface WorkerManifest {
  readonly index: string;
  readonly assetGroups: readonly { readonly urls: readonly string[] }[];
  readonly hashTable: Readonly<Record<string, string>>;
}

/** An inline script that sets `<base>` to the hosting folder, by stripping the app's route from the URL. */
const FIND_BASE = String.raw`document.querySelector('base').href=location.origin+location.pathname.replace(/\/(campaign\/[0-9a-f]{32}(\/.*)?|(join|restore)\/|[^/]*)$/,'/')`;

/** A static host does not send our Content-Security-Policy header, so the policy goes in a meta tag. */
const POLICY = Object.entries({
  ...CONTENT_POLICY,
  'script-src': ["'self'", `'sha256-${createHash('sha256').update(FIND_BASE).digest('base64')}'`],
})
  .map(([directive, sources]) => `${directive} ${sources.join(' ')}`)
  .join('; ');

/** Copies the built app, rewritten to work in any folder of a static host instead of only at `/`. */
export async function exportApp(folder: string, { appFiles, server }: ExportOptions): Promise<string> {
  const target = resolve(folder);
  const built = await readFile(join(appFiles, 'index.html'), 'utf8');
  const manifest = JSON.parse(await readFile(join(appFiles, 'ngsw.json'), 'utf8')) as WorkerManifest;
  const page = portablePage(built, './', server);
  const files = {
    'index.html': page,
    // For hosts with no fallback to index.html. Once the service worker runs, it serves every route.
    '404.html': page,
    'join/index.html': portablePage(built, '../', server),
    'ngsw.json': JSON.stringify(portableManifest(manifest, page)),
  };
  try {
    await mkdir(target, { recursive: true });
    if ((await readdir(target)).length > 0) throw new Error('it is not empty. Name a new folder.');
    await cp(appFiles, target, { recursive: true, filter: (file) => !file.endsWith('.br') });
    await mkdir(join(target, 'join'));
    for (const [name, text] of Object.entries(files)) await writeFile(join(target, name), text);
  } catch (error) {
    throw new Error(`Cannot write to ${target}: ${(error as Error).message}`, { cause: error });
  }
  const warning = server?.startsWith('http:')
    ? `\nAn https page cannot reach ${server}: it needs https too.`
    : '';
  return `The app is in ${target}. Upload all of it to any folder of an https host.${warning}`;
}

function portablePage(page: string, base: string, server?: string): string {
  const url = server === undefined ? undefined : new URL(server);
  const address = url ? url.origin + url.pathname.replace(/\/?$/, '/') : '';
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    `<meta name="tableside-server" content="${address.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}">`,
    `<base href="${base}">`,
    `<script>${FIND_BASE}</script>`,
  ];
  return page.replace(/<base [^>]*>/, () => head.join(''));
}

/** Makes the paths relative, and updates the page's hash, which the service worker verifies. */
function portableManifest(manifest: WorkerManifest, page: string): WorkerManifest {
  const relative = (path: string): string => `.${path}`;
  const hashes = { ...manifest.hashTable, [manifest.index]: createHash('sha1').update(page).digest('hex') };
  return {
    ...manifest,
    index: relative(manifest.index),
    assetGroups: manifest.assetGroups.map((group) => ({ ...group, urls: group.urls.map(relative) })),
    hashTable: Object.fromEntries(Object.entries(hashes).map(([path, hash]) => [relative(path), hash])),
  };
}
