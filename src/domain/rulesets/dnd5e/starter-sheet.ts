import type { StarterSheet } from '../ruleset.js';

export const ABILITIES = ['Strength', 'Dexterity', 'Constitution', 'Intelligence', 'Wisdom', 'Charisma'];

export const starterSheet: StarterSheet = {
  Combat: ['Initiative', 'Attack'],
  Skills: [
    'Acrobatics',
    'Animal Handling',
    'Arcana',
    'Athletics',
    'Deception',
    'History',
    'Insight',
    'Intimidation',
    'Investigation',
    'Medicine',
    'Nature',
    'Perception',
    'Performance',
    'Persuasion',
    'Religion',
    'Sleight of Hand',
    'Stealth',
    'Survival',
  ],
  'Saving throws': ABILITIES.map((ability) => `${ability} save`),
  Abilities: ABILITIES,
};
