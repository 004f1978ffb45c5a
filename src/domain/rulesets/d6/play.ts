import type { PlayRules, RollKind, SkillClues } from '../play-rules.js';

export const play: PlayRules = {
  editions: [],
  kindNames: {
    check: 'Skill',
    attack: 'Attack',
    save: 'Resistance',
    initiative: 'Initiative',
    damage: 'Damage',
    other: 'Other',
  },
  inferKind,
  modifierHelp: 'Write a number such as -2, or a die code such as -1D or +1D+2.',
  usualModifiers: [],
  usualResources: () => ['Character Points', 'Fate Points', 'Money'].map((name) => ({ name, refills: [] })),
  damageName: 'Damage',
  damageTypes: [],
  saveAbilities: [],
  boost: { resource: 'Character Points', shortLabel: 'CP', dice: '1d6!' },
  extraActions: (count) => ({ value: `-${count}D`, kinds: ['check', 'attack'] }),
  longRestHeals: false,
  sheetBasis: 'attributes',
};

function inferKind({ name }: SkillClues): RollKind {
  if (/\b(soak|resist)/i.test(name)) return 'save';
  if (/\bdamage\b/i.test(name)) return 'damage';
  if (/^init(iative)?\b/i.test(name)) return 'initiative';
  return /\b(attack|blaster|brawl|firearm|gunnery|marksman|melee|missile|shoot|throw)/i.test(name)
    ? 'attack'
    : 'check';
}
