import { computed, signal } from '@angular/core';
import { FormControl } from '@angular/forms';
import type { Campaign } from '../../../domain/campaign/roster/campaign-kind.js';
import { defineFormula, type Formula, type FormulaInput } from '../../../domain/campaign/sheet/formula.js';
import {
  completeExpression,
  expressionAs,
  initialOptions,
  optionFieldsOf,
  rollTypeOf,
} from '../../../domain/rulesets/form.js';
import type { RollType, Ruleset, Settings } from '../../../domain/rulesets/ruleset.js';

/** An expression and its options while they are being typed. */
export class FormulaDraft {
  readonly expression = new FormControl('', { nonNullable: true });
  /** Every option keeps its value while its field is hidden, in case the roll type comes back. */
  readonly options = signal<Settings>({});

  private readonly text = signal('');
  /** The initial expression, which supplies the dice when only a bonus is typed. */
  private readonly started = signal<string | undefined>(undefined);
  private readonly completed = computed(() =>
    completeExpression(this.ruleset(), this.text(), this.started()),
  );

  readonly rollType = computed(() => rollTypeOf(this.ruleset(), this.completed()));
  readonly fields = computed(() => optionFieldsOf(this.ruleset(), this.rollType()));
  readonly checked = computed(() => defineFormula(this.campaign(), this.value()));

  readonly value = computed((): FormulaInput => {
    const options = this.fields().map(({ key }) => [key, this.options()[key]] as const);
    return { expression: this.completed(), options: Object.fromEntries(options) };
  });

  constructor(
    private readonly ruleset: () => Ruleset,
    private readonly campaign: () => Campaign,
  ) {
    this.expression.valueChanges.subscribe((text) => this.text.set(text));
  }

  startFrom(formula: Formula | undefined): void {
    this.started.set(formula?.expression);
    this.expression.setValue(formula?.expression ?? '');
    this.options.set({ ...initialOptions(this.ruleset()), ...formula?.options });
  }

  setRollType(type: RollType): void {
    this.expression.setValue(expressionAs(this.ruleset(), type, this.completed()));
  }

  setOption(key: string, value: number | boolean | undefined): void {
    if (value === undefined) return;
    this.options.update((options) => ({ ...options, [key]: value }));
  }
}
