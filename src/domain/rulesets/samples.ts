import type { Sample } from './sample.js';

/** By ruleset id. They are kept out of the rulesets, so that only someone who asks for one loads it. */
export const SAMPLES: ReadonlyMap<string, () => Promise<{ sample: Sample }>> = new Map([
  ['d6', () => import('./d6/sample.js')],
  ['dnd5e', () => import('./dnd5e/sample.js')],
  ['rolemaster', () => import('./rolemaster/sample.js')],
]);
