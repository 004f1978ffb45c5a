import { editOf, existing, type Command } from '../../changes/command.js';
import { checkedNumber } from '../sheet/stats-input.js';
import { chipSettingDraft } from './chip-settings-kind.js';
import { ACTIONS, MAX_ACTIONS, roundKeyOf, type Chip, type Situation } from './chips.js';

export function switchChip(character: string, { key, during }: Chip, on: boolean): Command {
  return ({ state }) =>
    during === undefined
      ? editOf(state, 'modifier', key, { on })
      : [chipSettingDraft(existing(state, 'character', character), { key, during, value: Number(on) })];
}

export function setActions(situation: Situation, count: number): Command {
  return ({ state }) => [
    chipSettingDraft(existing(state, 'character', situation.character), {
      key: ACTIONS,
      during: roundKeyOf(situation),
      value: checkedNumber(count, 1, MAX_ACTIONS, 'actions'),
    }),
  ];
}
