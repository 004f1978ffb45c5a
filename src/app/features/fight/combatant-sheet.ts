import { ChangeDetectionStrategy, Component, inject, input, output, signal, viewChild } from '@angular/core';
import type { Command } from '../../../domain/campaign/command.js';
import {
  dismissCombatant,
  enterInitiative,
  markDefeated,
} from '../../../domain/campaign/commands/encounter.js';
import type { Place } from '../../../domain/campaign/turn-order.js';
import type { CampaignSession } from '../../data/campaign-session.js';
import { Icon } from '../../ui/icon.js';
import { ERASE, Keypad } from '../../ui/keypad.js';
import { Notices } from '../../ui/notices.js';
import { Sheet } from '../../ui/sheet.js';
import { Submission } from '../../ui/submission.js';
import { readWholeNumber } from '../../ui/whole-number.js';

@Component({
  selector: 'ts-combatant-sheet',
  imports: [Icon, Keypad, Sheet],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-sheet dismissal="any" [heading]="place().name" (closed)="closed.emit()">
      <form class="stack" (submit)="$event.preventDefault(); set()">
        @if (session().isGm()) {
          <div class="row">
            <button class="button grow" type="button" (click)="toggleDefeated()">
              <ts-icon name="fumble" />{{ place().defeated ? 'Back in the fight' : 'Defeated' }}
            </button>
            <button class="button danger" type="button" (click)="remove()">
              <ts-icon name="delete" />Remove
            </button>
          </div>
        }
        <div class="field">
          <label for="initiative">Initiative</label>
          <div class="row">
            <input
              #typed
              id="initiative"
              class="input"
              inputmode="none"
              autocomplete="off"
              data-first-focus
              aria-describedby="initiative-error"
              [placeholder]="place().initiative === undefined ? 'Not rolled' : 'Now ' + place().initiative"
              [value]="text()"
              [attr.aria-invalid]="!!submission.problem()"
              (input)="text.set(typed.value)"
            />
            <button
              class="button"
              type="button"
              [disabled]="place().initiative === undefined"
              (click)="clear()"
            >
              Clear
            </button>
          </div>
          <p id="initiative-error" class="error" role="alert">{{ submission.problem()?.message }}</p>
        </div>
        <ts-keypad (pressed)="press($event)"
          ><button class="button primary" type="submit">Set</button></ts-keypad
        >
      </form>
    </ts-sheet>
  `,
  styles: `
    .input {
      height: 56px;
      text-align: center;
    }
    .input:not(:placeholder-shown) {
      font: 800 1.9rem var(--display);
      font-variant-numeric: lining-nums;
    }
    .input + .button {
      flex: none;
      height: 56px;
    }
  `,
})
export class CombatantSheet {
  readonly session = input.required<CampaignSession>();
  readonly encounterId = input.required<string>();
  readonly place = input.required<Place>();
  readonly closed = output();

  private readonly notices = inject(Notices);
  private readonly sheet = viewChild.required(Sheet);

  protected readonly text = signal('');
  protected readonly submission = new Submission();

  protected press(key: string): void {
    this.text.update((text) => {
      if (key === ERASE) return text.slice(0, -1);
      const digits = text.replace(/^[-+]/, '');
      if (key === '-') return text.startsWith('-') ? digits : `-${digits}`;
      return key === '+' ? digits : text + key;
    });
  }

  protected set(): Promise<void> {
    return this.save(enterInitiative(this.encounterId(), this.place().id, readWholeNumber(this.text())));
  }

  protected clear(): Promise<void> {
    return this.save(enterInitiative(this.encounterId(), this.place().id, undefined));
  }

  protected toggleDefeated(): Promise<void> {
    const { id, defeated } = this.place();
    const marking = markDefeated(this.encounterId(), id, !defeated);
    // An initiative that was typed first goes with it.
    const typed = this.text() ? [enterInitiative(this.encounterId(), id, readWholeNumber(this.text()))] : [];
    return this.save((scene) => [...typed, marking].flatMap((command) => command(scene)));
  }

  protected async remove(): Promise<void> {
    const { id, name } = this.place();
    const removal = this.session().run(dismissCombatant(this.encounterId(), id));
    this.sheet().close();
    this.notices.offerUndo(await removal, `Removed ${name}.`);
  }

  private save(command: Command): Promise<void> {
    return this.submission.run(
      () => this.session().run(command),
      () => this.sheet().close(),
    );
  }
}
