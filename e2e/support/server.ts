import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The built `tableside serve`, which keeps its address and data across a restart. */
export class Server {
  url = '';
  readonly data = mkdtempSync(join(tmpdir(), 'tableside-'));
  /** The state folder, with the server's key and secret. It survives `wipe`, as in production. */
  private readonly state = join(ROOT, '.reports/state');
  /** The server key that the server generated and printed, if any. */
  key = '';
  private process?: ChildProcess;
  private starts = 0;

  flags: string[] = [];
  /** The server's log. With `--log-level info` it includes every request. */
  log = '';

  constructor(private readonly installedIn = ROOT) {}

  async start() {
    this.starts++;
    const port = this.url ? new URL(this.url).port : '0';
    const main = join(this.installedIn, 'dist/node/sync-server/main.js');
    const args = [main, 'serve', '--port', port, '--host', '127.0.0.1', '--data', this.data, ...this.flags];
    const child = (this.process = spawn(process.execPath, args, {
      env: { ...process.env, XDG_STATE_HOME: this.state },
      stdio: ['ignore', 'pipe', 'pipe'],
    }));
    createInterface(child.stderr).on('line', (line) => {
      this.log += `${line}\n`;
      if (!line.startsWith('{"level":"info"')) console.error(line);
    });
    this.url = await new Promise((resolve, reject) => {
      child.stdout.once('data', (text) => {
        this.key = /server key.*: (\S+)/.exec(String(text))?.[1] ?? '';
        resolve(/https?:\S+/.exec(String(text))?.[0] ?? '');
      });
      child.once('exit', (code) => reject(new Error(`The server ended with code ${code}.`)));
    });
  }

  get isInFirstRun() {
    return this.starts === 1 && this.process?.exitCode === null && this.process.signalCode === null;
  }

  get pid() {
    return this.process?.pid;
  }

  /** Kills the server with SIGKILL, so that it cannot shut down cleanly. */
  async kill() {
    const child = this.process;
    this.process = undefined;
    if (child?.kill('SIGKILL')) await once(child, 'exit');
  }

  async wipe() {
    await this.kill();
    rmSync(this.data, { recursive: true, force: true });
  }
}
