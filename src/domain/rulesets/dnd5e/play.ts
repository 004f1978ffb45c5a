import type { PlayRules, Refill, RollKind, SkillClues } from '../play-rules.js';
import { ABILITIES, starterSheet } from './starter-sheet.js';

const LONG_REST: Refill[] = [{ when: 'long-rest', amount: 'all' }];

export const play: PlayRules = {
  editions: ['2014', '2024'],
  kindNames: {
    check: 'Check',
    attack: 'Attack',
    save: 'Save',
    initiative: 'Initiative',
    damage: 'Damage',
    healing: 'Healing',
    other: 'Other',
  },
  countsAs: { initiative: 'check' },
  inferKind,
  modifierHelp: 'Write a number such as -2, dice such as +1d4, adv or dis.',
  usualModifiers: [
    { name: 'Bless', value: '+1d4', kinds: ['attack', 'save'] },
    { name: 'Bane', value: '-1d4', kinds: ['attack', 'save'] },
    { name: 'Guidance', value: '+1d4', kinds: ['check'] },
  ],
  usualResources: (edition) => [
    ...[1, 2, 3].map((level) => ({ name: `Level ${level} slots`, refills: LONG_REST })),
    { name: 'Hit dice', refills: [{ when: 'long-rest', amount: edition === '2024' ? 'all' : 'half' }] },
    { name: 'Gold', refills: [] },
  ],
  damageName: 'Damage',
  damageTypes:
    'acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing thunder'.split(
      ' ',
    ),
  saveAbilities: ABILITIES,
  longRestHeals: true,
  sheetBasis: 'scores',
};

const WEAPONS =
  /sword|axe\b|bow\b|hammer|staff|\b(club|dagger|dart|flail|glaive|halberd|javelin|lance|mace|maul|pike|rapier|scimitar|sling|spear|trident|unarmed|whip)\b/i;

function isOneOf(names: readonly string[], name: string): boolean {
  return names.some((each) => each.toLowerCase() === name.toLowerCase());
}

function inferKind({ name, group, isTest }: SkillClues): RollKind {
  if (!isTest && /\b(inspiration|superiority|surge|table)\b/i.test(name)) return 'other';
  if (!isTest) return /\b(heal|cure|mend|hit di|second wind|potion)/i.test(name) ? 'healing' : 'damage';
  if (/^init(iative)?\b/i.test(name)) return 'initiative';
  // An ability's name is a save only in a group of saves, and a skill's name never is.
  if (isOneOf(starterSheet['Skills'] ?? [], name) || (isOneOf(ABILITIES, name) && !/^sav/i.test(group)))
    return 'check';
  if (/\bsav(es?|ing)\b|^concentration/i.test(`${name} ${group}`)) return 'save';
  return WEAPONS.test(name) || /\b(attack|to hit|weapon|combat)/i.test(`${name} ${group}`)
    ? 'attack'
    : 'check';
}
