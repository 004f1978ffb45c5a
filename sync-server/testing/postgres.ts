import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { findPostgres } from '../../.scripts/postgres.js';

const binaries = findPostgres();

/** Like `describe`, but skipped without PostgreSQL. The suite gets a throw-away server on loopback. */
export function describeWithPostgres(name, suite) {
  if (!binaries) return console.log(`SKIPPED, since PostgreSQL is not installed: ${name}`);
  describe(name, () => {
    const server = new Postgres();
    beforeAll(() => server.start());
    afterAll(() => server.remove());
    suite(server);
  });
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

export class Postgres {
  private folder;
  private port;
  private child;
  private databases = 0;

  async start() {
    this.folder = mkdtempSync(join(tmpdir(), 'tableside-postgres-'));
    this.port = await freePort();
    // PostgreSQL refuses to run as root.
    const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody']));
    const user = process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : {};
    if (user.uid) chownSync(this.folder, user.uid, user.gid);
    const options = { ...user, cwd: this.folder, env: { LC_ALL: 'C' } };
    const data = ['-D', join(this.folder, 'data')];
    execFileSync(
      join(binaries, 'initdb'),
      [...data, '-U', 'tester', '-A', 'trust', '-E', 'UTF8', '--no-sync'],
      options,
    );
    // Turn synchronous commits off, as an operator might, to test that the store turns them back on.
    const flags = [
      '-h',
      '127.0.0.1',
      '-p',
      `${this.port}`,
      '-k',
      this.folder,
      '-c',
      'synchronous_commit=off',
    ];
    this.child = spawn(join(binaries, 'postgres'), [...data, ...flags], options);
    await new Promise((resolve, reject) => {
      let log = '';
      this.child.stderr.on(
        'data',
        (text) => (log += text).includes('ready to accept connections') && resolve(),
      );
      this.child.once('exit', () => reject(new Error(`PostgreSQL did not start: ${log}`)));
    });
  }

  async remove() {
    if (this.child?.kill('SIGQUIT')) await once(this.child, 'exit');
    rmSync(this.folder, { recursive: true, force: true });
  }

  async query(text, url = this.urlOf('postgres')) {
    const client = new pg.Client(url);
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }

  /** The URL of a new, empty database. */
  async newDatabase() {
    const name = `test${++this.databases}`;
    await this.query(`create database ${name}`);
    return this.urlOf(name);
  }

  private urlOf(database) {
    return `postgres://tester@127.0.0.1:${this.port}/${database}`;
  }
}
