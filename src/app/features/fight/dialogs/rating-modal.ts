import { ChangeDetectionStrategy, Component, computed } from '@angular/core';
import type { PartyRating } from '../../../../domain/campaign/encounter/queries/rating.js';
import { MAX_LEVEL, setLevel } from '../../../../domain/campaign/sheet/character-commands.js';
import { Modal } from '../../../ui/modal.js';
import { SelectField } from '../../../ui/select-field.js';
import { FightModal } from './fight-modal.js';

function xp(experience: number): string {
  return `${experience.toLocaleString()} XP`;
}

function isRated({ party }: PartyRating): boolean {
  return party.length > 0 && party.every(({ level }) => level !== undefined);
}

export function ratingText(rating: PartyRating): string {
  const unrated = rating.unrated > 0 ? ` · ${rating.unrated} unrated` : '';
  const missing = rating.party.length > 0 ? 'Set the party’s levels' : 'No party yet';
  return `${xp(rating.experience)} · ${isRated(rating) ? rating.difficulty : missing}${unrated}`;
}

/** An encounter's experience and difficulty, with the levels that it goes by. */
@Component({
  selector: 'ts-rating-modal',
  imports: [Modal, SelectField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal heading="Difficulty" dismissal="any" (closed)="closed.emit()">
      @if (fight().rating(); as rating) {
        <div class="stack">
          <div role="status">
            <p>
              <b>{{ ratingText(rating) }}</b>
            </p>
            @if (isRated(rating)) {
              @if (rating.adjusted !== rating.experience) {
                <p>For their number, the creatures count as {{ xp(rating.adjusted) }}.</p>
              }
              <p class="muted">{{ steps() }}</p>
              <p class="muted">Each character earns {{ xp(share()) }}.</p>
            }
          </div>
          @if (rating.unrated > 0) {
            <p class="muted small">
              A creature counts once it has a {{ fight().rules().challengeName }} in the bestiary.
            </p>
          }
          @for (each of rating.party; track each.id) {
            @if (each.isFromScores) {
              <p>{{ each.name }} is level {{ each.level }}.</p>
            } @else {
              <ts-select-field
                [label]="'Level of ' + each.name"
                [choices]="levels"
                [value]="'' + (each.level ?? '')"
                (valueChange)="choose(each.id, $event)"
              />
            }
          }
          <p class="error" role="alert">{{ submission.problem()?.message }}</p>
        </div>
      }
    </ts-modal>
  `,
})
export class RatingModal extends FightModal {
  protected readonly xp = xp;
  protected readonly isRated = isRated;
  protected readonly ratingText = ratingText;
  protected readonly levels = [
    { value: '', label: 'Not known' },
    ...Array.from({ length: MAX_LEVEL }, (_, index) => ({ value: `${index + 1}`, label: `${index + 1}` })),
  ];
  protected readonly steps = computed(() =>
    this.fight()
      .rating()
      ?.steps.map(({ name, experience }) => `${name} ${experience.toLocaleString()}`)
      .join(' · '),
  );
  protected readonly share = computed(() => {
    const { experience = 0, party = [] } = this.fight().rating() ?? {};
    return Math.floor(experience / party.length);
  });

  protected choose(character: string, level: string): Promise<void> {
    return this.submission.step(
      this.fight()
        .session()
        .run(setLevel(character, Number(level))),
    );
  }
}
