import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { Die, Sides } from '../../domain/dice/die.js';

const SQUARE = 'M9 6h30a3 3 0 0 1 3 3v30a3 3 0 0 1-3 3H9a3 3 0 0 1-3-3V9a3 3 0 0 1 3-3z';
const ROUND = 'M24 3a21 21 0 1 1 0 42 21 21 0 0 1 0-42z';

const SILHOUETTES = new Map<Sides, string>([
  [4, 'M24 3 46 41H2z'],
  [6, SQUARE],
  [8, 'M24 1.5 46 24 24 46.5 2 24z'],
  [10, 'M24 2 45 22v9L24 46 3 31v-9z'],
  [12, 'M24 2.5 46 18.5 37.5 44h-27L2 18.5z'],
  [20, 'M24 1.5 43.5 12.75v22.5L24 46.5 4.5 35.25v-22.5z'],
  [100, 'M17 3h14l11.5 8L46.5 24l-4 13L31 45H17L5.5 37l-4-13 4-13z'],
  ['F', SQUARE],
]);

/** Draws a die in its shape. Removed dice are struck out, wild dice filled, and subtracted dice signed. */
@Component({
  selector: 'ts-die-face',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    '[class.good]': 'die().crit',
    '[class.bad]': 'die().fumble || subtracted()',
    '[class.wild]': 'die().wild',
    '[class.removed]': 'die().removed',
  },
  template: `
    <svg viewBox="0 0 48 48" aria-hidden="true">
      <path
        class="body"
        [attr.d]="silhouette()"
        [attr.stroke-width]="die().crit || die().fumble ? 3 : 1.75"
      />
      <text
        x="24"
        [attr.y]="die().sides === 4 ? 35 : 30.5"
        [attr.font-size]="text().length > 3 ? 14 : text().length > 2 ? 17 : 20"
      >
        {{ text() }}
      </text>
      @if (die().removed) {
        <path class="strike" d="M6 42 42 6" />
      }
    </svg>
  `,
})
export class DieFace {
  readonly die = input.required<Die>();

  protected readonly silhouette = computed(() => SILHOUETTES.get(this.die().sides) ?? ROUND);
  protected readonly subtracted = computed(() => {
    const { contribution = 0, face } = this.die();
    return contribution < 0 && face > 0;
  });

  protected readonly text = computed(() => {
    const { sides, face } = this.die();
    if (sides === 'F') return ['−', '0', '+'][face + 1] ?? '';
    return `${this.subtracted() ? '−' : ''}${face}`;
  });
}
