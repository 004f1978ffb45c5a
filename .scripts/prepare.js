import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buildWhenNeeded } from './set-up.js';
import { root } from './shell.js';

// npm runs this before packing, and when installing from git, which holds no build. It also runs it after
// an install in the checkout, where our own scripts build later, and --omit=dev leaves no tools to build with.
const isPacking = ['pack', 'publish'].includes(process.env.npm_command);
const hasTools = existsSync(join(root, 'node_modules/@angular/build'));
if (isPacking && !hasTools) await import('./build.js');
else if (hasTools && process.env.TABLESIDE_BUILD !== 'later') await buildWhenNeeded();
