import { existing, type Command } from '../../changes/command.js';
import { looseName } from '../../changes/names.js';
import { fail, ResultError } from '../../result.js';
import { batched } from '../command-batch.js';
import { situationOf } from '../encounter/queries/situation.js';
import { setActions, switchChip } from '../modifiers/chip-commands.js';
import { chipsOf } from '../modifiers/chips.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import { affectCharacter, endCondition, giveCondition } from './own-state.js';

/** Several changes to a character's state, as the HTTP API takes them. They are applied in this order. */
export interface StateEdits {
  readonly maximum?: number;
  readonly temporary?: number;
  readonly damage?: number;
  readonly heal?: number;
  readonly defence?: string;
  readonly counters?: Readonly<Record<string, number>>;
  readonly endConditions?: readonly string[];
  readonly addConditions?: readonly string[];
  readonly actions?: number;
  readonly chips?: Readonly<Record<string, boolean>>;
}

function refuse(message: string): never {
  throw new ResultError(fail('invalid-request', message));
}

export function editState(character: string, edits: StateEdits): Command {
  const { defence, counters = {}, endConditions = [], addConditions = [], actions, chips = {} } = edits;
  return batched((batch) => {
    const { state } = batch;
    const { name: ruleset, fight, play } = rulesetOf(state);
    existing(state, 'character', character);
    for (const op of ['maximum', 'temporary', 'damage', 'heal'] as const) {
      const amount = edits[op];
      if (amount !== undefined) batch.run(affectCharacter(character, { op, amount }));
    }
    if (defence !== undefined) batch.run(affectCharacter(character, { op: 'describe', defence }));
    for (const [counter, amount] of Object.entries(counters)) {
      if (!fight.counters.some(({ key }) => key === counter))
        refuse(`${ruleset} has no counter “${counter}”.`);
      batch.run(affectCharacter(character, { op: 'count', counter, amount }));
    }
    for (const { id, name } of situationOf(state, character).effects)
      if (endConditions.some((each) => looseName(each) === looseName(name)))
        batch.run(endCondition(character, id));
    for (const name of addConditions) batch.run(giveCondition(character, name));
    if (actions !== undefined && !play.extraActions) refuse(`${ruleset} does not count actions.`);
    if (actions !== undefined) batch.run(setActions(situationOf(state, character), actions));
    for (const [key, on] of Object.entries(chips)) {
      const chip = chipsOf(state, situationOf(state, character)).find(
        (each) => each.key === key && !each.isChoice,
      );
      batch.run(
        switchChip(character, chip ?? refuse(`No chip that can be switched has the key “${key}”.`), on),
      );
    }
  });
}
