import { ChangeDetectionStrategy, Component, computed, input, output } from '@angular/core';
import type { Character } from '../../../domain/campaign/sheet/character-kind.js';
import { planBuild } from '../../../domain/campaign/workflows/build-character.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';

/** Says so when some rolls do not follow from the character's scores yet, as after a refused negative modifier. */
@Component({
  selector: 'ts-missing-rolls',
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @if (text(); as shown) {
      <div class="row">
        <p class="grow accent small" role="status">{{ shown }}</p>
        <button class="button" type="button" (click)="opened.emit()">Review</button>
      </div>
    }
  `,
})
export class MissingRolls {
  readonly session = input.required<CampaignSession>();
  readonly character = input.required<Character>();
  readonly opened = output();

  protected readonly text = computed(() => {
    const { id, build } = this.character();
    const plan = build && planBuild(this.session().state(), id, build);
    const outcomes = plan?.ok ? plan.value.map(({ outcome }) => outcome) : [];
    if (outcomes.includes('refused')) return 'Some rolls are missing until the GM allows negative modifiers.';
    return outcomes.some((outcome) => outcome === 'new' || outcome === 'changed')
      ? 'Some rolls can now be filled in from your scores.'
      : '';
  });
}
