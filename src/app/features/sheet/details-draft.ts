import { signal } from '@angular/core';
import type { Cost, Extra, ForcedSave, SkillDetails } from '../../../domain/campaign/sheet/skill-details.js';
import type { RollKind } from '../../../domain/rulesets/play-rules.js';
import { readWholeNumber } from '../../ui/whole-number.js';

export class CostDraft {
  readonly resource = signal('');
  readonly amount = signal('1');

  startFrom(cost: Cost | null | undefined): void {
    this.resource.set(cost?.resource ?? '');
    this.amount.set(`${cost?.amount ?? 1}`);
  }

  value(): Cost | undefined {
    return this.resource()
      ? { resource: this.resource(), amount: readWholeNumber(this.amount()) }
      : undefined;
  }
}

/** One part of a skill's damage, or one extra. */
export class PartDraft {
  readonly name = signal('');
  readonly expression = signal('');
  readonly type = signal('');
  readonly cost = new CostDraft();

  constructor({ name = '', expression = '', type = '', cost }: Partial<Extra> = {}) {
    this.name.set(name);
    this.expression.set(expression);
    this.type.set(type);
    this.cost.startFrom(cost);
  }

  value(): Extra {
    return { name: this.name(), expression: this.expression(), type: this.type(), cost: this.cost.value() };
  }
}

/** A skill's kind, cost, damage, extras and save while they are being typed. */
export class DetailsDraft {
  readonly kind = signal<RollKind | ''>('');
  readonly cost = new CostDraft();
  readonly damage = signal<readonly PartDraft[]>([]);
  readonly extras = signal<readonly PartDraft[]>([]);
  readonly ability = signal('');
  readonly difficulty = signal('');
  readonly onSuccess = signal<ForcedSave['onSuccess']>('half');

  startFrom({ kind, cost, damage, extras, save }: SkillDetails): void {
    this.kind.set(kind ?? '');
    this.cost.startFrom(cost);
    this.damage.set((damage ?? []).map((part) => new PartDraft(part)));
    this.extras.set((extras ?? []).map((extra) => new PartDraft(extra)));
    this.ability.set(save?.ability ?? '');
    this.difficulty.set(`${save?.difficulty ?? ''}`);
    this.onSuccess.set(save?.onSuccess ?? 'half');
  }

  value(): SkillDetails {
    const ability = this.ability();
    return {
      kind: this.kind() || null,
      cost: this.cost.value() ?? null,
      damage: this.damage().map((part) => ({ expression: part.expression(), type: part.type() })),
      extras: this.damage().length > 0 ? this.extras().map((extra) => extra.value()) : [],
      save: ability
        ? { ability, difficulty: readWholeNumber(this.difficulty()), onSuccess: this.onSuccess() }
        : null,
    };
  }
}
