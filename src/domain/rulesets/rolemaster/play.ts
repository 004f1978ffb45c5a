import type { PlayRules, RollKind, SkillClues } from '../play-rules.js';

export const play: PlayRules = {
  editions: [],
  kindNames: {
    check: 'Manoeuvre',
    attack: 'Attack',
    save: 'Resistance',
    initiative: 'Initiative',
    damage: 'Critical',
    other: 'Other',
  },
  inferKind,
  modifierHelp: 'Write a whole number from -1000 to 1000, such as -20.',
  usualModifiers: [],
  usualResources: () => [
    { name: 'Power points', refills: [{ when: 'long-rest', amount: 'all' }] },
    { name: 'Silver', refills: [] },
  ],
  damageName: 'Critical',
  damageTypes: [],
  saveAbilities: [],
  longRestHeals: false,
  sheetBasis: 'list',
};

const WEAPONS =
  /sword|axe\b|bow\b|\b(attack|club|dagger|flail|hammer|knife|lance|mace|sling|spear|staff|thrown|unarmed|[12][- ]?h\b|blunt|bolt|brawl|claymore|concussion|crushing|edged|falchion|gauche|halberd|javelin|martial|mattock|morning ?star|pole ?arm|rapier|scimitar|two-handed|whip)/i;

function inferKind({ name, group, rollType }: SkillClues): RollKind {
  if (rollType === 'initiative' || /^init(iative)?\b/i.test(name)) return 'initiative';
  if (/\bcrit/i.test(name)) return 'damage';
  if (/\b(fumble|table)\b/i.test(name)) return 'other';
  if (/\b(resist|rr\b)/i.test(`${name} ${group}`)) return 'save';
  if (/\b(lore|craft|smith|making)|smith\b/i.test(name)) return 'check';
  return WEAPONS.test(name) || /\b(attack|combat|weapon)/i.test(group) ? 'attack' : 'check';
}
