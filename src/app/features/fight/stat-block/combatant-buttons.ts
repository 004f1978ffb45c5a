import { ChangeDetectionStrategy, Component, input, output } from '@angular/core';
import {
  dismissCombatant,
  markDefeated,
  setHidden,
} from '../../../../domain/campaign/encounter/commands/combatants.js';
import type { CombatantView } from '../../../../domain/campaign/encounter/queries/turn-order.js';
import { Icon } from '../../../ui/icon.js';
import type { FightController } from '../controller/fight-controller.js';

/** What can be done to one combatant, under its stat block. */
@Component({
  selector: 'ts-combatant-buttons',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @let who = combatant();
    @if (who.mayEdit) {
      @if (fight().isGm()) {
        <button class="button stacked danger" type="button" (click)="remove()">
          <ts-icon name="delete" />Remove
        </button>
        <button class="button stacked" type="button" (click)="toggleDefeated()">
          <ts-icon name="fumble" />{{ who.defeated ? 'Back in' : 'Defeated' }}
        </button>
        @if (!who.characterId) {
          <button class="button stacked" type="button" (click)="toggleHidden()">
            <ts-icon [name]="who.hidden ? 'public' : 'hidden'" />{{ who.hidden ? 'Reveal' : 'Hide' }}
          </button>
        }
      }
      <button
        class="button stacked"
        type="button"
        [attr.aria-label]="fight().isGm() ? 'Stats and notes' : null"
        (click)="open('stats')"
      >
        <ts-icon name="edit" />Stats
      </button>
      <button class="button stacked accent" type="button" aria-label="Add effect" (click)="open('effect')">
        <ts-icon name="effect" />Effect
      </button>
    }
  `,
})
export class CombatantButtons {
  readonly fight = input.required<FightController>();
  readonly combatant = input.required<CombatantView>();
  /** A button has been tapped, so a sheet that holds them can close. */
  readonly used = output();

  protected open(kind: 'stats' | 'effect'): void {
    this.used.emit();
    this.fight().dialog.set({ kind, id: this.combatant().id });
  }

  protected toggleDefeated(): Promise<boolean> {
    this.used.emit();
    return this.fight().run(markDefeated(this.fight().id(), this.combatant().id, !this.combatant().defeated));
  }

  protected toggleHidden(): Promise<boolean> {
    this.used.emit();
    return this.fight().run(setHidden(this.fight().id(), [this.combatant().id], !this.combatant().hidden));
  }

  protected remove(): Promise<unknown> {
    const { id, label } = this.combatant();
    this.used.emit();
    return this.fight().runWithUndo(dismissCombatant(this.fight().id(), id), `Removed ${label}.`);
  }
}
