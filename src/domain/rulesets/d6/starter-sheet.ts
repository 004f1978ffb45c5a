import type { StarterSheet } from '../ruleset.js';

export const starterSheet: StarterSheet = {
  Agility: ['Acrobatics', 'Brawling', 'Dodge', 'Melee', 'Sneak'],
  Coordination: ['Lockpicking', 'Piloting', 'Shooting', 'Throwing'],
  Physique: ['Climbing', 'Damage resistance', 'Lifting', 'Running', 'Stamina'],
  Knowledge: ['Languages', 'Medicine', 'Navigation', 'Repair'],
  Perception: ['Search', 'Survival', 'Tracking'],
  Presence: ['Bluff', 'Command', 'Persuasion', 'Willpower'],
};
