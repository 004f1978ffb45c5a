import { execFile, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program in the project's root, and says whether it succeeded. */
export function run(program, args, env = {}) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === 'win32' && program === 'npm';
  const options = {
    cwd: root,
    stdio: 'inherit',
    shell,
    env: { ...process.env, NG_CLI_ANALYTICS: 'false', ...env },
  };
  return spawnSync(program, args, options).status === 0;
}

function scriptOf(name, command) {
  const folder = join(root, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return join(folder, bin[command] ?? bin);
}

/** Runs a command of an installed package. */
export function runTool(name, command, args, env) {
  return run(process.execPath, [scriptOf(name, command), ...args], env);
}

/** Like `runTool`, but keeps the output, so that several can run at once. Resolves to `{ succeeded, output }`. */
export function captureTool(name, command, args, env) {
  return captureNode([scriptOf(name, command), ...args], env);
}

export function captureNode(args, env = {}) {
  const options = {
    cwd: root,
    maxBuffer: Infinity,
    env: { ...process.env, NG_CLI_ANALYTICS: 'false', ...env },
  };
  return new Promise((resolve) =>
    execFile(process.execPath, args, options, (error, stdout, stderr) =>
      resolve({ succeeded: !error, output: stdout + stderr }),
    ),
  );
}

export function stop(reason) {
  console.error(reason);
  process.exit(1);
}

export function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

export function fingerprint(files, ...facts) {
  const hash = createHash('sha256').update(facts.join());
  for (const file of files) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

/** Does the work unless `stampFile` says that it was done for the same fingerprint. */
export async function unlessDone(stampFile, current, work) {
  const stamp = join(root, stampFile);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === current) return;
  await work();
  writeFileSync(stamp, current);
}
