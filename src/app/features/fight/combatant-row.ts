import {
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  computed,
  ElementRef,
  inject,
  input,
} from '@angular/core';
import { endEffect } from '../../../domain/campaign/encounter/commands/effects.js';
import { deathSaveRollRequest } from '../../../domain/campaign/encounter/commands/roll-requests.js';
import { affect, settleSave } from '../../../domain/campaign/encounter/commands/vitals.js';
import type { CombatantView } from '../../../domain/campaign/encounter/queries/turn-order.js';
import { HealthBar } from '../../ui/health-bar.js';
import { Icon } from '../../ui/icon.js';
import { NumberedName } from '../../ui/numbered-name.js';
import { Reminders, type ReminderActions } from '../../ui/reminders.js';
import { totalText } from '../../ui/roll-words.js';
import type { FightController } from './controller/fight-controller.js';

@Component({
  selector: 'ts-combatant-row',
  imports: [HealthBar, Icon, NumberedName, Reminders],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[class.active]': 'active()', '[class.hidden]': 'combatant().hidden' },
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

  protected readonly reminderActions: ReminderActions = {
    change: (change) => this.fight().run(affect(this.fight().id(), new Map([[this.combatant().id, change]]))),
    settle: (save, outcome) =>
      this.fight().run(settleSave(this.fight().id(), this.combatant().id, save, outcome)),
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
  }

  protected open(kind: 'initiative' | 'combatant' | 'health'): void {
    this.fight().dialog.set({ kind, id: this.combatant().id });
  }
}
