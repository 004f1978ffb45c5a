import { dealDamage, type DamageInput } from '../../src/domain/campaign/encounter/commands/deal-damage.js';
import { nextTurn, startFight } from '../../src/domain/campaign/encounter/commands/encounter.js';
import { enterInitiative } from '../../src/domain/campaign/encounter/commands/initiative.js';
import type { CampaignEncounter } from '../../src/domain/campaign/encounter/model/layers.js';
import { existing, type Command } from '../../src/domain/changes/command.js';
import type { View } from '../../src/domain/changes/entity.js';
import { RequestError } from '../sync/request-error.js';
import type { ApiRequest, WritingApiRequest } from './api-requests.js';
import { receiptKeyOf, writeOnce } from './receipts.js';
import { encounterOf, type EncounterAnswer, type ExpectedTurn } from './shapes/encounters.js';

/** Everything that a request asks of an encounter. A retry must ask the same. */
export type EncounterWrite = { readonly id: string } & (
  | { readonly type: 'initiative'; readonly combatant: string; readonly initiative: unknown }
  | { readonly type: 'damage'; readonly combatant: string; readonly damage: DamageInput }
  | { readonly type: 'start' }
  | { readonly type: 'next-turn'; readonly from?: ExpectedTurn }
);

/** Applies the write unless the caller has used `key` before, and gives the encounter as it is afterwards. */
export async function writeToEncounter(
  caller: WritingApiRequest,
  write: EncounterWrite,
  key?: string,
): Promise<EncounterAnswer> {
  await writeOnce(caller, key, write, async () => {
    const creatures = await creaturesIn(caller, existing(await caller.state(), 'encounter', write.id));
    const [first] = await caller.run(commandFor(write, key && receiptKeyOf(caller, key)), creatures);
    return first?.id ?? '';
  });
  return readEncounter(caller, write.id);
}

export async function readEncounter(caller: ApiRequest, id: string): Promise<EncounterAnswer> {
  const state = await caller.state();
  return encounterOf(state, existing(state, 'encounter', id), caller.actor);
}

function commandFor(write: EncounterWrite, key: string | undefined): Command {
  switch (write.type) {
    case 'initiative':
      return enterInitiative(write.id, write.combatant, initiativeOf(write.initiative));
    case 'damage':
      // The change itself holds the key, so a retry also counts once on a server that has lost its receipts.
      return dealDamage(write.id, write.combatant, { ...write.damage, key });
    case 'start':
      return startFight(write.id);
    case 'next-turn':
      return nextTurnFrom(write.id, write.from);
  }
}

/** What cannot be stored becomes NaN, which the domain refuses after it has looked for the combatant. */
function initiativeOf(value: unknown): number | undefined {
  if (value === null) return undefined;
  return Number.isSafeInteger(value) ? (value as number) : NaN;
}

function nextTurnFrom(id: string, from: ExpectedTurn | undefined): Command {
  return (context) => {
    const { state, actor } = context;
    const { round, activeId } = encounterOf(state, existing(state, 'encounter', id), actor);
    if (from && (from.round !== round || from.activeId !== activeId))
      throw new RequestError(409, 'turn-changed', 'That is not the present turn. Get the encounter again.');
    return nextTurn(id)(context);
  };
}

/** Resistances and recharges come from the bestiary, which the cached state leaves out. A player gets none. */
async function creaturesIn(caller: ApiRequest, { secret }: CampaignEncounter): Promise<View[]> {
  const ids = new Set(Object.values(secret?.details ?? {}).flatMap(({ creature }) => creature ?? []));
  const views: View[] = [];
  for (const id of ids) views.push(await caller.view('creature', id));
  return views;
}
