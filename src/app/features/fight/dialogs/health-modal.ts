import { ChangeDetectionStrategy, Component, computed, input, linkedSignal, untracked } from '@angular/core';
import { affect } from '../../../../domain/campaign/encounter/commands/vitals.js';
import { describeVitalsChange } from '../../../../domain/campaign/encounter/queries/history-text.js';
import { linkedRolls } from '../../../../domain/campaign/rolls/linked-rolls.js';
import { isStruck } from '../../../../domain/campaign/rolls/logged-roll.js';
import { jointTotalOf } from '../../../../domain/campaign/rolls/roll-record.js';
import { affectCharacters } from '../../../../domain/campaign/sheet/vitals-commands.js';
import { fail } from '../../../../domain/result.js';
import { halved, type Vitals, type VitalsChange } from '../../../../domain/vitals.js';
import { AmountPad, HEALTH_OPERATIONS, type HealthOperation } from '../../../ui/amount-pad.js';
import { HealthBar } from '../../../ui/health-bar.js';
import { Icon } from '../../../ui/icon.js';
import { Modal } from '../../../ui/modal.js';
import { subjectOf } from '../../../ui/roll-words.js';
import { TargetPicker, type Share, type Target } from '../../../ui/target-picker.js';
import { readSum } from '../../../ui/whole-number.js';
import { WoundLevels } from '../../../ui/wound-levels.js';
import { FightModal } from './fight-modal.js';

const ROLLS_OFFERED = 3;
const NO_AMOUNT = /^(initiative|death save)$/i;
const RECENT_FOR = 10 * 60_000;

/** Damage and healing, for combatants or, between fights, for characters. */
@Component({
  selector: 'ts-health-modal',
  imports: [AmountPad, HealthBar, Icon, Modal, TargetPicker, WoundLevels],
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

  protected readonly operations = HEALTH_OPERATIONS;
  protected readonly struck = computed(() => this.targets().filter(({ id }) => this.chosen().has(id)));
  protected readonly only = computed(() => (this.struck().length === 1 ? this.struck()[0] : undefined));

  /** Recent rolls to offer as amounts. They are read untracked, so that a new roll moves no button. */
  protected readonly rolls = computed(() => {
    const fight = this.fight();
    return untracked(() =>
      linkedRolls(fight.state(), fight.session().rolls.recent())
        .flatMap((linked) => linked.slice(-1))
        .filter(({ record }) => record.total > 0 && record.at > Date.now() - RECENT_FOR)
        .filter((roll) => !NO_AMOUNT.test(subjectOf(roll.record)) && !isStruck(fight.state(), roll))
        .slice(0, ROLLS_OFFERED)
        .map(({ id, record }) => ({ id, total: jointTotalOf(record), subject: subjectOf(record) })),
    );
  });

  protected wound(change: VitalsChange): Promise<void> {
    return this.change(() => change);
  }

  protected apply(op: HealthOperation): Promise<void> {
    const amount = readSum(this.text());
    return this.change((share) => ({ op, amount: share === 'half' ? halved(amount) : amount }));
  }

  private change(changeFor: (share: Share | undefined) => VitalsChange): Promise<void> {
    if (this.struck().length === 0) return this.submission.run(() => fail('no-target', 'Choose a target.'));
    const changes = new Map(this.struck().map(({ id }) => [id, changeFor(this.chosen().get(id))]));
    const fight = this.fight();
    if (fight.encounter()) return this.finish(affect(fight.id(), changes));
    // Between fights there is no history to undo from, so a notice offers it.
    const text = this.struck().map(({ id, label }) =>
      describeVitalsChange(label, changes.get(id) as VitalsChange, fight.rules()),
    );
    return this.submission.run(
      () => fight.session().run(affectCharacters(changes)),
      (done) => {
        this.modal().close();
        fight.notices.tell(`${text.join('; ')}.`, done);
      },
    );
  }
}
