import { ChangeDetectionStrategy, Component, computed, input, signal, type OnInit } from '@angular/core';
import {
  createResource,
  editResource,
  type ResourceInput,
} from '../../../domain/campaign/resources/resource-commands.js';
import { leftOf, REFILL_TIMES } from '../../../domain/campaign/resources/resource-kind.js';
import { editionOf } from '../../../domain/campaign/roster/campaign-queries.js';
import { deleteFromSheet } from '../../../domain/campaign/sheet/sheet-commands.js';
import type { Refill, UsualResource } from '../../../domain/rulesets/play-rules.js';
import { changedFields } from '../../ui/changed-fields.js';
import { focusProblem } from '../../ui/focus-problem.js';
import { Modal } from '../../ui/modal.js';
import { SelectField, type Choice } from '../../ui/select-field.js';
import { TextField } from '../../ui/text-field.js';
import { readWholeNumber } from '../../ui/whole-number.js';
import { PlayModal } from './play-modal.js';

const OCCASIONS = {
  turn: 'At its owner’s turn',
  recharge: 'On a recharge roll',
  'short-rest': 'On a short rest',
  'long-rest': 'On a long rest',
};

const AMOUNTS: Choice[] = [
  { value: '', label: 'Nothing' },
  { value: 'all', label: 'All' },
  { value: 'half', label: 'Half' },
  { value: 'number', label: 'A number' },
];

const RECHARGES: Choice[] = ['6', '5', '4'].map((value) => ({
  value,
  label: value === '6' ? '6' : `${value} to 6`,
}));

class RefillDraft {
  readonly amount = signal('');
  readonly number = signal('1');
  readonly from = signal('6');

  constructor(readonly when: Refill['when']) {}

  startFrom(refills: readonly Refill[]): void {
    const { amount = '', from = 6 } = refills.find(({ when }) => when === this.when) ?? {};
    this.amount.set(typeof amount === 'number' ? 'number' : amount);
    this.number.set(typeof amount === 'number' ? `${amount}` : '1');
    this.from.set(`${from}`);
  }

  value(): Refill[] {
    const chosen = this.amount();
    const amount = chosen === 'all' || chosen === 'half' ? chosen : readWholeNumber(this.number());
    return chosen ? [{ when: this.when, amount, from: Number(this.from()) }] : [];
  }
}

@Component({
  selector: 'ts-resource-form',
  imports: [Modal, SelectField, TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './resource-form.html',
})
export class ResourceForm extends PlayModal implements OnInit {
  readonly resourceId = input<string>();

  protected readonly occasions = OCCASIONS;
  protected readonly amounts = AMOUNTS;
  protected readonly recharges = RECHARGES;
  protected readonly name = signal('');
  protected readonly maximum = signal('');
  protected readonly left = signal('');
  protected readonly refills = REFILL_TIMES.toReversed().map((when) => new RefillDraft(when));
  private opening: ResourceInput | undefined;

  protected readonly usual = computed(() => {
    const play = this.play();
    const all = this.resourceId() ? [] : play.ruleset().play.usualResources(editionOf(play.session.state()));
    return all.filter(({ name }) => !play.resources().some((each) => each.name === name));
  });

  constructor() {
    super();
    focusProblem(this.submission.problem);
  }

  ngOnInit(): void {
    const resource = this.play()
      .resources()
      .find(({ id }) => id === this.resourceId());
    if (!resource) return;
    this.startFrom(resource);
    this.maximum.set(`${resource.maximum ?? ''}`);
    this.left.set(`${leftOf(resource)}`);
    this.opening = this.entered();
  }

  protected startFrom({ name, refills }: UsualResource): void {
    this.name.set(name);
    for (const each of this.refills) each.startFrom(refills);
  }

  protected save(): Promise<void> {
    const id = this.resourceId();
    return this.finish(
      id
        ? editResource(id, changedFields(this.opening, this.entered()))
        : createResource(this.play().id, this.entered()),
    );
  }

  protected remove(id: string): Promise<void> {
    return this.finish(deleteFromSheet('resource', id), `Deleted ${this.opening?.name}.`);
  }

  private entered(): ResourceInput {
    const [maximum, left] = [this.maximum(), this.left()].map((text) =>
      text.trim() ? readWholeNumber(text) : undefined,
    );
    return {
      name: this.name(),
      maximum: maximum ?? null,
      left,
      refills: this.refills.flatMap((each) => each.value()),
    };
  }
}
