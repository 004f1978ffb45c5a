import {
  judgeHit,
  totalOf,
  type AttackFacts,
  type AttackOutcome,
  type AttackRules,
} from '../attack-rules.js';
import { damageTaken } from '../damage-taken.js';

export const attacks: AttackRules = { judge, hasAverageDamage: true, bonusStep: 1 };

function judge(facts: AttackFacts): AttackOutcome {
  const { toHit, save, damage, isCritical } = facts;
  if (save && !toHit) return judgeSave(facts, save);
  const natural = toHit?.marks.includes('crit') ? true : toHit?.marks.includes('fumble') ? false : undefined;
  const { hits, figures, switches } = judgeHit(facts, 'AC', natural);
  if (!hits)
    return { text: `misses (${natural === false ? 'natural 1' : figures})`, state: 'miss', switches };
  const hit = `hits${isCritical ? ' critically' : ''}${figures && ` (${figures})`}`;
  if (!damage) return { text: hit, state: 'needs-damage', switches };
  const taken = damageTaken(damage, facts);
  return {
    text: `${hit}: ${taken.text}`,
    state: 'ready',
    harm: { damage: taken.total, isCritical },
    switches: [...switches, ...taken.switches],
  };
}

function judgeSave(
  facts: AttackFacts,
  { ability, difficulty, onSuccess }: NonNullable<AttackFacts['save']>,
): AttackOutcome {
  const { resisted, failsFor, damage = [], choices } = facts;
  const byRule = failsFor ? false : resisted === undefined ? undefined : resisted >= difficulty;
  const saves = choices['saves'] ?? byRule;
  const switches = [{ key: 'saves', label: 'Saves', on: saves === true }];
  if (saves === undefined)
    return { text: `needs a ${ability} save (DC ${difficulty})`, state: 'needs-roll', switches };
  const cause = saves === byRule ? ` (${failsFor ?? `${resisted} against DC ${difficulty}`})` : '';
  const verdict = `${saves ? 'saved' : 'failed'}${cause}`;
  if (totalOf(damage) === 0 || (saves && onSuccess === 'none'))
    return { text: verdict, state: 'ready', hasFailedSave: !saves, switches };
  const taken = damageTaken(damage, facts, saves);
  return {
    text: `${verdict}: ${taken.text}`,
    state: 'ready',
    harm: { damage: taken.total },
    hasFailedSave: !saves,
    switches: [...switches, ...taken.switches],
  };
}
