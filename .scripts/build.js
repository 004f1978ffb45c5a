import { buildWhenNeeded, installWhenNeeded } from './set-up.js';

installWhenNeeded();
buildWhenNeeded();
