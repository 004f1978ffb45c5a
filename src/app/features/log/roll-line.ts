import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { isStruck, type LoggedRoll } from '../../../domain/campaign/rolls/logged-roll.js';
import type { CampaignState } from '../../../domain/changes/campaign-state.js';
import type { LogEntry } from '../../data/storage/roll-rows.js';
import { Badges } from '../../ui/badges.js';
import { NumberedName } from '../../ui/numbered-name.js';
import { circumstanceBadges, outcomeBadges, shownTotal, subjectOf } from '../../ui/roll-words.js';

export function memberNameOf(state: CampaignState, { author }: LoggedRoll): string {
  return state.get('member', author)?.name ?? 'Someone';
}

/** A roll in one row: who, what, anything remarkable, and the total. */
@Component({
  selector: 'ts-roll-line',
  imports: [Badges, NumberedName],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[class.struck]': 'struck()' },
  template: `
    <span class="words grow">
      <span class="names"
        ><strong><ts-numbered-name [label]="who()" /></strong
        ><span class="muted one-line">{{ subject() }}</span></span
      >
      <ts-badges [badges]="badges()" />
    </span>
    <span class="total">{{ total() }}</span>
  `,
})
export class RollLine {
  readonly entry = input.required<LogEntry>();
  /** The marks of the rolls that this one adds to. */
  readonly earlierMarks = input<readonly string[]>([]);
  readonly state = input.required<CampaignState>();

  protected readonly struck = computed(() => isStruck(this.state(), this.entry()));
  protected readonly who = computed(
    () => this.entry().record.character?.name ?? memberNameOf(this.state(), this.entry()),
  );
  protected readonly subject = computed(() => subjectOf(this.entry().record));
  protected readonly total = computed(() => shownTotal(this.entry().record));

  protected readonly badges = computed(() => {
    const { record, visibility, refused } = this.entry();
    return [
      ...circumstanceBadges({
        source: record.source,
        followUp: record.followUp,
        aim: record.aim,
        visibility,
        refused,
        struck: this.struck(),
      }),
      ...outcomeBadges({ ...record, damage: undefined, marks: [...this.earlierMarks(), ...record.marks] }),
    ];
  });
}
