import { negativeSkillsIn, type Imported, type ImportedCreature } from './imported.js';

/** What `tableside inspect` prints. The shape is a public interface: add fields, but never remove any. */
export function inspectionOf(found: Imported): object {
  return {
    format: found.format,
    ruleset: found.ruleset,
    needsNegativeModifiers: negativeSkillsIn(found) > 0,
    creatures: found.creatures.map((creature) => ({
      ...statsOf(creature),
      skills: creature.skills.map(({ name, group, formula }) => ({
        name,
        group,
        expression: formula.expression,
        ...formula.options,
      })),
    })),
    encounters: found.encounters.map(({ name, combatants }) => ({
      name,
      combatants: combatants.map((each) => ({
        ...statsOf({ ...each, name: each.alias ?? each.name }),
        currentHp: each.currentHp ?? null,
        temporaryHp: each.temporaryHp ?? 0,
        initiative: each.initiative ?? null,
        hidden: each.hidden,
        tags: each.tags,
        notes: each.notes ?? '',
      })),
    })),
    warnings: found.warnings,
  };
}

function statsOf({ name, kind, hp, ac, initiativeBonus }: ImportedCreature): object {
  return {
    name: name || 'Character',
    kind,
    hp: hp ?? null,
    ac: ac ?? null,
    initiativeBonus: initiativeBonus ?? null,
  };
}
