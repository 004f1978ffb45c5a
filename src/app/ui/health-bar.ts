import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { hitPointsOf, type Vitals } from '../../domain/vitals.js';

/** Hit points as numbers and a bar. Without a known maximum, it shows the damage taken or a word. */
@Component({
  selector: 'ts-health-bar',
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @let known = vitals();
    @if (known?.maximum; as maximum) {
      <span data-testid="health"
        ><b>{{ points() }}</b>
        @if (known?.temporary) {
          <b class="secret">+{{ known?.temporary }}</b>
        }
        <small class="muted">/{{ maximum }}</small></span
      >
      <span class="track"><span [class.low]="share() <= 50" [style.width.%]="share()"></span></span>
    } @else {
      @if (known?.temporary) {
        <b class="secret" data-testid="temporary">+{{ known?.temporary }}</b>
      }
      <small data-testid="health" [class.bad]="word() && word() !== 'Unhurt'" [class.muted]="!word()">{{
        known?.damage ? known?.damage + ' taken' : word() || blank()
      }}</small>
    }
  `,
})
export class HealthBar {
  readonly vitals = input.required<Vitals | undefined>();
  readonly word = input.required<string>();
  /** The text to show when there is neither a number nor a word. */
  readonly blank = input('');

  protected readonly points = computed(() => {
    const vitals = this.vitals();
    return vitals && hitPointsOf(vitals);
  });
  protected readonly share = computed(() => (100 * (this.points() ?? 0)) / (this.vitals()?.maximum ?? 1));
}
