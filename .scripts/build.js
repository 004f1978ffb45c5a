import { buildWhenNeeded, installWhenNeeded } from './set-up.js';

await installWhenNeeded();
await buildWhenNeeded();
