import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, runTool, stop } from './shell.js';

const APP = join(root, 'dist/app');
const read = (name) => readFileSync(join(APP, name), 'utf8');

/** Makes V8 compile the whole script at once. Its code cache then holds every function, not only the first. */
const COMPILE_ALL = '//# allFunctionsCalledOnLoad\n';

/**
 * Bundles Angular's output again, as classic scripts that SystemJS loads. Chromium caches the compiled code of
 * a classic script that a service worker serves, but compiles a module anew at every start. Rollup also puts
 * all that the start needs into two scripts, where Angular makes one for each set of screens that share code.
 */
export async function rebundleAsClassicScripts() {
  // This script is loaded before the dependencies are installed.
  const [{ rollup }, { transform }] = await Promise.all([import('rollup'), import('esbuild')]);
  const page = read('index.html');
  const [tag, main] = /<script src="(main-\w+\.js)" type="module"><\/script>/.exec(page) ?? [];
  if (!main) stop('Angular’s index.html has changed: review .scripts/classic-scripts.js.');

  const bundle = await rollup({ input: join(APP, main), treeshake: false, preserveEntrySignatures: false });
  const loader = readFileSync(join(root, 'node_modules/systemjs/dist/s.min.js'), 'utf8').replace(
    /\/\/# sourceMappingURL=.*/,
    '',
  );
  const { output } = await bundle.generate({
    format: 'system',
    compact: true,
    entryFileNames: 'main-[hash].js',
    chunkFileNames: 'part-[hash].js',
    hashCharacters: 'base36',
    manualChunks: scriptsOfTheStart(join(APP, main)),
    plugins: [
      {
        name: 'minify',
        async renderChunk(source, { isEntry }) {
          // Joining modules lengthens the names that clash, which makes a script 4% larger unless it is minified again.
          const { code } = await transform(source, { minify: true, charset: 'utf8', target: 'es2022' });
          // SystemJS runs the module that a plain script tag registers, so the loader and the entry are one file.
          return `${COMPILE_ALL}${isEntry ? loader : ''}\n${code}`;
        },
      },
    ],
  });

  const stillUsed = filesOfWorkers();
  for (const file of bundle.watchFiles) if (!stillUsed.has(file.slice(APP.length + 1))) rmSync(file);
  for (const { fileName, code } of output) writeFileSync(join(APP, fileName), code);

  const { fileName } = output.find(({ isEntry }) => isEntry);
  const core = output.find(({ name }) => name === 'core').fileName;
  const fonts = readdirSync(join(APP, 'media')).filter((name) => name.includes('-latin-wght-'));
  const first = [
    // The entry starts the storage worker, which has the longest way to go, so nothing is fetched before it.
    `<script src="${fileName}"></script>`,
    `<link rel="preload" as="script" href="${core}">`,
    // Without this, the first screen is laid out twice: in a system font, and then in its own.
    ...fonts.map((name) => `<link rel="preload" as="font" crossorigin href="media/${name}">`),
  ];
  const rewritten = page
    .replaceAll(/<link rel="modulepreload"[^>]*>/g, '')
    .replace(tag, '')
    .replace('<script src="theme.js">', (theme) => first.join('') + theme);
  writeFileSync(join(APP, 'index.html'), rewritten);
  if (!runTool('@angular/service-worker', 'ngsw-config', ['dist/app', 'src/app/ngsw-config.json']))
    stop('Listing the app’s files failed: see above.');
}

/**
 * Names the script of each module that the start needs. `campaign` has what only a campaign's first screen uses, so
 * that a first visit to the home screen does not download it. `core` has the rest.
 */
function scriptsOfTheStart(main) {
  let scripts;
  const assign = ({ getModuleIds, getModuleInfo }) => {
    const reachedFrom = (id) => {
      const ids = new Set([id]);
      for (const each of ids) for (const imported of getModuleInfo(each).importedIds) ids.add(imported);
      return ids;
    };
    const exporting = (name) =>
      [...getModuleIds()].find((id) => getModuleInfo(id).exports.includes(name)) ??
      stop(`No module exports ${name}: review .scripts/classic-scripts.js.`);
    const routes = exporting('campaignRoutes');
    const bootstrap = getModuleInfo(main).dynamicallyImportedIds.find((id) => id !== routes);
    const [entry, core, campaign, home] = [main, bootstrap, routes, exporting('Home')].map(reachedFrom);
    const nameOf = (id) => (entry.has(id) ? 'entry' : core.has(id) || home.has(id) ? 'core' : 'campaign');
    return new Map([...core, ...campaign].map((id) => [id, nameOf(id)]).concat([[main, 'entry']]));
  };
  return (id, graph) => (scripts ??= assign(graph)).get(id);
}

/** The files that workers import, which must not be deleted. The page may have imported the very same file. */
function filesOfWorkers() {
  const files = new Set(readdirSync(APP).filter((name) => /^worker-\w{8}\.js$/.test(name)));
  for (const file of files) for (const [name] of read(file).matchAll(/chunk-\w{8}\.js/g)) files.add(name);
  return files;
}
