import type { StarterSheet } from '../ruleset.js';

export const starterSheet: StarterSheet = {
  Weapons: ['Sword', 'Mace', 'Spear', 'Bow', 'Thrown', 'Unarmed'],
  Athletics: ['Climb', 'Swim', 'Ride', 'Jump'],
  Awareness: ['Perception', 'Track', 'Sense ambush'],
  Subterfuge: ['Stalk', 'Hide', 'Pick locks', 'Disarm traps'],
  Social: ['Persuade', 'Lead', 'Trade'],
  Lore: ['First aid', 'Herbs', 'History', 'Runes'],
};
