import { installWhenNeeded } from './set-up.js';
import { runTool, stop } from './shell.js';

const CHECKS = {
  format: ['prettier', 'prettier', ['--check', '--log-level', 'warn', '.']],
  lint: ['eslint', 'eslint', ['--max-warnings', '0', '.']],
  'unused code': ['knip', 'knip', []],
  'domain types': ['typescript', 'tsc', ['-p', 'src/domain']],
  'library and server types': ['typescript', 'tsc', ['--noEmit']],
  'app and template types': ['@angular/compiler-cli', 'ngc', ['-p', 'src/app', '--noEmit']],
};

installWhenNeeded();
const failed = Object.entries(CHECKS).flatMap(([name, tool]) => {
  console.log(`Checking ${name}`);
  return runTool(...tool) ? [] : [name];
});
if (failed.length > 0) stop(`Failed: ${failed.join(', ')}`);
