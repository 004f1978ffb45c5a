import type { CampaignState } from '../../../changes/campaign-state.js';
import { existing } from '../../../changes/command.js';
import { andThen, attempt, ok, unwrap, type Result } from '../../../result.js';
import { adjustRoll } from '../../../rulesets/adjust.js';
import type { Settings } from '../../../rulesets/ruleset.js';
import { combatantId, type Combatant } from '../../../turn-order/encounter.js';
import { damageRollOf, type DamageChoices } from '../../rolls/follow-up.js';
import { usualVisibility, type Aiming, type RollRequest, type Visibility } from '../../rolls/roll-request.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import { readFormula } from '../../sheet/formula.js';
import { NOTHING_PUBLIC, type CampaignEncounter } from '../model/layers.js';
import { plainRoll, saveRollOf, usesOf, type CombatantAction } from '../queries/combatant-actions.js';
import { placeInFight } from '../queries/situation.js';
import type { Status } from '../queries/status.js';
import { rollerOf, skillRollRequest } from './roll-requests.js';

export interface ActionChoices extends DamageChoices {
  readonly aiming: Aiming;
  readonly visibility: Visibility;
  /** For the roll to hit, such as advantage. */
  readonly adjustments?: Settings;
}

/** The first roll of an action: the one to hit, or else its damage. A save without damage rolls 0. */
export function actionRollRequest(
  state: CampaignState,
  fight: CampaignEncounter,
  combatant: Combatant,
  action: CombatantAction,
  choices: ActionChoices,
): Result<RollRequest> {
  return attempt(() => {
    const { name, roll, skill, save, text } = action;
    const ruleset = rulesetOf(state);
    const aiming = {
      ...choices.aiming,
      hasDamage: action.damage !== undefined,
      isNatural: (!skill && !roll && !/magic|spell/i.test(`${name} ${text}`)) || undefined,
    };
    const common = { aiming, encounter: fight.id, uses: usesOf(action) };
    if (roll) {
      const named = skill ?? plainRoll(ruleset, name, roll);
      const request = unwrap(skillRollRequest(state, fight, combatant, named, choices.visibility));
      return {
        ...request,
        ...common,
        kind: 'attack',
        definition: unwrap(adjustRoll(request.definition, choices.adjustments ?? {})),
      };
    }
    const damage = damageRollOf(state, action, choices);
    return {
      ...rollerOf(state, fight, combatant, choices.visibility),
      ...damage,
      ...common,
      definition: { ...damage.definition, label: name },
      kind: 'damage',
      skill,
      save,
    };
  });
}

/** The save that an attack's hit forces, as an action of its own that spends nothing. */
export function saveOfAttack({ name, text, save, saveDamage }: CombatantAction): CombatantAction {
  return { section: 'action', name, text, save, damage: saveDamage, key: '' };
}

/** A combatant's save with an ability, or without one its roll against damage. */
export function saveRollRequest(
  state: CampaignState,
  fight: CampaignEncounter,
  combatant: Combatant,
  ability?: string,
): Result<RollRequest> {
  const roll = saveRollOf(state, fight, combatant, ability);
  const request = skillRollRequest(
    state,
    fight,
    combatant,
    roll,
    combatant.characterId ? 'public' : 'private',
  );
  return andThen(request, (each) => ok({ ...each, kind: 'save' }));
}

/** The roll that settles a `DueSave`. `roller` is a combatant's id, or outside a fight a character's. */
export function dueSaveRollRequest(
  state: CampaignState,
  fight: CampaignEncounter | undefined,
  roller: string,
  save: Status['saves'][number],
): Result<RollRequest> {
  return attempt(() => {
    const ability = rulesetOf(state).fight.conditions.find(({ name }) => name === save.name)?.saveToKeep
      ?.ability;
    const place = placeInFight(fight, roller);
    const request = place
      ? unwrap(saveRollRequest(state, place.encounter, place.combatant, ability))
      : ownSaveRequest(state, roller, ability);
    return {
      ...request,
      definition: unwrap(adjustRoll(request.definition, { target: save.difficulty })),
      dueSave: save.id,
    };
  });
}

function ownSaveRequest(state: CampaignState, id: string, ability: string | undefined): RollRequest {
  const character = existing(state, 'character', id);
  const { name, formula } = saveRollOf(
    state,
    NOTHING_PUBLIC,
    { id: combatantId(id), name: character.name, characterId: id },
    ability,
  );
  const definition = unwrap(readFormula({ ruleset: rulesetOf(state).id }, formula));
  return {
    character,
    visibility: usualVisibility(character),
    definition: { ...definition, label: name },
    kind: 'save',
  };
}
