import { CommandBatch } from '../../domain/campaign/command-batch.js';
import { rulesetOf } from '../../domain/campaign/roster/campaign-queries.js';
import { setFavourite } from '../../domain/campaign/sheet/arrange-commands.js';
import { createCharacter } from '../../domain/campaign/sheet/character-commands.js';
import type { Character } from '../../domain/campaign/sheet/character-kind.js';
import {
  createGroup,
  createSkill,
  editGroup,
  editSkill,
} from '../../domain/campaign/sheet/sheet-commands.js';
import { playableCharacters, sheetOf } from '../../domain/campaign/sheet/sheet-queries.js';
import { affectCharacters } from '../../domain/campaign/sheet/vitals-commands.js';
import { vitalsOf } from '../../domain/campaign/sheet/vitals-kind.js';
import type { CampaignState } from '../../domain/changes/campaign-state.js';
import { editOf, type Command, type CommandContext, type Draft } from '../../domain/changes/command.js';
import { attempt } from '../../domain/result.js';
import { initialOptions } from '../../domain/rulesets/form.js';
import type { VitalsChange } from '../../domain/vitals.js';
import { importEncounter } from './import-encounter.js';
import { importMonster, statsOf } from './import-monster.js';
import { importModifiers, importResources, withResourceIds } from './import-parts.js';
import { importedSkillsOf, type Imported, type ImportedCreature, type ImportedSkill } from './imported.js';
import { Matcher } from './matcher.js';

export interface ImportChoices {
  /** The name to use when an imported table names no character. */
  readonly characterName: string;
  /** The id of the character to import into, whatever its name. Applies only to a file of one character. */
  readonly into?: string;
  /** Characters become the GM's secret NPCs. */
  readonly asNpcs?: boolean;
}

export interface PlannedItem {
  readonly name: string;
  readonly kind: 'character' | 'monster' | 'encounter';
  readonly outcome: 'new' | 'updated' | 'unchanged';
  readonly creature?: ImportedCreature;
  readonly isSecret?: boolean;
  /** The character that is updated. */
  readonly existing?: Character;
}

export interface ImportPlan {
  readonly items: readonly PlannedItem[];
  /** Messages about what was read but cannot be imported. */
  readonly warnings: readonly string[];
  readonly drafts: Draft[];
}

/** Imports as one action, so the import is atomic and one undo reverts it. */
export function importAll(found: Imported, choices: ImportChoices): Command {
  return (context) => planImport(found, choices, context).drafts;
}

/** Existing items are matched by name and updated, so importing twice makes no duplicates. */
export function planImport(
  found: Imported,
  { characterName, into, asNpcs }: ImportChoices,
  context: CommandContext,
): ImportPlan {
  const { state, actor } = context;
  const batch = new CommandBatch(context);
  const [items, warnings]: [PlannedItem[], string[]] = [[], []];
  const allowsNegatives = state.get('campaign', state.id)?.allowNegativeModifiers === true;
  const own = playableCharacters(state, actor).sort(
    (a, b) => Number(b.owner === actor.id) - Number(a.owner === actor.id),
  );
  const [characters, bestiary] = [new Matcher(own), new Matcher(state.list('creature'))];
  const plan = (item: Omit<PlannedItem, 'outcome'>, work: () => boolean): void => {
    const before = batch.drafts.length;
    const isNew = attempt(() => batch.atomically(work));
    if (!isNew.ok) warnings.push(`${item.name || 'The character'}: ${isNew.error.message}`);
    else
      items.push({
        ...item,
        outcome: isNew.value ? 'new' : batch.drafts.length > before ? 'updated' : 'unchanged',
      });
  };

  const isGm = actor.role === 'gm';
  const target = found.creatures.length === 1 ? own.find(({ id }) => id === into) : undefined;
  const isAllowed = ({ isNegative }: ImportedSkill): boolean => allowsNegatives || !isNegative;
  const mayMake = ({ kind, isSecret }: ImportedCreature): boolean =>
    isGm || (kind === 'character' && !isSecret);
  for (const whole of found.creatures.filter(mayMake)) {
    const { kind, groups = [] } = whole;
    const skills = importedSkillsOf(whole);
    const name = (kind === 'character' && target?.name) || whole.name || characterName.trim();
    const creature = { ...whole, name, skills: skills.filter(isAllowed), groups: groups.filter(isAllowed) };
    const left = [...groups, ...skills].flatMap((skill) => (isAllowed(skill) ? [] : skill.name));
    if (left.length > 0) warnings.push(`${name}: left out for a negative modifier: ${left.join(', ')}.`);
    if (kind === 'monster') {
      plan({ name, kind, creature }, () => importMonster(batch, creature, bestiary.take(name)));
      continue;
    }
    const wantsSecret = isGm && (asNpcs === true || whole.isSecret === true);
    // A secret NPC must never be merged into a public character of the same name.
    const existing = target ?? characters.take(name, ({ audience }) => !wantsSecret || audience === 'gm');
    const isSecret = existing ? existing.audience === 'gm' : wantsSecret;
    plan({ name, kind, creature, existing, isSecret }, () =>
      importCharacter(batch, { ...creature, isSecret }, existing),
    );
  }

  if (!isGm && (found.encounters.length > 0 || !found.creatures.every(mayMake)))
    warnings.push('Only a GM can import monsters and encounters.');
  const titles = state
    .list('encounter')
    .flatMap(({ id, secret }) => (secret?.title && !secret.discarded ? { id, name: secret.title } : []));
  const encounters = new Matcher(titles);
  for (const encounter of isGm ? found.encounters : [])
    plan(
      { name: encounter.name, kind: 'encounter' },
      () => !encounters.take(encounter.name) && importEncounter(batch, encounter),
    );
  return { items, warnings, drafts: batch.drafts };
}

