import type { Payload } from '../../changes/change-type.js';
import {
  entityId,
  entityIds,
  existing,
  type Command,
  type CommandContext,
  type Draft,
} from '../../changes/command.js';
import type { CharacterCopy } from '../../changes/definition.js';
import { MAX_NAME_LENGTH } from '../../changes/fields.js';
import { KINDS } from '../kinds.js';
import { positionDrafts, siblingsOf } from '../sheet/arrange-commands.js';
import type { SheetKind } from '../sheet/sheet-commands.js';
import { skillDrafts } from '../sheet/skill-kind.js';

/** Drafts a copy of a character with all its parts. The first draft creates the character. */
export function copyCharacter(
  context: CommandContext,
  copy: CharacterCopy,
  fields: Payload<'character.created'>,
): Draft[] {
  return [
    { entity: copy.to, audience: copy.audience, type: 'character.created', payload: fields },
    ...Object.values(KINDS).flatMap((kind) => kind.copyWithCharacter?.(context, copy) ?? []),
  ];
}

/** Copies a character, group or skill, and places it after the original. The first draft creates the copy. */
export function duplicate(kind: SheetKind, id: string): Command {
  return (context) => {
    const { name, audience } = existing(context.state, kind, id);
    const copy = { from: id, to: entityId(context), audience, newIds: new Map<string, string>() };
    const siblings = siblingsOf(context, kind, id);
    // Truncation must not split a surrogate pair.
    const shortened = name.slice(0, MAX_NAME_LENGTH - 5).replace(/\p{Surrogate}$/u, '');
    return [
      ...COPIERS[kind](context, copy, `${shortened.trim()} copy`),
      ...positionDrafts(
        kind,
        { id: copy.to, audience },
        siblings.findIndex((each) => each.id === id) + 1,
        siblings,
      ),
    ];
  };
}

const COPIERS: Record<SheetKind, (context: CommandContext, copy: CharacterCopy, name: string) => Draft[]> = {
  character: (context, copy, name) => copyCharacter(context, copy, { name, owner: context.actor.id }),
  skill: ({ state }, { from, to, audience }, name) =>
    skillDrafts(to, audience, {
      ...existing(state, 'skill', from),
      name,
      favourite: false,
      derived: undefined,
    }),
  skillGroup(context, { from, to, audience }, name) {
    const { character, formula } = existing(context.state, 'skillGroup', from);
    const skills = context.state
      .list('skill')
      .filter((skill) => skill.group === from && skill.character === character);
    const ids = entityIds(context, skills.length);
    return [
      { entity: to, audience, type: 'skillGroup.created', payload: { character, name, formula } },
      ...skills.flatMap((skill) => skillDrafts(ids.shift() as string, audience, { ...skill, group: to })),
    ];
  },
};
