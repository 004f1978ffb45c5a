import { ChangeDetectionStrategy, Component, computed, input, signal } from '@angular/core';
import {
  enterInitiative,
  leavePack,
  packOf,
  swapInTie,
} from '../../../../domain/campaign/encounter/commands/initiative.js';
import { initiativeRollRequest } from '../../../../domain/campaign/encounter/commands/roll-requests.js';
import type { CombatantView } from '../../../../domain/campaign/encounter/queries/turn-order.js';
import { Icon } from '../../../ui/icon.js';
import { ERASE, Keypad } from '../../../ui/keypad.js';
import { Modal } from '../../../ui/modal.js';
import { readWholeNumber } from '../../../ui/whole-number.js';
import { FightModal } from './fight-modal.js';

@Component({
  selector: 'ts-initiative-modal',
  imports: [Icon, Keypad, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal dismissal="any" [heading]="combatant().label" (closed)="closed.emit()">
      <form class="stack" (submit)="$event.preventDefault(); set()">
        @if (ties().length > 0) {
          <div class="row">
            @for (tie of ties(); track tie.direction) {
              <button class="button grow" type="button" (click)="swap(tie.direction)">
                <ts-icon [name]="tie.direction < 0 ? 'up' : 'down'" />
                <span class="one-line">{{ tie.direction < 0 ? 'Before' : 'After' }} {{ tie.label }}</span>
              </button>
            }
          </div>
        }
        @if (packSize() > 1) {
          <div class="row">
            <p class="muted small grow">{{ packSize() }} share this initiative.</p>
            <button class="button" type="button" (click)="leavePack()">Give it its own</button>
          </div>
        }
        <div class="field">
          <label for="initiative">Initiative</label>
          <div class="row">
            <input
              #typed
              id="initiative"
              class="input amount"
              inputmode="none"
              autocomplete="off"
              data-first-focus
              aria-describedby="initiative-error"
              [placeholder]="
                combatant().initiative === undefined ? 'Not rolled' : 'Now ' + combatant().initiative
              "
              [value]="text()"
              [attr.aria-invalid]="!!submission.problem()"
              (input)="text.set(typed.value)"
            />
            <button
              class="button"
              type="button"
              [disabled]="combatant().initiative === undefined"
              (click)="enter(undefined)"
            >
              Clear
            </button>
            <button class="button" type="button" (click)="roll()"><ts-icon name="dice" />Roll</button>
          </div>
          <p id="initiative-error" class="error" role="alert">{{ submission.problem()?.message }}</p>
        </div>
        <ts-keypad (pressed)="press($event)"
          ><button class="button primary" type="submit">Set</button></ts-keypad
        >
      </form>
    </ts-modal>
  `,
})
export class InitiativeModal extends FightModal {
  readonly combatant = input.required<CombatantView>();

  protected readonly text = signal('');

  protected readonly packSize = computed(() => {
    const encounter = this.fight().encounter();
    return encounter ? packOf(encounter, this.fight().combatants(), this.combatant().id).length : 0;
  });

  protected readonly ties = computed(() => {
    const combatants = this.fight().combatants();
    const { initiative } = this.combatant();
    if (!this.fight().isGm() || initiative === undefined) return [];
    return ([-1, 1] as const).flatMap((direction) => {
      const neighbour = combatants[combatants.indexOf(this.combatant()) + direction];
      return neighbour?.initiative === initiative ? [{ direction, label: neighbour.label }] : [];
    });
  });

  protected press(key: string): void {
    this.text.update((text) => {
      if (key === ERASE) return text.slice(0, -1);
      const digits = text.replace(/^[-+]/, '');
      if (key === '-') return text.startsWith('-') ? digits : `-${digits}`;
      return key === '+' ? digits : text + key;
    });
  }

  protected set(): Promise<void> {
    return this.enter(readWholeNumber(this.text()));
  }

  protected enter(value: number | undefined): Promise<void> {
    return this.finish(enterInitiative(this.fight().id(), this.combatant().id, value));
  }

  protected swap(direction: 1 | -1): Promise<void> {
    return this.finish(swapInTie(this.fight().id(), this.combatant().id, direction));
  }

  protected leavePack(): Promise<void> {
    return this.run(leavePack(this.fight().id(), this.combatant().id));
  }

  protected roll(): Promise<void> {
    this.modal().close();
    return this.fight().roll((encounter) =>
      initiativeRollRequest(this.fight().state(), encounter, this.combatant()),
    );
  }
}
