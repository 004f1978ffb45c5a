import { unwrap } from '../../result.js';
import { initialOptions } from '../../rulesets/form.js';
import type { Audience } from '../../changes/audience.js';
import type { CampaignState } from '../../changes/campaign-state.js';
import { isCreation } from '../../changes/change.js';
import {
  cleanName,
  entityId,
  entityIds,
  existing,
  type Command,
  type Draft,
  type CommandContext,
} from '../../changes/command.js';
import { MAX_NAME_LENGTH } from '../../changes/fields.js';
import { characterOf } from '../encounter/queries/stats.js';
import { wholeOrder } from '../encounter/model/whole-order.js';
import type { Formula } from '../payloads.js';
import { currentEncounter, rulesetOf, sheetOf, vitalsOf } from './queries.js';
import { placing, siblingsOf } from './arrange-commands.js';
import { dismissCombatant } from '../encounter/commands/combatants.js';
import { recordCopies } from '../workflows/late-edits.js';
import type { SheetKind } from './sheet-commands.js';
import { copyVitals } from '../encounter/commands/vitals.js';

interface Named {
  readonly name: string;
  readonly formula: Formula;
}

interface Section {
  readonly group?: Named;
  readonly skills: readonly (Named & { readonly favourite?: boolean })[];
}

interface Home {
  readonly id: string;
  readonly audience: Audience;
}

export interface CharacterChoices {
  /** Only GMs will know of it. */
  readonly npc?: boolean;
  readonly starterSheet?: boolean;
}

export function createCharacter(name: string, { npc, starterSheet }: CharacterChoices = {}): Command {
  return (context) =>
    wholeCharacter(
      context,
      cleanName(name),
      context.actor.id,
      npc ? 'gm' : 'all',
      starterSheet ? starterSections(context) : [],
    );
}

/**
 * Gives a character to a member, or with `npc` to the GMs alone. An audience is fixed for ever, so a
 * character that changes it starts anew as a snapshot, with new ids and none of its history.
 */
export function handOver(id: string, to: { readonly member: string } | 'npc'): Command {
  return (context) => {
    const { state, actor } = context;
    const character = existing(state, 'character', id);
    const [owner, audience] =
      to === 'npc'
        ? ([actor.id, 'gm'] as const)
        : ([existing(state, 'member', to.member).id, 'all'] as const);
    if (audience === character.audience)
      return [{ entity: id, audience, type: 'character.handed-over', payload: { owner } }];
    const copy = characterCopy(context, id, character.name, owner, audience);
    const parts = sheetOf(state, id).flatMap(({ group, skills }) => [...(group ? [group] : []), ...skills]);
    const creations = copy.filter(isCreation);
    return [
      ...copy,
      ...recordCopies(context, [character, ...parts], creations),
      { entity: id, audience: character.audience, type: 'character.replaced', payload: {} },
      ...leavingFight(context, id),
    ];
  };
}

/** The copy stands right after the original. Its creation is the first change. */
export function duplicate(kind: SheetKind, id: string): Command {
  return (context) => {
    const drafts = copyOf(context, kind, id);
    const { entity, audience } = drafts[0] as Draft;
    const siblings = siblingsOf(context, kind, id);
    return [
      ...drafts,
      ...placing(kind, { id: entity, audience }, siblings.findIndex((each) => each.id === id) + 1, siblings),
    ];
  };
}

function leavingFight(context: CommandContext, id: string): Draft[] {
  const encounter = currentEncounter(context.state);
  const combatant =
    encounter &&
    wholeOrder(encounter).combatants.find((each) => characterOf(context.state, encounter, each)?.id === id);
  return encounter && combatant ? dismissCombatant(encounter.id, combatant.id)(context) : [];
}

function copyOf(context: CommandContext, kind: SheetKind, id: string): Draft[] {
  const { state, actor } = context;
  const { name: original, audience } = existing(state, kind, id);
  // The cut must not leave half of an emoji.
  const name = `${original
    .slice(0, MAX_NAME_LENGTH - 5)
    .replace(/\p{Surrogate}$/u, '')
    .trim()} copy`;
  if (kind === 'character') return characterCopy(context, id, name, actor.id, audience);
  const { character, formula } = existing(state, kind, id);
  if (kind === 'skill') {
    const payload = { character, name, formula, group: existing(state, kind, id).group };
    return [{ entity: entityId(context), audience, type: 'skill.created', payload }];
  }
  const skills = sheetOf(state, character).flatMap((section) =>
    section.group?.id === id ? section.skills : [],
  );
  return sectionDrafts(context, { id: character, audience }, [{ group: { name, formula }, skills }]);
}

function characterCopy(
  context: CommandContext,
  id: string,
  name: string,
  owner: string,
  audience: Audience,
): Draft[] {
  const drafts = wholeCharacter(context, name, owner, audience, sheetOf(context.state, id));
  return [
    ...drafts,
    ...copyVitals(vitalsOf(context.state, id), { id: (drafts[0] as Draft).entity, audience }),
  ];
}

function wholeCharacter(
  context: CommandContext,
  name: string,
  owner: string,
  audience: Audience,
  sections: readonly Section[],
): Draft[] {
  const id = entityId(context);
  return [
    { entity: id, audience, type: 'character.created', payload: { name, owner } },
    ...sectionDrafts(context, { id, audience }, sections),
  ];
}

function sectionDrafts(
  context: CommandContext,
  { id: character, audience }: Home,
  sections: readonly Section[],
): Draft[] {
  const ids = entityIds(
    context,
    sections.reduce((count, { skills }) => count + 1 + skills.length, 0),
  );
  const drafts: Draft[] = [];
  for (const { group: defaults, skills } of sections) {
    const group = defaults ? (ids.shift() as string) : null;
    if (defaults && group) {
      const { name, formula } = defaults;
      drafts.push({
        entity: group,
        audience,
        type: 'skillGroup.created',
        payload: { character, name, formula },
      });
    }
    for (const { name, formula, favourite } of skills) {
      const entity = ids.shift() as string;
      drafts.push({ entity, audience, type: 'skill.created', payload: { character, name, group, formula } });
      if (favourite) drafts.push({ entity, audience, type: 'skill.arranged', payload: { favourite } });
    }
  }
  return drafts;
}

/** Whether a sheet is still only names, as the starter sheet is. */
export function isUnfilled(state: CampaignState, skills: readonly Named[]): boolean {
  const { expression } = plainFormula(state);
  return skills.length > 1 && skills.every(({ formula }) => formula.expression === expression);
}

function plainFormula(state: CampaignState): Formula {
  const ruleset = rulesetOf(state);
  const { expression, options } = unwrap(ruleset.read(ruleset.plainRoll, initialOptions(ruleset))).definition;
  return { expression, options };
}

function starterSections({ state }: CommandContext): Section[] {
  const formula = plainFormula(state);
  const named = (name: string): Named => ({ name, formula });
  return Object.entries(rulesetOf(state).starterSheet).map(([group, skills]) => ({
    group: named(group),
    skills: skills.map(named),
  }));
}
