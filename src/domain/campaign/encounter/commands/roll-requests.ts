import type { CampaignState } from '../../../changes/campaign-state.js';
import { andThen, ok, type Result } from '../../../result.js';
import { parseDice } from '../../../rulesets/define.js';
import type { Combatant } from '../../../turn-order/encounter.js';
import { usualVisibility, type RollRequest, type Visibility } from '../../rolls/roll-request.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import type { Character } from '../../sheet/character-kind.js';
import { readFormula } from '../../sheet/formula.js';
import { rollKindOf } from '../../sheet/skill-roll-kind.js';
import { isPublic } from '../model/full-turn-order.js';
import { withoutSecrets, type CampaignEncounter } from '../model/layers.js';
import { labelsOf, nameForRoll } from '../queries/labels.js';
import { characterOf, initiativeSkillOf, vitalsIn, type NamedRoll } from '../queries/stats.js';

type Roller = Pick<RollRequest, 'character' | 'visibility'>;

/** A hidden combatant never rolls in public, and a public roll carries the name that the players know. */
export function rollerOf(
  state: CampaignState,
  fight: CampaignEncounter,
  combatant: Combatant,
  wanted: Visibility,
): Roller {
  const visibility = isPublic(fight, combatant.id) ? wanted : 'private';
  const labels = labelsOf(state, visibility === 'public' ? withoutSecrets(fight) : fight);
  return { character: { id: combatant.id, name: nameForRoll(labels, combatant) }, visibility };
}

export function skillRollRequest(
  state: CampaignState,
  fight: CampaignEncounter,
  combatant: Combatant,
  { id, name, formula }: NamedRoll,
  visibility: Visibility,
): Result<RollRequest> {
  return andThen(readFormula({ ruleset: rulesetOf(state).id }, formula), (definition) =>
    ok({
      ...rollerOf(state, fight, combatant, visibility),
      definition: { ...definition, label: name },
      skill: state.get('skill', id),
      kind: state.get('skill', id) ? undefined : rollKindOf(state, { name }, definition),
      encounter: fight.id,
    }),
  );
}

/** Player characters roll publicly. Monsters roll privately, since the roll would reveal their bonus. */
export function initiativeRollRequest(
  state: CampaignState,
  fight: CampaignEncounter,
  combatant: Combatant,
): Result<RollRequest> {
  const ruleset = rulesetOf(state);
  const character = characterOf(state, fight, combatant);
  const skill = character && initiativeSkillOf(state, character.id);
  const own = skill
    ? readFormula({ ruleset: ruleset.id }, skill.formula)
    : parseDice(vitalsIn(state, fight, combatant).initiative, ruleset.id);
  const read = own.ok ? own : parseDice(ruleset.fight.initiativeDice, ruleset.id);
  return andThen(read, (definition) =>
    ok({
      ...rollerOf(state, fight, combatant, combatant.characterId ? 'public' : 'private'),
      ...(skill && combatant.characterId
        ? { skill, definition }
        : { definition: { ...definition, label: 'Initiative' } }),
      purpose: 'initiative',
      encounter: fight.id,
    }),
  );
}

export function deathSaveRollRequest(state: CampaignState, character: Character): Result<RollRequest> {
  const { id, fight: rules } = rulesetOf(state);
  return andThen(parseDice(rules.deathSaves?.dice ?? '', id), (definition) =>
    ok({
      character,
      visibility: usualVisibility(character),
      definition: { ...definition, label: 'Death save' },
      purpose: 'death-save',
    }),
  );
}
