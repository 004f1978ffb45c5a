import { checkName } from '../../domain/campaign/command.js';
import { attempt } from '../../domain/result.js';
import type { Found, FoundCombatant, FoundCreature, FoundEncounter } from '../found.js';
import { quoted } from '../text.js';
import { at, listAt, readJson, textAt } from './json.js';
import { modifierOf, readEntry, type StatReader } from './stat-reader.js';

const ENTRY =
  /^(?:ImprovedInitiative\.)?(Creatures|PersistentCharacters|PlayerCharacters|SavedEncounters)\.(?:\1\.)*(.+)$/;

export function isStatBlock(entry: unknown): boolean {
  return at(entry, 'Name') !== undefined && (at(entry, 'HP') ?? at(entry, 'AC')) !== undefined;
}

export function isImprovedInitiativeBackup(file: object): boolean {
  return Object.keys(file).some((key) => ENTRY.test(`${key}.x`) || key.startsWith('ImprovedInitiative.'));
}

export function readStatBlock(block: unknown, place: string, warnings: string[]): FoundCreature[] {
  return readEntry(place, textAt(block, 'Name'), warnings, (reader) => creatureOf(reader, block));
}

/** The index keys can be empty or stale, so every key is looked at. Of one id in both generations, the current one counts. */
export function readImprovedInitiativeBackup(
  file: object,
  warnings: string[],
): Pick<Found, 'creatures' | 'encounters'> {
  const entries = new Map<string, [key: string, kind: string, value: unknown]>();
  for (const [key, value] of Object.entries(file)) {
    const [, kind, id] = ENTRY.exec(key) ?? [];
    const isShadowed = key.startsWith('ImprovedInitiative.') && entries.has(`${kind} ${id}`);
    if (kind && !isShadowed) entries.set(`${kind} ${id}`, [key, kind, value]);
  }
  const [creatures, encounters]: [FoundCreature[], FoundEncounter[]] = [[], []];
  for (const [key, kind, stored] of entries.values()) {
    const read = attempt(() => (typeof stored === 'string' ? readJson(stored) : stored));
    if (!read.ok)
      warnings.push(`${quoted(key)}: ${read.error.message.replace('That JSON file', 'Its text')}`);
    // The index of a doubled prefix is a list of ids.
    if (!read.ok || Array.isArray(read.value)) continue;
    if (kind === 'SavedEncounters') encounters.push(...encounterOf(read.value, quoted(key), warnings));
    else if (kind === 'Creatures') creatures.push(...readStatBlock(read.value, quoted(key), warnings));
    else creatures.push(...characterOf(read.value, quoted(key), warnings));
  }
  return { creatures, encounters };
}

function creatureOf(reader: StatReader, block: unknown): FoundCreature {
  const bonuses = (path: string): [string, number | undefined][] =>
    reader
      .fewOf(listAt(block, path), path)
      .map((each) => [textAt(each, 'Name'), reader.number(each, 'Modifier')]);
  return {
    name: reader.name,
    kind: textAt(block, 'Player') === 'player' ? 'character' : 'monster',
    hp: reader.hitPoints(block, 'HP.Value'),
    hitDice: reader.hitDice(textAt(block, 'HP.Notes')),
    ac: reader.number(block, 'AC.Value'),
    initiativeBonus:
      modifierOf(reader.number(block, 'Abilities.Dex') ?? 10) +
      (reader.number(block, 'InitiativeModifier') ?? 0),
    skills: [
      ...bonuses('Skills').flatMap(([name, bonus]) => reader.skill(name, bonus)),
      ...bonuses('Saves').flatMap(([name, bonus]) => reader.save(name, bonus)),
    ],
  };
}

function characterOf(entry: unknown, place: string, warnings: string[]): FoundCreature[] {
  const block = at(entry, 'StatBlock') ?? entry;
  return readEntry(place, textAt(entry, 'Name') || textAt(block, 'Name'), warnings, (reader) => ({
    ...creatureOf(reader, block),
    kind: 'character',
    isSecret: textAt(block, 'Player') === 'npc',
    currentHp: currentOf(reader, entry),
  }));
}

/** The tracker can count below 0. */
function currentOf(reader: StatReader, entry: unknown): number | undefined {
  const points = reader.number(entry, 'CurrentHP', -99_999, 99_999);
  return points === undefined ? undefined : Math.max(0, points);
}

function encounterOf(entry: unknown, place: string, warnings: string[]): FoundEncounter[] {
  return readEntry(place, textAt(entry, 'Name'), warnings, ({ name }) => ({
    name,
    combatants: listAt(entry, at(entry, 'Combatants') ? 'Combatants' : 'Creatures').flatMap((each, index) =>
      combatantOf(each, `${name}, combatant ${index + 1}`, warnings),
    ),
  }));
}

function combatantOf(entry: unknown, place: string, warnings: string[]): FoundCombatant[] {
  const block = at(entry, 'StatBlock');
  const names = (texts: string[]): string[] =>
    texts.map(checkName).flatMap((read) => (read.ok ? read.value : []));
  return readEntry(place, textAt(block, 'Name'), warnings, (reader) => {
    const creature = creatureOf(reader, block);
    return {
      ...creature,
      hp: reader.hitPoints(entry, 'MaxHP') ?? creature.hp,
      alias: names([textAt(entry, 'Alias')])[0],
      currentHp: currentOf(reader, entry),
      temporaryHp: reader.hitPoints(entry, 'TemporaryHP'),
      // An encounter that was saved before anyone rolled has 0 for all.
      initiative: reader.number(entry, 'Initiative') || undefined,
      hidden: at(entry, 'Hidden') === true || textAt(entry, 'Hidden') === 'true',
      tags: names(
        reader
          .fewOf(listAt(entry, 'Tags'), 'Tags')
          .map((tag) => (typeof tag === 'string' ? tag : textAt(tag, 'Text'))),
      ),
    };
  });
}
