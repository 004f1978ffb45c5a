import { ChangeDetectionStrategy, Component, computed, input, linkedSignal, model } from '@angular/core';
import { Icon } from './icon.js';
import { NumberedName } from './numbered-name.js';

export interface Target {
  readonly id: string;
  readonly label: string;
  readonly hidden?: boolean;
  readonly defeated?: boolean;
}

export type Share = 'whole' | 'half';

const SORT_BY_NAME_ABOVE = 12;

/** Selects an action's targets. The list starts collapsed, since most actions have one target. */
@Component({
  selector: 'ts-target-picker',
  imports: [Icon, NumberedName],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @if (isOpen() || startsOpen()) {
      <ul aria-label="Targets">
        @for (target of listed(); track target.id) {
          @let share = chosen().get(target.id);
          <li>
            <button
              class="button grow"
              type="button"
              [class.chosen]="share"
              [attr.aria-pressed]="!!share"
              (click)="choose(target.id, share ? undefined : 'whole')"
            >
              @if (share) {
                <ts-icon name="check" />
              }
              @if (target.hidden) {
                <ts-icon class="secret" name="hidden" />
              }
              <ts-numbered-name [class.defeated]="target.defeated" [label]="target.label" />
            </button>
            @if (offersHalf()) {
              <button
                class="button square"
                type="button"
                [class.chosen]="share === 'half'"
                [attr.aria-label]="'Half for ' + target.label"
                [attr.aria-pressed]="share === 'half'"
                (click)="choose(target.id, share === 'half' ? 'whole' : 'half')"
              >
                ½
              </button>
            }
          </li>
        }
      </ul>
    } @else {
      <button class="button" type="button" (click)="isOpen.set(true)">
        <ts-icon name="people" />{{ offersHalf() ? 'More targets, or half' : 'More targets' }}
      </button>
    }
  `,
})
export class TargetPicker {
  readonly targets = input.required<readonly Target[]>();
  readonly chosen = model.required<ReadonlyMap<string, Share>>();
  readonly offersHalf = input(false);
  readonly startsOpen = input(false);

  /** A long list is sorted by name, which is easier to search than initiative order. */
  protected readonly listed = computed(() => {
    const targets = this.targets();
    return targets.length > SORT_BY_NAME_ABOVE
      ? targets.toSorted((a, b) => a.label.localeCompare(b.label, undefined, { numeric: true }))
      : targets;
  });

  protected readonly isOpen = linkedSignal<number, boolean>({
    source: () => this.chosen().size,
    computation: (size, before) => size === 0 || (before?.value ?? false),
  });

  protected choose(id: string, share: Share | undefined): void {
    const chosen = new Map(this.chosen());
    if (share) chosen.set(id, share);
    else chosen.delete(id);
    this.chosen.set(chosen);
  }
}
