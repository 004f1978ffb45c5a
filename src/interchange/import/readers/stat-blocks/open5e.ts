import type { ImportedCreature } from '../../imported.js';
import { at, isRecord, textAt } from './json.js';
import { ABILITIES, modifierOf, readEntry } from './stat-reader.js';

const SKILL = 'skill_bonus_';

export function isOpen5e(entry: unknown): boolean {
  return at(entry, 'fields.hit_points') !== undefined;
}

export function readOpen5e(entry: unknown, place: string, warnings: string[]): ImportedCreature[] {
  const fields = at(entry, 'fields');
  return readEntry(place, textAt(fields, 'name'), warnings, (reader) => {
    const modifier = (ability: string): number =>
      modifierOf(reader.number(fields, `ability_score_${ability}`) ?? 10);
    const skills = Object.keys(isRecord(fields) ? fields : {})
      .filter((key) => key.startsWith(SKILL))
      .sort()
      .flatMap((key) => reader.skill(titled(key.slice(SKILL.length)), reader.number(fields, key)));
    // Open5e lists all six saves. Keep only the proficient ones, as a stat block does.
    const saves = Object.values(ABILITIES).flatMap((ability) => {
      const bonus = reader.number(fields, `saving_throw_${ability.toLowerCase()}`);
      return bonus === modifier(ability.toLowerCase()) ? [] : reader.save(ability, bonus);
    });
    return {
      name: reader.name,
      kind: 'monster',
      hp: reader.hitPoints(fields, 'hit_points'),
      hitDice: reader.hitDice(textAt(fields, 'hit_dice')),
      ac: reader.number(fields, 'armor_class'),
      initiativeBonus: reader.number(fields, 'initiative_bonus') ?? modifier('dexterity'),
      skills: [...skills, ...saves],
    };
  });
}

function titled(key: string): string {
  return key.replaceAll('_', ' ').replace(/\b(?!of\b)[a-z]/g, (letter) => letter.toUpperCase());
}
