import { createCreature } from '../../domain/campaign/bestiary/creature-commands.js';
import type { Creature } from '../../domain/campaign/bestiary/creature-kind.js';
import { batched } from '../../domain/campaign/command-batch.js';
import { defineFormula } from '../../domain/campaign/sheet/formula.js';
import type { CampaignState } from '../../domain/changes/campaign-state.js';
import { existing, type Command } from '../../domain/changes/command.js';
import { MAX_NAME_LENGTH } from '../../domain/changes/fields.js';
import { looseName } from '../../domain/changes/names.js';
import type { LibraryCreature, LibraryEntry } from './library-creature.js';

/** The name that a library's creature gets where the bestiary has another of its own name. */
function labelledName({ name, source }: LibraryEntry): string {
  const label = ` (${source.label})`;
  return name.slice(0, MAX_NAME_LENGTH - label.length) + label;
}

/** Returns a function that finds an entry's copy in the bestiary, by its name and the credit in its notes. */
export function copiesIn(state: CampaignState): (entry: LibraryEntry) => Creature | undefined {
  const credited = state.list('creature').filter(({ notes }) => notes !== '');
  const byName = new Map<string, Creature[]>();
  for (const each of credited) byName.set(each.name, [...(byName.get(each.name) ?? []), each]);
  return (entry) =>
    [entry.name, labelledName(entry)]
      .flatMap((name) => byName.get(name) ?? [])
      .find(({ notes }) => notes.includes(entry.source.credit));
}

/** Copies a library's creature into the bestiary unless it is there, and runs `use` on it in the same action. */
export function withLibraryCreature(found: LibraryCreature, use?: (creature: string) => Command): Command {
  return batched((batch) => {
    const id = copiesIn(batch.state)(found.entry)?.id ?? batch.make(copy(found));
    if (use) batch.run(use(id));
  });
}

function copy({ entry, input }: LibraryCreature): Command {
  return (context) => {
    const { state } = context;
    const campaign = existing(state, 'campaign', state.id);
    const isTaken = state.list('creature').some(({ name }) => looseName(name) === looseName(entry.name));
    const { skills = [] } = input;
    // A skill that the house rule on negative modifiers refuses is kept as a note, so that it blocks nothing.
    const refused = skills.filter(({ formula }) => !defineFormula(campaign, { options: {}, ...formula }).ok);
    const noted = refused.map(({ name, formula }) => `${name} ${formula.expression}`).join(', ');
    return createCreature({
      ...input,
      name: isTaken ? labelledName(entry) : entry.name,
      skills: skills.filter((skill) => !refused.includes(skill)),
      notes: `${noted.slice(0, 1000)}\n\n${entry.source.credit}`,
    })(context);
  };
}
