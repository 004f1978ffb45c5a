import { dueSaveRollRequest } from '../../domain/campaign/encounter/commands/action-requests.js';
import { deathSaveRollRequest } from '../../domain/campaign/encounter/commands/roll-requests.js';
import { currentEncounter } from '../../domain/campaign/encounter/queries/current-encounter.js';
import type { RollRequest } from '../../domain/campaign/rolls/roll-request.js';
import {
  affectCharacter,
  endCondition,
  settleOwnDueDamage,
  settleOwnSave,
} from '../../domain/campaign/workflows/own-state.js';
import type { CampaignState } from '../../domain/changes/campaign-state.js';
import { existing, type Command } from '../../domain/changes/command.js';
import { andThen, attempt, type Result } from '../../domain/result.js';
import type { ReminderActions } from './reminders.js';

/** What a character's reminders do, in the current fight or outside one. `roll` gets a function of the state at the tap. */
export function characterReminders(
  character: string,
  run: (command: Command) => unknown,
  roll: (requestIn: (state: CampaignState) => Result<RollRequest>) => unknown,
): ReminderActions {
  return {
    change: (change) => run(affectCharacter(character, change)),
    settle: (save, outcome) => run(settleOwnSave(character, save, outcome)),
    settleDue: (rounds, choice) => run(settleOwnDueDamage(character, rounds, choice)),
    end: (effect) => run(endCondition(character, effect)),
    rollSave: (save) => roll((state) => dueSaveRollRequest(state, currentEncounter(state), character, save)),
    rollDeathSave: () =>
      roll((state) =>
        andThen(
          attempt(() => existing(state, 'character', character)),
          (each) => deathSaveRollRequest(state, each),
        ),
      ),
  };
}
