import type { CampaignState } from '../../changes/campaign-state.js';
import { rollerFor } from '../../rulesets/define.js';
import type { RollKind } from '../../rulesets/play-rules.js';
import type { RollRecipe } from '../../rulesets/ruleset.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import type { Skill } from './skill-kind.js';

/** A skill's kind: the one that was chosen for it, or else the one that its name, group and dice suggest. */
export function rollKindOf(
  state: CampaignState,
  { name, group, kind, damage }: Pick<Skill, 'name' | 'kind' | 'damage'> & { readonly group?: string | null },
  definition: RollRecipe,
): RollKind {
  if (kind) return kind;
  const roller = rollerFor(definition);
  if (!roller.ok) return 'other';
  const {
    isTest = false,
    definition: { rollType },
  } = roller.value;
  const inferred = rulesetOf(state).play.inferKind({
    name,
    group: state.get('skillGroup', group ?? '')?.name ?? '',
    rollType,
    isTest,
  });
  return damage && inferred === 'check' ? 'attack' : inferred;
}
