// Installs the package outside the checkout, and uses it as its owner would.
//   (no flag)  from the `npm pack` tarball, with the checkout's compiled SQLite
//   --compile  the same, and the install builds SQLite itself
//   --git      from this repository's last commit, which npm installs and builds from nothing
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from './shell.js';

const SQLITE = 'node_modules/better-sqlite3';
const PROGRAM = `
import { defineSkill, rollWithFaces, type Roll } from 'tableside';
const skill = defineSkill({ ruleset: 'rolemaster', expression: 'd100!+85', fumbleRange: 5 });
const rolled = skill.ok ? rollWithFaces(skill.value, [97, 96, 12]) : skill;
if (!rolled.ok) throw new Error(rolled.error.message);
const roll: Roll = rolled.value;
// @ts-expect-error A total is a number, which only real types know.
const text: string = roll.total;
console.log(text);
`;

const home = mkdtempSync(join(tmpdir(), 'tableside-package-'));
// What `npm run` adds would lead npm and npx back to the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package_|config_local_prefix)/.test(name)),
);
const output = (program, args, cwd = home) => execFileSync(program, args, { cwd, env, encoding: 'utf8' });
const tableside = (...args) => output('npx', ['--no', '--', 'tableside', ...args]);
const versionIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).version;

function install() {
  const add = (...args) => output('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', ...args]);
  writeFileSync(join(home, 'package.json'), '{ "private": true, "type": "module" }');
  output('npm', ['pkg', 'set', 'allowScripts.better-sqlite3=true', '--json']);
  if (process.argv.includes('--git'))
    return add('--allow-git=root', `git+${pathToFileURL(root).href.replace(/\/$/, '')}`);
  output('npm', ['pack', '--silent', '--pack-destination', home], root);
  const tarball = `./${readdirSync(home).find((name) => name.endsWith('.tgz'))}`;
  if (process.argv.includes('--compile')) return add(tarball);

  add('--ignore-scripts', tarball);
  // Leaving the scripts out is the same as a real install only while SQLite alone has one.
  const { packages } = JSON.parse(readFileSync(join(home, 'package-lock.json'), 'utf8'));
  assert.deepEqual(
    Object.keys(packages).filter((name) => packages[name].hasInstallScript),
    [SQLITE],
  );
  assert.equal(versionIn(join(home, SQLITE)), versionIn(join(root, SQLITE)));
  const serve = ['--no', '--', 'tableside', 'serve', '--port', '0'];
  const unbuilt = spawnSync('npx', serve, { cwd: home, env, encoding: 'utf8', timeout: 60_000 });
  assert.match(unbuilt.stderr, /npm pkg set allowScripts\.better-sqlite3=true --json\s+npm rebuild/);
  const compiled = join(SQLITE, 'build/Release/better_sqlite3.node');
  cpSync(join(root, compiled), join(home, compiled));
}

function checkLibrary() {
  writeFileSync(join(home, 'program.ts'), PROGRAM);
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  output(process.execPath, [tsc, '--strict', '--module', 'nodenext', '--skipDefaultLibCheck', 'program.ts']);
  assert.equal(output(process.execPath, ['program.js']), '290\n');
}

function checkCommands() {
  assert.equal(tableside('--version').trim(), versionIn(root));
  assert.match(tableside('--help'), /serve --lan/);
  writeFileSync(join(home, 'skills.csv'), 'Character,Skill,Roll\nKael,Stealth,1d20+6\n');
  assert.equal(JSON.parse(tableside('inspect', 'skills.csv')).creatures[0].skills[0].name, 'Stealth');
  tableside('export-app', 'site');
  assert.ok(existsSync(join(home, 'site/ngsw-worker.js')));
}

async function checkServer() {
  const args = ['--no', '--', 'tableside', 'serve', '--log-level', 'info', '--port'];
  // In a process group of its own, so that it can be stopped as Ctrl+C does it.
  const server = spawn('npx', [...args, '0'], { cwd: home, env, detached: true });
  const closed = once(server, 'close');
  let log = '';
  server.stderr.on('data', (text) => (log += text));
  const [greeting] = await Promise.race([once(server.stdout, 'data'), closed]);
  const url = /running at (\S+)/.exec(greeting)?.[1] ?? assert.fail(`The server did not start: ${log}`);
  try {
    const { hashTable } = await (await fetch(`${url}ngsw.json`)).json();
    const bytesOf = async (path) => {
      const reply = await fetch(new URL(path, url));
      assert.ok(reply.ok, path);
      return Buffer.from(await reply.arrayBuffer());
    };
    for (const path of ['/healthz', '/ngsw-worker.js']) assert.ok((await bytesOf(path)).length > 0, path);
    for (const [path, hash] of Object.entries(hashTable))
      assert.equal(
        createHash('sha1')
          .update(await bytesOf(path))
          .digest('hex'),
        hash,
        path,
      );
    assert.match(await (await fetch(`${url}join`, { headers: { accept: 'text/html' } })).text(), /<ts-root/);
    assert.match(tableside('recover'), /no campaigns/);
    const refusals = { data: /another Tableside server is running/, other: /the port is in use/ };
    for (const [folder, refusal] of Object.entries(refusals)) {
      const flags = [...args, new URL(url).port, '--data', folder];
      const second = spawnSync('npx', flags, { cwd: home, env, encoding: 'utf8' });
      assert.equal(second.status, 1);
      assert.match(second.stderr, refusal);
    }
  } finally {
    process.kill(-server.pid, 'SIGINT');
    await closed;
  }
  const entries = log.split('\n').filter((line) => line && !line.startsWith('npm '));
  assert.equal(entries.map((line) => JSON.parse(line)).at(-1).msg, 'Server stopped');
  // SQLite removes its write-ahead log only when it is closed properly.
  assert.deepEqual(readdirSync(join(home, 'data')).sort(), ['tableside.lock', 'tableside.sqlite']);
}

try {
  for (const step of [install, checkLibrary, checkCommands, checkServer]) {
    await step();
    console.log(`ok ${step.name}`);
  }
} finally {
  rmSync(home, { recursive: true, force: true });
}
