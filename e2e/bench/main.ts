import { availableParallelism, cpus, totalmem } from 'node:os';
import { BenchSetup } from './bench-setup.js';
import { api } from './rows/api.js';
import { bytes } from './rows/bytes.js';
import { dice } from './rows/dice.js';
import { heal, history } from './rows/history.js';
import { idle } from './rows/idle.js';
import { join } from './rows/join.js';
import { load } from './rows/load.js';
import { log } from './rows/log.js';
import { push } from './rows/push.js';
import { oldStart, start } from './rows/start.js';
import { dockedTurn, oldTap, tap, turn } from './rows/taps.js';

const ROWS = {
  dice,
  bytes,
  push,
  history,
  heal,
  load,
  join,
  turn,
  dockedTurn,
  log,
  idle,
  api,
  tap,
  start,
  oldTap,
  oldStart,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROWS);
if (!names.every((name) => Object.hasOwn(ROWS, name))) {
  console.error(`The rows are: ${Object.keys(ROWS).join(', ')}.`);
  process.exit(1);
}

const memory = Math.round(totalmem() / 2 ** 30);
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, ${memory} GB, Node ${process.version}\n`);
console.log('| Work | Figure | Baseline | Target | Met |\n|---|---|---|---|---|');
const setup = new BenchSetup();
try {
  for (const name of names) await ROWS[name](setup);
} finally {
  await setup.close();
}
// Connections that are kept alive would hold the process for a minute.
process.exit();
