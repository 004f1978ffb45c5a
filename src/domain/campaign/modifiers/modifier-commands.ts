import type { CampaignState } from '../../changes/campaign-state.js';
import { editOf, entityId, existing, type Command } from '../../changes/command.js';
import { cleanName, looseName } from '../../changes/names.js';
import { fail, ResultError, unwrap } from '../../result.js';
import { readModifier } from '../../rulesets/modifiers.js';
import { ROLL_KINDS } from '../../rulesets/play-rules.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import { modifiersOf } from './chips.js';
import type { Modifier } from './modifier-kind.js';

export type ModifierInput = Pick<Modifier, 'name' | 'value' | 'scope' | 'lifetime' | 'on'>;

export function createModifier(
  character: string,
  { name, value, scope, lifetime, on }: ModifierInput,
): Command {
  return (context) => {
    const { state } = context;
    const { audience } = existing(state, 'character', character);
    const payload = {
      character,
      name: cleanName(name),
      value: checkedValue(state, value),
      scope: checkedScope(state, character, scope),
      lifetime,
      on,
    };
    return [{ entity: entityId(context), audience, type: 'modifier.created', payload }];
  };
}

/** Pass only the fields that the user changed, since the others may have been edited on another device. */
export function editModifier(
  id: string,
  { name, value, scope, lifetime, on }: Partial<ModifierInput>,
): Command {
  return ({ state }) =>
    editOf(state, 'modifier', id, {
      name: name === undefined ? undefined : cleanName(name),
      value: value === undefined ? undefined : checkedValue(state, value),
      scope: scope && checkedScope(state, existing(state, 'modifier', id).character, scope),
      lifetime,
      on,
    });
}

/** Makes an effect of this name change the character's rolls, whenever the character has it. */
export function tieModifierToEffect(
  character: string,
  fields: Pick<ModifierInput, 'name' | 'value' | 'scope'>,
): Command {
  return (context) => {
    const same = modifiersOf(context.state, character).find(
      ({ name, lifetime }) => lifetime === 'effect' && looseName(name) === looseName(cleanName(fields.name)),
    );
    return (
      same
        ? editModifier(same.id, fields)
        : createModifier(character, { ...fields, lifetime: 'effect', on: true })
    )(context);
  };
}

function checkedValue(state: CampaignState, value: string): string {
  return unwrap(readModifier(rulesetOf(state).id, value)).value;
}

function checkedScope(
  state: CampaignState,
  character: string,
  { kinds, only }: Modifier['scope'],
): Modifier['scope'] {
  const part =
    only === null ? undefined : (state.view('skill', only) ?? state.view('skillGroup', only))?.value;
  if (only !== null && part?.character !== character)
    throw new ResultError(
      fail('invalid-scope', 'This character has no such skill or group.', { field: 'scope' }),
    );
  return { kinds: ROLL_KINDS.filter((kind) => kinds.includes(kind)), only };
}
