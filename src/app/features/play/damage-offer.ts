import { ChangeDetectionStrategy, Component, computed, input, linkedSignal, output } from '@angular/core';
import { leftOf } from '../../../domain/campaign/resources/resource-kind.js';
import type { LoggedRoll } from '../../../domain/campaign/rolls/logged-roll.js';
import type { Extra } from '../../../domain/campaign/sheet/skill-details.js';
import type { Skill } from '../../../domain/campaign/sheet/skill-kind.js';
import { Icon } from '../../ui/icon.js';
import type { CharacterPlay } from './character-play.js';

/** Offers the damage of a hit, with a switch for each of the skill's extras. */
@Component({
  selector: 'ts-damage-offer',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'group', 'aria-label': 'After the hit' },
  template: `
    <button class="button muted small" type="button" (click)="dismissed.emit()">Missed</button>
    <div class="strip-row" [class.own-line]="(skill().extras?.length ?? 0) > 1">
      @for (extra of skill().extras; track extra.name) {
        @let isOn = chosen().includes(extra.name);
        <button class="pill" type="button" [attr.aria-pressed]="isOn" (click)="toggle(extra.name)">
          <ts-icon [name]="isOn ? 'check' : 'add'" /><span class="one-line">{{ extra.name }}</span>
          &ngsp;<small [class.bad]="isShort(extra)">{{
            isShort(extra) ? 'none left' : extra.expression
          }}</small>
        </button>
      }
    </div>
    <button class="button primary" type="button" (click)="rolled.emit(chosen())">
      <ts-icon [name]="isCritical() ? 'crit' : 'fight'" />{{ play().ruleset().play.damageName }}
    </button>
  `,
})
export class DamageOffer {
  readonly play = input.required<CharacterPlay>();
  readonly skill = input.required<Skill>();
  readonly roll = input.required<LoggedRoll>();
  /** Emits the names of the chosen extras. */
  readonly rolled = output<readonly string[]>();
  readonly dismissed = output();

  protected readonly isCritical = computed(() => this.roll().record.marks.includes('crit'));
  private readonly rollId = computed(() => this.roll().id);
  protected readonly chosen = linkedSignal<string, readonly string[]>({
    source: this.rollId,
    computation: () => [],
  });

  protected toggle(name: string): void {
    this.chosen.update((names) =>
      names.includes(name) ? names.filter((each) => each !== name) : [...names, name],
    );
  }

  protected isShort({ cost }: Extra): boolean {
    return this.play()
      .resources()
      .some((each) => each.id === cost?.resource && leftOf(each) < cost.amount);
  }
}
