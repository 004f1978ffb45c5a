import {
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  computed,
  ElementRef,
  inject,
  input,
} from '@angular/core';
import { dueSaveRollRequest } from '../../../domain/campaign/encounter/commands/action-requests.js';
import { endEffect, settleHeldEffects } from '../../../domain/campaign/encounter/commands/effects.js';
import { deathSaveRollRequest } from '../../../domain/campaign/encounter/commands/roll-requests.js';
import { affect, settleDueDamage, settleSave } from '../../../domain/campaign/encounter/commands/vitals.js';
import type { CombatantView } from '../../../domain/campaign/encounter/queries/turn-order.js';
import { HealthBar } from '../../ui/health-bar.js';
import { Icon } from '../../ui/icon.js';
import { NumberedName } from '../../ui/numbered-name.js';
import { Reminders, type ReminderActions } from '../../ui/reminders.js';
import { totalText } from '../../ui/roll-words.js';
import type { FightController } from './controller/fight-controller.js';
import { ProposalLine } from './proposals/proposal-line.js';

@Component({
  selector: 'ts-combatant-row',
  imports: [HealthBar, Icon, NumberedName, ProposalLine, Reminders],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    '[class.active]': 'active()',
    '[class.shown]': 'isShown()',
    '[class.hidden]': 'combatant().hidden',
  },
  templateUrl: './combatant-row.html',
})
export class CombatantRow {
  readonly fight = input.required<FightController>();
  readonly combatant = input.required<CombatantView>();
  readonly active = input.required<boolean>();

  protected readonly initiative = computed(() => {
    const { initiative } = this.combatant();
    return initiative === undefined ? '–' : totalText(initiative);
  });

  protected readonly isShown = computed(() => this.fight().docked()?.id === this.combatant().id);
  protected readonly proposals = computed(
    () =>
      this.fight()
        .proposals.open()
        .filter(({ target }) => target.id === this.combatant().id),
    {
      equal: (a, b) => a.length + b.length === 0,
    },
  );
  protected readonly unheld = computed(() =>
    this.fight()
      .unheld()
      ?.get(this.combatant().id)
      ?.map(({ name, target }) => `${name} on ${this.fight().combatant(target)?.label}`)
      .join(', '),
  );

  protected readonly reminderActions: ReminderActions = {
    change: (change) => this.fight().run(affect(this.fight().id(), new Map([[this.combatant().id, change]]))),
    settle: (save, outcome) =>
      this.fight().run(settleSave(this.fight().id(), this.combatant().id, save, outcome)),
    settleDue: (rounds, choice) =>
      this.fight().run(settleDueDamage(this.fight().id(), this.combatant().id, rounds, choice)),
    rollSave: (save) =>
      this.fight().roll((encounter) =>
        dueSaveRollRequest(this.fight().state(), encounter, this.combatant().id, save),
      ),
    end: (effect) => this.fight().run(endEffect(this.fight().id(), this.combatant().id, effect)),
    rollDeathSave: () => {
      const character = this.fight()
        .state()
        .get('character', this.combatant().characterId ?? '');
      return character && this.fight().roll(() => deathSaveRollRequest(this.fight().state(), character));
    },
  };

  constructor() {
    const host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
    afterRenderEffect(() => {
      if (this.active()) host.scrollIntoView({ block: 'nearest' });
    });
    const newest = computed(() => this.fight().proposals.open().at(-1)?.key);
    const hasNewest = computed(() => (this.proposals().at(-1)?.key === newest() ? newest() : undefined));
    afterRenderEffect(() => hasNewest() && host.scrollIntoView({ block: 'nearest' }));
  }

  protected settleHeld(choice: 'end' | 'keep'): Promise<boolean> {
    return this.fight().run(settleHeldEffects(this.fight().id(), this.combatant().id, choice));
  }

  protected open(kind: 'initiative' | 'health'): void {
    this.fight().dialog.set({ kind, id: this.combatant().id });
  }
}