function importCharacter(
  batch: CommandBatch,
  creature: ImportedCreature,
  existing: Character | undefined,
): boolean {
  const id = existing?.id ?? batch.make(createCharacter(creature.name, { npc: creature.isSecret }));
  for (const change of vitalsChanges(batch.state, id, creature, !existing))
    batch.run(affectCharacters(new Map([[id, change]])));
  batch.run(({ state }) => editOf(state, 'character', id, { build: creature.build }, 'character.built'));
  importResources(batch, id, creature);
  const sections = sheetOf(batch.state, id);
  const groups = importGroups(batch, id, creature);
  const present = sections.flatMap(({ group, skills }) =>
    skills.map((skill) => ({ ...skill, group: group?.id ?? null })),
  );
  const matcher = new Matcher(present);
  const groupOf = ({ group }: ImportedSkill): string | null =>
    group === null ? null : (groups.get(group) as string);
  const exact = creature.skills.map((skill) =>
    matcher.take(skill.name, ({ group }) => group === groupOf(skill)),
  );
  creature.skills.forEach((skill, index) => {
    const match = exact[index] ?? matcher.take(skill.name);
    const { name, formula, favourite } = skill;
    const details = withResourceIds(batch.state, id, skill.details);
    if (match) batch.run(editSkill(match.id, { ...details, formula, group: groupOf(skill) ?? undefined }));
    const made = match
      ? undefined
      : batch.make(createSkill(id, { ...details, name, formula, group: groupOf(skill) }));
    if (favourite && !match?.favourite) batch.run(setFavourite(match?.id ?? (made as string), true));
  });
  importModifiers(batch, id, creature);
  const initiative = matcher.take('Initiative');
  const { initiative: expression } = statsOf(creature);
  // An existing Initiative skill takes precedence over the imported bonus, so update the skill too.
  if (
    initiative &&
    expression &&
    (!expression.includes('-') || batch.state.get('campaign', batch.state.id)?.allowNegativeModifiers)
  )
    batch.run(editSkill(initiative.id, { formula: { expression, options: {} } }));
  return !existing;
}

/** Creates or updates the skill groups, and returns their ids by their names in the file. */
function importGroups(
  batch: CommandBatch,
  character: string,
  { groups = [], skills }: ImportedCreature,
): Map<string, string> {
  const ruleset = rulesetOf(batch.state);
  const plain = { expression: ruleset.plainRoll, options: initialOptions(ruleset) };
  const ids = new Map<string, string>();
  for (const name of new Set([
    ...groups.map((each) => each.name),
    ...skills.flatMap(({ group }) => group ?? []),
  ])) {
    const formula = groups.find((each) => each.name === name)?.formula;
    const match = new Matcher(
      batch.state.list('skillGroup').filter((each) => each.character === character),
    ).take(name);
    if (match && formula) batch.run(editGroup(match.id, { formula }));
    ids.set(name, match?.id ?? batch.make(createGroup(character, { name, formula: formula ?? plain })));
  }
  return ids;
}

/** A re-import leaves current and temporary hit points alone, since they change in play. */
function vitalsChanges(
  state: CampaignState,
  id: string,
  creature: ImportedCreature,
  isNew: boolean,
): VitalsChange[] {
  const { hp, currentHp = hp, temporaryHp } = creature;
  const present = vitalsOf(state, id);
  const { defence = present.defence, initiative = present.initiative } = statsOf(creature);
  const changes: (VitalsChange | false | 0 | undefined)[] = [
    hp && hp !== present.maximum && { op: 'maximum', amount: hp },
    isNew && hp && currentHp !== hp && { op: 'set', amount: currentHp ?? hp },
    isNew && temporaryHp && { op: 'temporary', amount: temporaryHp },
    (defence !== present.defence || initiative !== present.initiative) && {
      op: 'describe',
      defence,
      initiative,
    },
  ];
  return changes.flatMap((change) => change || []);
}
