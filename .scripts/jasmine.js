// As in the server. The simulation and the app's tests run the schemas uncompiled, as a browser does.
import 'zod/compile';
import Jasmine from 'jasmine';
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';

const ALL = [
  'src/*.spec.ts',
  'src/{domain,sync,interchange}/**/*.spec.ts',
  '{sync-server,migrations}/**/*.spec.ts',
  '.scripts/lint/*.spec.js',
];

// A server that a test starts must not keep its key in the developer's home folder.
process.env.XDG_STATE_HOME = resolve('.reports/state');

const runner = new Jasmine();
const counts = { passed: 0, failed: 0 };
const files = process.argv.slice(2);
runner.loadConfig({ spec_files: files.length > 0 ? files : ALL, env: { failSpecWithNoExpectations: true } });
runner.jasmine.DEFAULT_TIMEOUT_INTERVAL = 60_000;
runner.addReporter({
  specDone: ({ status }) => counts[status === 'passed' ? 'passed' : 'failed']++,
  jasmineDone: () => {
    mkdirSync('.reports', { recursive: true });
    writeFileSync('.reports/node.json', JSON.stringify(counts));
  },
});
await runner.execute();
