import {
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  computed,
  ElementRef,
  inject,
  input,
} from '@angular/core';
import type { CombatantView } from '../../../domain/campaign/encounter/queries/turn-order.js';
import { HealthBar } from '../../ui/health-bar.js';
import { Icon } from '../../ui/icon.js';
import { NumberedName } from '../../ui/numbered-name.js';
import { totalText } from '../../ui/roll-words.js';
import type { FightController } from './controller/fight-controller.js';
import { Reminders } from './reminders.js';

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
