import type { CampaignState } from '../../../changes/campaign-state.js';
import { looseName } from '../../../changes/names.js';
import { abilityModifier } from '../../../rulesets/dnd5e/character-build.js';
import { completeExpression, optionsFor } from '../../../rulesets/form.js';
import type { Ruleset } from '../../../rulesets/ruleset.js';
import type { Combatant } from '../../../turn-order/encounter.js';
import { actionKeyOf, USUAL_LEGENDARY_ACTIONS, type CreatureAction } from '../../bestiary/stat-block.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import { saveSkillOf } from '../../sheet/save-skill.js';
import type { Skill } from '../../sheet/skill-kind.js';
import { rollKindOf } from '../../sheet/skill-roll-kind.js';
import { detailsOf, type Layers } from '../model/layers.js';
import { characterOf, creatureOf, type NamedRoll } from './stats.js';

/** The key under which a creature's legendary actions are counted. */
export const LEGENDARY_ACTIONS = 'all legendary actions';

export interface UseCount {
  readonly key: string;
  readonly left: number;
  readonly count: number;
}

/** An action as it stands for one combatant. A character's are the skills that attack, deal damage or force a save. */
export interface CombatantAction extends CreatureAction {
  readonly key: string;
  readonly skill?: Skill;
  readonly use?: UseCount;
}

function useCountOf(encounter: Layers, { id }: Combatant, key: string, count: number): UseCount {
  return { key, count, left: count - (detailsOf(encounter, id).uses?.[key]?.spent ?? 0) };
}

export function legendaryActionsOf(
  state: CampaignState,
  encounter: Layers,
  combatant: Combatant,
): UseCount | undefined {
  const { legendaryActions, actions = [] } = creatureOf(state, encounter, combatant) ?? {};
  const count =
    legendaryActions ||
    (actions.some(({ section }) => section === 'legendary') ? USUAL_LEGENDARY_ACTIONS : 0);
  return count ? useCountOf(encounter, combatant, LEGENDARY_ACTIONS, count) : undefined;
}

export function actionsIn(state: CampaignState, encounter: Layers, combatant: Combatant): CombatantAction[] {
  const character = characterOf(state, encounter, combatant);
  if (character)
    return state
      .list('skill')
      .flatMap((skill) => (skill.character === character.id ? actionOf(state, skill) : []));
  return (creatureOf(state, encounter, combatant)?.actions ?? []).map((action) => {
    const key = actionKeyOf(action);
    return { ...action, key, use: action.uses && useCountOf(encounter, combatant, key, action.uses.count) };
  });
}

function actionOf(state: CampaignState, skill: Skill): CombatantAction[] {
  const { id: key, name, formula, damage, extras, save } = skill;
  const kind = rollKindOf(state, skill, { ...formula, ruleset: rulesetOf(state).id });
  if (kind !== 'attack' && !damage && !save) return [];
  const own =
    kind === 'attack'
      ? { roll: formula.expression, damage: damage ?? undefined }
      : { damage: [{ expression: formula.expression, type: '' }] };
  return [
    {
      section: 'action',
      key,
      name,
      text: '',
      skill,
      ...own,
      extras: extras ?? undefined,
      save: save ?? undefined,
    },
  ];
}

/** A trait that the rules know by its name, such as Magic Resistance. */
export function traitNamed(actions: readonly CombatantAction[], name: string): CombatantAction | undefined {
  return actions.find((action) => looseName(action.name).startsWith(looseName(name)));
}

export interface AbilityRolls {
  readonly name: string;
  readonly score?: number;
  /** Absent for a character, whose checks are among its skills. */
  readonly check?: NamedRoll;
  readonly save: NamedRoll;
}

export function abilitiesIn(state: CampaignState, encounter: Layers, combatant: Combatant): AbilityRolls[] {
  const ruleset = rulesetOf(state);
  const scores = creatureOf(state, encounter, combatant)?.abilities;
  return ruleset.play.saveAbilities.map((name) => {
    const score = scores?.[name];
    const check = score === undefined ? undefined : plainRoll(ruleset, name, `${abilityModifier(score)}`);
    return { name, score, check, save: saveRollOf(state, encounter, combatant, name) };
  });
}

/** What a combatant rolls to save with an ability, or without one to resist damage. */
export function saveRollOf(
  state: CampaignState,
  encounter: Layers,
  combatant: Combatant,
  ability?: string,
): NamedRoll {
  const ruleset = rulesetOf(state);
  const { soak } = ruleset.fight.attacks;
  const name = ability ? `${ability} save` : (soak?.name ?? '');
  const character = characterOf(state, encounter, combatant);
  const skill = character && saveSkillOf(state, character.id, ability);
  if (skill) return { id: skill.id, name, formula: skill.formula };
  const { saves, abilities, skills = [], soak: own } = creatureOf(state, encounter, combatant) ?? {};
  const names = ability ? [name] : [name, ...(soak?.attributes ?? [])];
  const [listed] = names.flatMap((wanted) =>
    skills.filter((each) => looseName(each.name) === looseName(wanted)),
  );
  const given = ability ? saves?.[ability]?.toString() : own;
  if (given) return plainRoll(ruleset, name, given);
  if (listed) return { id: name, name, formula: listed.formula };
  return plainRoll(
    ruleset,
    name,
    ability ? `${abilityModifier(abilities?.[ability] ?? 10)}` : ruleset.plainRoll,
  );
}

/** `text` is an expression, or a bonus to the ruleset's plain roll. */
export function plainRoll(ruleset: Ruleset, name: string, text: string): NamedRoll {
  const expression = completeExpression(ruleset, text);
  return { id: name, name, formula: { expression, options: optionsFor(ruleset, expression, {}) } };
}

/** What a monster's action spends, by key: one of its own uses, and legendary actions. */
export function usesOf({ key, use, section, cost = 1 }: CombatantAction): Record<string, number> {
  return { ...(use && { [key]: 1 }), ...(section === 'legendary' && { [LEGENDARY_ACTIONS]: cost }) };
}
