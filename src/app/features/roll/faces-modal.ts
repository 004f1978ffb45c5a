import { ChangeDetectionStrategy, Component, computed, input, signal, viewChild } from '@angular/core';
import type { RollRequest } from '../../../domain/campaign/rolls/roll-request.js';
import { highestFace, lowestFace } from '../../../domain/dice/die.js';
import { followFaces } from '../../../domain/rulesets/real-dice.js';
import type { Roll } from '../../../domain/rulesets/roll.js';
import type { RollController } from '../../data/session/roll-controller.js';
import { Badges } from '../../ui/badges.js';
import { DieFace } from '../../ui/die-face.js';
import { Icon } from '../../ui/icon.js';
import { ERASE, Keypad } from '../../ui/keypad.js';
import { Modal } from '../../ui/modal.js';
import { diceOf, outcomeBadges, subjectOf, totalText } from '../../ui/roll-words.js';
import { Submission } from '../../ui/submission.js';
import { readWholeNumber } from '../../ui/whole-number.js';

const MOST_FACE_BUTTONS = 20;

/** Asks for real dice one at a time, as the rules call for them, and logs the sum. */
@Component({
  selector: 'ts-faces-modal',
  imports: [Badges, DieFace, Icon, Keypad, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './faces-modal.html',
})
export class FacesModal {
  readonly roller = input.required<RollController>();
  readonly request = input.required<RollRequest>();

  private readonly modal = viewChild.required(Modal);

  protected readonly faces = signal<readonly number[]>([]);
  protected readonly typed = signal('');
  protected readonly refusal = signal('');
  protected readonly submission = new Submission();
  protected readonly words = { diceOf, outcomeBadges, subjectOf, totalText };

  protected readonly progress = computed(() => followFaces(this.request().definition, this.faces()));
  protected readonly wanted = computed(() => this.progress().asked[this.faces().length]);

  protected readonly entered = computed(() => {
    const { asked, roll } = this.progress();
    return roll.ok
      ? roll.value.dice
      : this.faces().map((face, index) => ({ sides: asked[index]?.sides ?? face, face }));
  });

  /** Empty for a die with too many faces, which is entered on the keypad. */
  protected readonly faceButtons = computed(() => {
    const sides = this.wanted()?.sides ?? Infinity;
    const count = highestFace(sides) - lowestFace(sides) + 1;
    return count > MOST_FACE_BUTTONS
      ? []
      : Array.from({ length: count }, (_, index) => lowestFace(sides) + index);
  });

  protected press(key: string): void {
    this.typed.update((text) => (key === ERASE ? text.slice(0, -1) : text + key.replace(/\D/, '')));
  }

  protected addTyped(): void {
    // Percentile dice show 100 as 00.
    const isHundred = this.wanted()?.sides === 100 && this.typed().trim() === '00';
    const face = isHundred ? 100 : readWholeNumber(this.typed());
    if (Number.isNaN(face)) this.refusal.set('Enter the number that the die shows.');
    else this.add(face);
  }

  protected add(face: number): void {
    const { roll } = followFaces(this.request().definition, [...this.faces(), face]);
    const isImpossible = !roll.ok && roll.error.code !== 'too-few-faces';
    this.refusal.set(isImpossible ? roll.error.message : '');
    this.typed.set('');
    if (!isImpossible) this.faces.update((faces) => [...faces, face]);
  }

  protected takeBack(): void {
    this.faces.update((faces) => faces.slice(0, -1));
  }

  protected log(roll: Roll): Promise<void> {
    return this.submission.run(
      () => this.roller().enter(this.request(), roll),
      () => this.modal().close(),
    );
  }
}
