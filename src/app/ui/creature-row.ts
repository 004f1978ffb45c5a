import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { Searchable } from '../../domain/campaign/bestiary/creature-search.js';
import type { FightRules } from '../../domain/rulesets/fight-rules.js';

interface Listed extends Searchable {
  readonly hitPoints?: number | null;
  /** Only a creature of the library has one. */
  readonly source?: { readonly label: string };
}

/** A creature's name, with what tells it apart in a list. */
@Component({
  selector: 'ts-creature-row',
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <span class="one-line">{{ creature().name }}</span>
    @if (facts()) {
      <span class="one-line muted small">{{ facts() }}</span>
    }
  `,
})
export class CreatureRow {
  readonly creature = input.required<Listed>();
  readonly rules = input.required<FightRules>();

  protected readonly facts = computed(() => {
    const { challenge, hitPoints, type, source } = this.creature();
    return [
      challenge && `${this.rules().challengeName ?? ''} ${challenge}`,
      hitPoints && `${hitPoints} ${this.rules().healthName}`,
      source?.label,
      type,
    ]
      .filter(Boolean)
      .join(' · ');
  });
}
