import { ChangeDetectionStrategy, Component, computed, signal } from '@angular/core';
import {
  addCharacter,
  addMonsters,
  charactersOutside,
  MAX_COMBATANTS,
  type MonsterInput,
} from '../../../../domain/campaign/encounter/commands/combatants.js';
import type { Command } from '../../../../domain/changes/command.js';
import { withWords } from '../../../../domain/changes/names.js';
import type { Result } from '../../../../domain/result.js';
import type { Field } from '../../../../domain/rulesets/ruleset.js';
import {
  creditOf,
  isInLibrary,
  type CreatureChoice,
} from '../../../../interchange/library/creature-choices.js';
import { withLibraryCreature } from '../../../../interchange/library/use-creature.js';
import { CreatureFinder } from '../../../data/library/creature-finder.js';
import { CreatureRow } from '../../../ui/creature-row.js';
import { CreditLines } from '../../../ui/credit-lines.js';
import { Icon } from '../../../ui/icon.js';
import { Modal } from '../../../ui/modal.js';
import { SettingField, type SettingValue } from '../../../ui/setting-field.js';
import { readStats, StatsFields, statsText, type StatsText } from '../../../ui/stats-fields.js';
import { TextField } from '../../../ui/text-field.js';
import { FightModal } from './fight-modal.js';

const OFFERED = 6;
const USUAL_COUNTS = [2, 3, 4, 6, 8];

const FIELDS = {
  count: { key: 'count', label: 'How many', kind: 'integer', initial: 1, min: 1, max: MAX_COMBATANTS },
  shared: { key: 'shared', label: 'One initiative for all', kind: 'switch', initial: true },
  rolled: { key: 'rolled', label: 'Roll the dice for each one’s health', kind: 'switch', initial: false },
  hidden: { key: 'hidden', label: 'Hidden from the players', kind: 'switch', initial: false },
} satisfies Record<string, Field>;

/** Adds monsters from the bestiary, from the library or typed in, a combatant with only a name, or one character. */
@Component({
  selector: 'ts-add-modal',
  imports: [CreatureRow, CreditLines, Icon, SettingField, Modal, StatsFields, TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './add-modal.html',
})
export class AddModal extends FightModal {
  protected readonly fields = FIELDS;
  protected readonly name = signal('');
  protected readonly usualCounts = USUAL_COUNTS;
  protected readonly finder = new CreatureFinder(computed(() => this.fight().state()));
  private readonly picked = signal<CreatureChoice | undefined>(undefined);
  /** The figures that the GM has typed, which go before the creature's. */
  private readonly typed = signal<Partial<StatsText>>({});
  protected readonly count = signal<SettingValue>(1);
  protected readonly shared = signal<SettingValue>(true);
  protected readonly rolled = signal<SettingValue>(false);
  protected readonly hiddenChoice = signal<SettingValue>(undefined);

  protected readonly hidden = computed(() => this.hiddenChoice() ?? !this.fight().encounter()?.onTable);

  /** A picked creature stays under any name. Without one, the name may be a creature's. */
  protected readonly creature = computed(() => this.picked() ?? this.finder.named(this.name()));
  protected readonly stats = computed(() => ({ ...statsText(this.creature()), ...this.typed() }));

  protected readonly creatures = computed(() => {
    const picked = this.picked();
    return picked ? [picked] : this.finder.find(this.name()).slice(0, OFFERED * 4);
  });

  /** The library's results are too many and too wide for one row. */
  protected readonly listsOffers = computed(() => this.creatures().some(isInLibrary));

  protected readonly credits = computed(() => this.creatures().map(creditOf));

  protected readonly characters = computed(() => {
    const encounter = this.fight().encounter();
    const outside = encounter && !this.picked() ? charactersOutside(this.fight().state(), encounter) : [];
    return withWords(outside, this.name()).slice(0, OFFERED);
  });

  protected labelOf(creature: CreatureChoice): string {
    return isInLibrary(creature) ? `${creature.name}, library ${creature.source.label}` : creature.name;
  }

  protected pick(creature: CreatureChoice): void {
    const picked = this.picked() ? undefined : creature;
    this.picked.set(picked);
    this.name.set(picked?.name ?? '');
    this.typed.set({});
  }

  protected editStats(stats: StatsText): void {
    const edits = Object.entries(stats).filter(
      ([key, text]) => text !== this.stats()[key as keyof StatsText],
    );
    this.typed.update((typed) => ({ ...typed, ...Object.fromEntries(edits) }));
  }

  protected openBestiary(): void {
    this.modal().close();
    this.fight().openBestiary();
  }

  protected addCharacter(id: string): Promise<void> {
    return this.finish(addCharacter(this.fight().id(), id));
  }

  protected add(): Promise<void> {
    return this.submission.run(
      () => this.addChosen(),
      () => this.modal().close(),
    );
  }

  private async addChosen(): Promise<Result<unknown>> {
    // A name that was typed quickly may be that of a creature in the library, which is still being read.
    if (!this.creature()) await this.finder.whenLoaded();
    const [fight, creature, input] = [this.fight(), this.creature(), this.input()];
    const add = (id?: string): Command => addMonsters(fight.id(), { ...input, creature: id });
    if (!creature || !isInLibrary(creature)) return fight.session().run(add(creature?.id));
    const found = await this.finder.library.creature(creature.id);
    return found.ok ? fight.session().run(withLibraryCreature(found.value, add)) : found;
  }

  private input(): MonsterInput {
    const stats = readStats(this.stats());
    return {
      ...stats,
      name: (this.picked() ? undefined : this.creature()?.name) ?? this.name(),
      count: Number(this.count()),
      sharedInitiative: this.shared() === true,
      rollsHitPoints: stats.hitDice.trim() !== '' && (this.rolled() === true || stats.hitPoints === null),
      hidden: this.hidden() === true,
    };
  }
}
