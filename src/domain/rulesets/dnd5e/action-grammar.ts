import type { ActionFigures, ActionGrammar, PrintedExtra } from '../action-figures.js';
import { extrasOf, readDamageClause, startsWithAmount, type DamageClause } from './printed-damage.js';
import { readSave } from './printed-save.js';

/** "Melee Weapon Attack: +4" is the wording of 2014, and "Melee Attack Roll: +4" that of 2024. */
const ATTACK =
  /(?:\b(?:Melee|Ranged|Weapon|Spell) Attack(?: Roll)?[:.]? ?|\bAttack Roll: ?|^(?=[-+] ?\d{1,3}(?: to hit|,| \(|$)))([-+]) ?(\d{1,3})\b( ?(?:[-+]|plus) ?\w)?/gi;

const DISTANCE = String.raw`[\d/]{1,9} ?(?:ft|feet)\b\.?`;

/** Without "Hit:", the damage follows the reach or range, or the bonus of a short note such as "+4, 1d6 fire". */
const BEFORE_DAMAGE = [
  /(?<!\b(?:to|or) )\bHit ?: ?(?:(?:The target|It) takes (?=\d))?/i,
  new RegExp(
    String.raw`^[^.]{0,160}?\b(?:reach|range)\b:? ${DISTANCE}(?:,? (?:or|and) ranged? ${DISTANCE})?(?:,? one [^.,]{1,80})?[.,]? (?:Hit\. )?`,
    'i',
  ),
  /^(?: to hit)?(?:[.,;:]? \(?|$)/i,
];

const LATER_EXTRA =
  /(?:^|\. )(If (?:ft\. |[^.]){1,200}?), (?:\w{1,12} ){1,2}(?:takes|deals) an (?:extra|additional) (?=\d)/gi;

export const actionGrammar: ActionGrammar = { read, readsTraits: true };

function read(text: string): ActionFigures | undefined {
  const [attack, another] = text.matchAll(ATTACK);
  if (!attack) {
    const { save, damage, extras } = readSave(text) ?? {};
    return save && { save, damage, extras };
  }
  const [whole, sign, bonus, addend] = attack;
  if (another ?? addend) return undefined;
  const hit = hitOf(text.slice(attack.index + whole.length));
  const clause = hit === undefined ? undefined : damageOf(hit);
  if (hit === undefined || !clause) return undefined;
  const extras = [...clause.extras, ...laterExtrasOf(hit)];
  return { roll: `1d20${sign}${bonus}`, damage: clause.damage, extras, ...riderOf(hit) };
}

/** The text that says what a hit does. */
function hitOf(text: string): string | undefined {
  const found = BEFORE_DAMAGE.map((each) => each.exec(text)).find(Boolean);
  return found ? text.slice(found.index + found[0].length) : undefined;
}

function damageOf(hit: string): DamageClause | undefined {
  // Damage that hangs on a save which is named after it would be taken for that of every hit.
  if (/^[^.]{0,200}?damage (?:on a fail|unless)/i.test(hit.split(/\bDC\b/, 1).join())) return undefined;
  if (startsWithAmount(hit)) return readDamageClause(hit);
  // A hit may only grapple or force a save, but damage in other words must not be taken for none.
  const [opening = ''] = hit.split(/(?<!ft|target|creature)\. |\bsav(?:e|ing throw)\b/i, 1);
  return /\bdamage\b|\dd\d/i.test(opening) ? undefined : { damage: [], extras: [] };
}

function laterExtrasOf(hit: string): PrintedExtra[] {
  return [...hit.matchAll(LATER_EXTRA)].flatMap(({ 0: whole, 1: condition = '', index }) =>
    /\b(?:sav(?:e|ing)|fails)\b/i.test(condition)
      ? []
      : extrasOf(readDamageClause(hit.slice(index + whole.length))?.damage ?? [], condition),
  );
}

/** The save that a hit forces at once. One that comes with a later rest or turn stays in the text. */
function riderOf(hit: string): Pick<ActionFigures, 'save' | 'saveDamage'> {
  const rider = readSave(hit);
  const lead = hit
    .slice(0, rider?.start)
    .replace(/following effect\. $/, '')
    .split('. ')
    .at(-1);
  const isLater = /\b(?:whenever|every|at the (?:start|end) of)\b/i.test(lead ?? '');
  return rider && !isLater ? { save: rider.save, saveDamage: rider.damage } : {};
}
