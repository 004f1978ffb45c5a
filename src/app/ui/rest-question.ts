import { rulesetOf } from '../../domain/campaign/roster/campaign-queries.js';
import { openConditionsOf, rest, type RestLength } from '../../domain/campaign/workflows/rest.js';
import type { CampaignState } from '../../domain/changes/campaign-state.js';
import type { Command } from '../../domain/changes/command.js';
import type { Result } from '../../domain/result.js';
import type { ConditionsQuestion } from './conditions-modal.js';

/** Runs a command, and offers to undo it with this text. */
export type RunWithUndo = (command: Command, text: string) => Promise<Result<unknown>>;

export function labelledConditions(
  state: CampaignState,
  characters: readonly string[],
): ConditionsQuestion['conditions'] {
  return openConditionsOf(state, characters).map((each) => ({
    ...each,
    label: `${state.get('character', each.character)?.name}: ${each.name}`,
  }));
}

export function restQuestion(
  state: CampaignState,
  characters: readonly string[],
  length: RestLength,
  run: RunWithUndo,
): ConditionsQuestion {
  const { play, fight } = rulesetOf(state);
  const who = new Intl.ListFormat('en-GB').format(
    characters.map((id) => state.get('character', id)?.name ?? ''),
  );
  const heals = length === 'long' && play.longRestHeals ? ` and ${fight.healthName}` : '';
  return {
    heading: length === 'long' ? 'Long rest' : 'Short rest',
    note: `Refills the resources${heals} of ${who}, and ends effects that are counted in rounds.`,
    confirm: 'Rest',
    conditions: labelledConditions(state, characters),
    save: (ended) => run(rest(characters, length, ended), `${who} had a ${length} rest.`),
  };
}
