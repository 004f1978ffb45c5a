import { ChangeDetectionStrategy, Component, computed, input, linkedSignal, untracked } from '@angular/core';
import { affect } from '../../../../domain/campaign/encounter/commands/vitals.js';
import { isStruck } from '../../../../domain/campaign/rolls/logged-roll.js';
import { affectCharacters } from '../../../../domain/campaign/sheet/vitals-commands.js';
import { fail } from '../../../../domain/result.js';
import { countOf, halved, type Vitals, type VitalsChange } from '../../../../domain/vitals.js';
import { HealthBar } from '../../../ui/health-bar.js';
import { ERASE, Keypad } from '../../../ui/keypad.js';
import { Modal } from '../../../ui/modal.js';
import { subjectOf } from '../../../ui/roll-words.js';
import { readSum } from '../../../ui/whole-number.js';
import { FightModal } from './fight-modal.js';
import { TargetPicker, type Share, type Target } from './target-picker.js';

type Operation = 'damage' | 'heal' | 'temporary' | 'set' | 'maximum';

const ROLLS_OFFERED = 3;
const NO_AMOUNT = /^(initiative|death save)$/i;
const RECENT_FOR = 10 * 60_000;

/** Damage and healing, for combatants or, between fights, for characters. */
@Component({
  selector: 'ts-health-modal',
  imports: [HealthBar, Keypad, Modal, TargetPicker],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './health-modal.html',
})
export class HealthModal extends FightModal {
  readonly first = input<string>();
  readonly amount = input<number>();

  protected readonly text = linkedSignal(() => `${this.amount() ?? ''}`);
  protected readonly chosen = linkedSignal((): ReadonlyMap<string, Share> => {
    const first = this.first();
    return new Map(first ? [[first, 'whole']] : []);
  });

  protected readonly targets = computed((): (Target & { vitals?: Vitals; health: string })[] => {
    const fight = this.fight();
    return fight.encounter() ? fight.combatants().filter(({ mayEdit }) => mayEdit) : fight.characters();
  });

  protected readonly levels = computed(() => ['Unhurt', ...(this.fight().woundLevels()?.levels ?? [])]);
  protected readonly struck = computed(() => this.targets().filter(({ id }) => this.chosen().has(id)));
  protected readonly only = computed(() => (this.struck().length === 1 ? this.struck()[0] : undefined));

  /** Recent rolls to offer as amounts. They are read untracked, so that a new roll moves no button. */
  protected readonly rolls = computed(() => {
    const fight = this.fight();
    return untracked(() =>
      fight
        .session()
        .rolls.recent()
        .filter(({ record }) => record.total > 0 && record.at > Date.now() - RECENT_FOR)
        .filter((roll) => !NO_AMOUNT.test(subjectOf(roll.record)) && !isStruck(fight.state(), roll))
        .slice(0, ROLLS_OFFERED)
        .map(({ id, record }) => ({ id, total: record.total, subject: subjectOf(record) })),
    );
  });

  protected press(key: string): void {
    this.text.update((text) => (key === ERASE ? text.slice(0, -1) : text + key));
  }

  protected countOn(counter: string): number | undefined {
    const vitals = this.only()?.vitals;
    return vitals && countOf(vitals, counter);
  }

  protected wound(counter: string, amount: number): Promise<void> {
    return this.change(() => ({ op: 'count', counter, amount }));
  }

  protected apply(op: Operation): Promise<void> {
    const amount = readSum(this.text());
    return this.change((share) => ({ op, amount: share === 'half' ? halved(amount) : amount }));
  }

  private change(changeFor: (share: Share | undefined) => VitalsChange): Promise<void> {
    if (this.struck().length === 0) return this.submission.run(() => fail('no-target', 'Choose a target.'));
    const changes = new Map(this.struck().map(({ id }) => [id, changeFor(this.chosen().get(id))]));
    return this.finish(
      this.fight().encounter() ? affect(this.fight().id(), changes) : affectCharacters(changes),
    );
  }
}
