import { fail, ok, type Result } from '../result.js';
import { d6 } from './d6/d6.js';
import { dnd5e } from './dnd5e/dnd5e.js';
import { rolemaster } from './rolemaster/rolemaster.js';
import type { Ruleset } from './ruleset.js';

export const rulesets: readonly Ruleset[] = [d6, dnd5e, rolemaster];

export function findRuleset(id: string): Result<Ruleset> {
  const found = rulesets.find((ruleset) => ruleset.id === id);
  const known = rulesets.map((ruleset) => ruleset.id).join(', ');
  return found ? ok(found) : fail('unknown-ruleset', `There is no ruleset “${id}”. Choose one of ${known}.`);
}
