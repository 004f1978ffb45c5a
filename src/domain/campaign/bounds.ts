import { fail, type Failure } from '../result.js';
import { kindOf, type Change } from '../changes/change.js';
import type { CampaignEncounter, CharacterVitals, Kind, Lookup } from '../changes/entity.js';
import { foldNext } from './fold.js';
import type { ParsedChange } from './payloads.js';

export const MAX_CREATURE_SKILLS = 100;
export const MAX_OPTIONS = 16;
export const MAX_COUNTERS = 32;
export const MAX_LISTED_IDS = 1000;
export const MAX_EFFECTS_ON_ONE = 1000;
export const MAX_ENCOUNTER_ENTRIES = 5000;

type Size = readonly [count: number, limit: number, what: string];

/**
 * Refuses a change that holds too long a list, or would make one in its entity longer than the limit. These
 * limits are not in the payloads' schemas, since the fold must go on reading whatever was stored.
 */
export function refuseOversized(change: Change, parsed: ParsedChange, campaign: Lookup): Failure | undefined {
  const [, limit, what] =
    sizesInPayload(parsed).find(([count, most]) => count > most) ?? outgrown(change, parsed, campaign) ?? [];
  return what ? fail('limit-reached', `There can be at most ${limit} ${what}.`) : undefined;
}

function sizesInPayload({ payload }: ParsedChange): Size[] {
  const skills = ('skills' in payload && payload.skills) || [];
  const options = [payload, ...skills, ...('seen' in payload ? [payload.seen] : [])].flatMap((part) => {
    if ('definition' in part) return [part.definition.options, part.definition.adjustments ?? {}];
    return 'formula' in part && part.formula ? [part.formula.options] : [];
  });
  const idLists = [
    'characters' in payload && payload.characters,
    'ranking' in payload && payload.ranking,
    'keeps' in payload && payload.keeps,
  ];
  return [
    [skills.length, MAX_CREATURE_SKILLS, 'skills in a creature'],
    ...options.map((each): Size => [Object.keys(each).length, MAX_OPTIONS, 'options in a roll']),
    ...idLists.map((ids): Size => [ids ? ids.length : 0, MAX_LISTED_IDS, 'entries in a list']),
  ];
}

/** An entity that is already past a limit still takes every change that does not add to that list. */
function outgrown(change: Change, { payload }: ParsedChange, campaign: Lookup): Size | undefined {
  const kind = kindOf(change) as Kind;
  if (kind !== 'vitals' && kind !== 'encounter') return undefined;
  const view = campaign.view(kind, change.entity);
  if (!view?.value) return undefined;
  const combatant = 'combatant' in payload ? payload.combatant : '';
  const before = sizesInEntity(view.value, change, combatant);
  const after = sizesInEntity(foldNext(view, change).value as typeof view.value, change, combatant);
  return after.find(([count, limit], index) => count > Math.max(limit, before[index]?.[0] ?? 0));
}

/** Counts only the layer that the change goes to, so that a refusal tells a player nothing of the GM's layer. */
function sizesInEntity(
  entity: CharacterVitals | CampaignEncounter,
  { audience }: Change,
  combatant: string,
): Size[] {
  const counters = (all = {}): Size => [Object.keys(all).length, MAX_COUNTERS, 'counters on one character'];
  if ('vitals' in entity) return [counters(entity.vitals.counters)];
  const secret = audience === 'all' ? undefined : entity.secret;
  const effects = secret?.effects ?? entity.order.effects ?? [];
  const lists = secret
    ? [secret.rows, Object.keys(secret.details), Object.keys(secret.shared)]
    : [entity.arrivals, entity.departures, Object.keys(entity.health)];
  const entries = 'combatants or effects in one encounter, with those that have gone. Start a new encounter';
  const onOne = 'effects on one combatant, with those that have ended. Start a new encounter';
  return [
    counters(secret?.details[combatant]?.vitals?.counters),
    [effects.filter(({ target }) => target === combatant).length, MAX_EFFECTS_ON_ONE, onOne],
    ...[effects, ...lists].map(({ length }): Size => [length, MAX_ENCOUNTER_ENTRIES, entries]),
  ];
}
