import { ChangeDetectionStrategy, Component, computed, signal } from '@angular/core';
import type { Creature } from '../../../../domain/campaign/bestiary/creature-kind.js';
import { searchBestiary } from '../../../../domain/campaign/bestiary/creature-queries.js';
import {
  addCharacter,
  addMonsters,
  charactersOutside,
  MAX_COMBATANTS,
} from '../../../../domain/campaign/encounter/commands/combatants.js';
import { withWords } from '../../../../domain/changes/names.js';
import type { Field } from '../../../../domain/rulesets/ruleset.js';
import { Icon } from '../../../ui/icon.js';
import { Modal } from '../../../ui/modal.js';
import { SettingField, type SettingValue } from '../../../ui/setting-field.js';
import { readStats, StatsFields, statsText } from '../../../ui/stats-fields.js';
import { TextField } from '../../../ui/text-field.js';
import { FightModal } from './fight-modal.js';

const OFFERED = 6;

const FIELDS = {
  count: { key: 'count', label: 'How many', kind: 'integer', initial: 1, min: 1, max: MAX_COMBATANTS },
  shared: { key: 'shared', label: 'One initiative for all', kind: 'switch', initial: true },
  rolled: { key: 'rolled', label: 'Roll the dice for each one’s health', kind: 'switch', initial: false },
  hidden: { key: 'hidden', label: 'Hidden from the players', kind: 'switch', initial: false },
} satisfies Record<string, Field>;

/** Adds monsters from the bestiary or typed in, a combatant with only a name, or one character. */
@Component({
  selector: 'ts-add-modal',
  imports: [Icon, SettingField, Modal, StatsFields, TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './add-modal.html',
})
export class AddModal extends FightModal {
  protected readonly fields = FIELDS;
  protected readonly name = signal('');
  protected readonly creature = signal<Creature | undefined>(undefined);
  protected readonly stats = signal(statsText());
  protected readonly count = signal<SettingValue>(1);
  protected readonly shared = signal<SettingValue>(true);
  protected readonly rolled = signal<SettingValue>(false);
  protected readonly hiddenChoice = signal<SettingValue>(undefined);

  protected readonly hidden = computed(() => this.hiddenChoice() ?? !this.fight().encounter()?.onTable);

  protected readonly creatures = computed(() => {
    const picked = this.creature();
    return picked ? [picked] : searchBestiary(this.fight().state(), this.name()).slice(0, OFFERED * 4);
  });

  protected readonly characters = computed(() => {
    const encounter = this.fight().encounter();
    const outside = encounter && !this.creature() ? charactersOutside(this.fight().state(), encounter) : [];
    return withWords(outside, this.name()).slice(0, OFFERED);
  });

  protected pick(creature: Creature): void {
    const picked = this.creature() ? undefined : creature;
    this.creature.set(picked);
    this.name.set(picked?.name ?? '');
    this.stats.set(statsText(picked));
  }

  protected addCharacter(id: string): Promise<void> {
    return this.finish(addCharacter(this.fight().id(), id));
  }

  protected add(): Promise<void> {
    const stats = readStats(this.stats());
    return this.finish(
      addMonsters(this.fight().id(), {
        ...stats,
        name: this.name(),
        creature: this.creature()?.id,
        count: Number(this.count()),
        sharedInitiative: this.shared() === true,
        rollsHitPoints: stats.hitDice.trim() !== '' && (this.rolled() === true || stats.hitPoints === null),
        hidden: this.hidden() === true,
      }),
    );
  }
}
