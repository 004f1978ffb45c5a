import {
  ChangeDetectionStrategy,
  Component,
  computed,
  input,
  linkedSignal,
  output,
  signal,
} from '@angular/core';
import { parseTray, type TrayRoll } from '../../../domain/rulesets/define.js';
import type { RollDefinition, Ruleset } from '../../../domain/rulesets/ruleset.js';
import { Icon } from '../../ui/icon.js';
import { Keypad } from '../../ui/keypad.js';
import { diceOf, totalText } from '../../ui/roll-words.js';
import { pressDice, pressKey, type TrayEntry } from './tray-entry.js';

@Component({
  selector: 'ts-dice-tray',
  imports: [Icon, Keypad],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <form (submit)="$event.preventDefault(); roll()">
      <div class="row">
        <input
          #typed
          class="input"
          aria-label="Dice to roll"
          aria-describedby="tray-reading"
          autocomplete="off"
          autocapitalize="off"
          autocorrect="off"
          spellcheck="false"
          enterkeyhint="go"
          [placeholder]="'Tap dice, or type ' + ruleset().examples[0]"
          [value]="entry().text"
          [attr.aria-invalid]="refused()"
          (input)="entry.set({ text: typed.value })"
        />
        <button class="button square" type="button" aria-label="Odds" title="Odds" (click)="showOdds()">
          <ts-icon name="chart" />
        </button>
      </div>
      @let reading = read();
      <p id="tray-reading" class="small" aria-live="polite" [class]="refused() ? 'bad' : 'muted'">
        {{ reading.ok ? understood(reading.value) : refused() ? reading.error.message : '' }}
      </p>
      <div class="dice">
        @if (!reading.ok && refused() && reading.error.readings; as readings) {
          @for (text of readings; track text) {
            <button class="button accent" type="button" (click)="entry.set({ text })">
              <span class="one-line">{{ text }}</span>
            </button>
          }
        } @else {
          @for (dice of ruleset().trayDice; track dice) {
            <button
              class="button accent"
              type="button"
              data-repeatable
              (click)="entry.set(pressDice(entry(), dice))"
            >
              {{ dice }}
            </button>
          }
        }
      </div>
      <ts-keypad (pressed)="entry.set(pressKey(entry(), $event))"
        ><button class="button primary" type="submit">Roll</button></ts-keypad
      >
    </form>
  `,
})
export class DiceTray {
  readonly ruleset = input.required<Ruleset>();
  /** The totals of the latest repeated roll. */
  readonly series = input<readonly number[]>([]);
  readonly rolled = output<TrayRoll>();
  readonly askedOdds = output<RollDefinition>();

  protected readonly entry = signal<TrayEntry>({ text: '' });
  protected readonly read = computed(() => parseTray(this.entry().text, this.ruleset().id));
  /** Whether to show the parse error. An incomplete expression shows none until it is submitted. */
  protected readonly refused = linkedSignal({ source: this.entry, computation: () => false });

  protected readonly pressDice = pressDice;
  protected readonly pressKey = pressKey;

  protected understood({ times, definition }: TrayRoll): string {
    const dice = diceOf({ ...definition, expression: definition.summary });
    if (times === 1) return dice;
    const totals = this.entry().last === 'roll' ? this.series() : [];
    return totals.length > 0
      ? `${totals.length} rolls: ${totals.map(totalText).join(', ')}`
      : `${times} rolls of ${dice}`;
  }

  protected roll(): void {
    const roll = this.checked();
    if (!roll) return;
    this.rolled.emit(roll);
    this.entry.update(({ text }) => ({ text, last: 'roll' }));
  }

  protected showOdds(): void {
    const roll = this.checked();
    if (roll) this.askedOdds.emit(roll.definition);
  }

  private checked(): TrayRoll | undefined {
    const read = this.read();
    this.refused.set(!read.ok);
    return read.ok ? read.value : undefined;
  }
}
