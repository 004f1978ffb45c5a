import type { Sample } from './sample.js';

/** Loaders for the sample campaigns, by ruleset id. Samples are separate from rulesets to load lazily. */
export const SAMPLES: ReadonlyMap<string, () => Promise<{ sample: Sample }>> = new Map([
  ['d6', () => import('./d6/sample.js')],
  ['dnd5e', () => import('./dnd5e/sample.js')],
  ['rolemaster', () => import('./rolemaster/sample.js')],
]);
