import type { Audience } from '../../changes/audience.js';
import {
  editOf,
  entityId,
  entityIds,
  existing,
  type Command,
  type CommandContext,
  type Draft,
} from '../../changes/command.js';
import { cleanName } from '../../changes/names.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import { hasAttributes, plainFormula } from './sheet-queries.js';
import { skillDrafts } from './skill-kind.js';
import { checkedNumber } from './stats-input.js';

export interface CharacterChoices {
  /** Makes the character visible only to GMs. */
  readonly npc?: boolean;
  readonly starterSheet?: boolean;
}

export function createCharacter(name: string, { npc, starterSheet }: CharacterChoices = {}): Command {
  return (context) => {
    const [entity, audience] = [entityId(context), npc ? 'gm' : 'all'] as const;
    return [
      {
        entity,
        audience,
        type: 'character.created',
        payload: { name: cleanName(name), owner: context.actor.id },
      },
      ...(starterSheet ? starterDrafts(context, entity, audience) : []),
    ];
  };
}

export function addStarterSheet(character: string): Command {
  return (context) =>
    starterDrafts(context, character, existing(context.state, 'character', character).audience);
}

function starterDrafts(context: CommandContext, character: string, audience: Audience): Draft[] {
  const formula = plainFormula(context.state);
  const sections = Object.entries(rulesetOf(context.state).starterSheet);
  const ids = entityIds(context, sections.flat(2).length);
  return sections.flatMap(([name, skills]): Draft[] => {
    const group = ids.shift() as string;
    return [
      { entity: group, audience, type: 'skillGroup.created', payload: { character, name, formula } },
      ...skills.flatMap((name) =>
        skillDrafts(ids.shift() as string, audience, {
          character,
          name,
          group,
          formula,
          derived: hasAttributes(context.state) ? { name, expression: formula.expression } : undefined,
        }),
      ),
    ];
  });
}

export const MAX_LEVEL = 20;

export function setLevel(id: string, level: number): Command {
  return ({ state }) =>
    editOf(
      state,
      'character',
      id,
      { level: checkedNumber(level, 1, MAX_LEVEL, 'level') },
      'character.levelled',
    );
}
