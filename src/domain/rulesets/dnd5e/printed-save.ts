import type { ActionFigures } from '../action-figures.js';
import { extrasOf, readDamageClause, startsWithAmount, type DamageClause } from './printed-damage.js';
import { ABILITIES } from './starter-sheet.js';

const ABILITY = `(${ABILITIES.map((name) => `${name}|${name.slice(0, 3)}`).join('|')})`;

/** "DC 13 Dexterity saving throw" is the wording of 2014, and "Dexterity Saving Throw: DC 13" that of 2024. */
const SAVE = new RegExp(
  String.raw`\bDC ?(\d{1,3}) ${ABILITY}( or \w{3,12})? sav(?:e|ing throw)\b|\b(or )?${ABILITY} sav(?:e|ing throw)(?::| \(|,)? ?DC ?(\d{1,3})\b( ?(?:\+|plus) )?`,
  'gi',
);

/** These saves are made by the monster itself, or by a bystander. */
const NOT_THE_TARGETS = /^[^.]{0,80}\b(?:regurgitate|take the same damage)/i;

const FAILURE =
  /^[^.]{0,100}?\b(?:or (?:[^.]{0,60}? and )?(?:take|suffer)s?|taking) |(?:(?<!Second )\bFailure:|\bOn a fail(?:ure|ed save),|\bIf (?:it|the \w{1,12}(?: throw)?) fails,) (?:(?!\(?\d)(?:[^.]{0,60}?, and )?(?:\w{1,12} ){1,3}takes? )?/i;

const HALF =
  /\bhalf (?:as much\b|(?:the |that |this |of the )?(?:\w{1,12} )?damage|on a succe)|\bfor half\b/i;

interface Mention {
  readonly ability: string;
  readonly difficulty: number;
  /** Whether the target chooses between abilities, or the DC is a sum. */
  readonly isUnclear: boolean;
  readonly start: number;
  readonly end: number;
}

export interface PrintedSave extends Partial<DamageClause> {
  readonly save: NonNullable<ActionFigures['save']>;
  /** Where in the text the save is named. */
  readonly start: number;
}

/** Reads the first save that the text forces, with what a failure takes. Gives nothing if that is unclear. */
export function readSave(text: string): PrintedSave | undefined {
  const [first, ...others] = mentionsIn(text);
  if (!first || first.isUnclear) return undefined;
  const { ability, difficulty, start } = first;
  const outcome = text.slice(first.end, others[0]?.start);
  const failure = readFailure(outcome);
  const dealsDamage = Boolean(failure?.damage?.length ?? failure?.extras?.length);
  // Of several saves, such as a choice of breaths, the first stands for the action only if it deals damage.
  if (!failure || (!dealsDamage && others.some((each) => each.ability !== ability))) return undefined;
  const onSuccess = dealsDamage && HALF.test(outcome) ? 'half' : 'none';
  return { ...failure, save: { ability, difficulty, onSuccess }, start };
}

function mentionsIn(text: string): Mention[] {
  return [...text.matchAll(SAVE)]
    .map(({ 0: whole, 1: early, 2: second, 3: choice, 4: or, 5: first, 6: late, 7: sum, index }) => ({
      ability: fullName(first ?? second ?? ''),
      difficulty: Number(early ?? late),
      isUnclear: Boolean(choice ?? or ?? sum),
      start: index,
      end: index + whole.length,
    }))
    .filter(({ end }) => !NOT_THE_TARGETS.test(text.slice(end, end + 120)));
}

function fullName(ability: string): string {
  return ABILITIES.find((name) => name.toLowerCase().startsWith(ability.toLowerCase())) ?? ability;
}

/** An empty result is a save without damage, and `undefined` one whose damage was not understood. */
function readFailure(outcome: string): Partial<DamageClause> | undefined {
  const marker = FAILURE.exec(outcome) ?? /^[,:] (?=\(?\d)/.exec(outcome);
  const failure = marker ? outcome.slice(marker.index + marker[0].length) : outcome;
  if (marker && startsWithAmount(failure)) {
    const clause = readDamageClause(failure);
    return clause && (clause.damage.length > 0 ? clause : { extras: clause.extras });
  }
  const otherwise = /\botherwise,? (?:\w{1,12} ){0,2}takes (?=\d)/i.exec(failure);
  if (!otherwise) return hasUnreadDamage(outcome) ? undefined : {};
  const clause = readDamageClause(failure.slice(otherwise.index + otherwise[0].length));
  return clause && { extras: extrasOf(clause.damage, 'Otherwise') };
}

/** Whether a sentence deals damage at once, as opposed to on later turns. */
function hasUnreadDamage(text: string): boolean {
  return text
    .split('. ')
    .some(
      (sentence) =>
        /\d\)? (?:\w{1,12} )?damage(?! or more| rolls)|\btak(?:es?|ing) (?:\w{1,12} )?damage equal/i.test(
          sentence,
        ) && !/\b(?:(?:start|end) of (?:each|every)|for every|every \d)/i.test(sentence),
    );
}
