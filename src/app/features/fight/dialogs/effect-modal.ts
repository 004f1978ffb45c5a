import { ChangeDetectionStrategy, Component, computed, input, linkedSignal, signal } from '@angular/core';
import {
  giveEffect,
  MAX_ROUNDS,
  type Duration,
} from '../../../../domain/campaign/encounter/commands/effects.js';
import { holdingConditionOf } from '../../../../domain/campaign/encounter/queries/held-effects.js';
import { tieModifierToEffect } from '../../../../domain/campaign/modifiers/modifier-commands.js';
import { rulesetOf } from '../../../../domain/campaign/roster/campaign-queries.js';
import { fail } from '../../../../domain/result.js';
import type { Condition } from '../../../../domain/rulesets/fight-rules.js';
import type { Field } from '../../../../domain/rulesets/ruleset.js';
import { Modal } from '../../../ui/modal.js';
import { SettingField, type SettingValue } from '../../../ui/setting-field.js';
import { TargetPicker, type Share } from '../../../ui/target-picker.js';
import { TextField } from '../../../ui/text-field.js';
import { FightModal } from './fight-modal.js';

/** The anchor value that times an effect by each target's own turn. */
const OWN = '';

const TURNS: Field = {
  key: 'turns',
  label: 'Rounds',
  help: '1 is their next turn. 0 is the end of the turn that they are taking.',
  kind: 'integer',
  initial: 1,
  min: 0,
  max: MAX_ROUNDS,
};

@Component({
  selector: 'ts-effect-modal',
  imports: [SettingField, Modal, TargetPicker, TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './effect-modal.html',
})
export class EffectModal extends FightModal {
  readonly first = input.required<string>();
  readonly others = input<readonly string[]>();

  protected readonly turnsField = TURNS;
  protected readonly own = OWN;
  protected readonly lengths = [
    { edge: undefined, label: 'Until removed' },
    { edge: 'start', label: 'Until a turn starts' },
    { edge: 'end', label: 'Until a turn ends' },
  ] as const;

  protected readonly name = signal('');
  protected readonly edge = signal<Duration['edge'] | undefined>(undefined);
  protected readonly turns = signal<SettingValue>(1);
  private readonly pickedAnchor = signal<string | undefined>(undefined);
  protected readonly chosen = linkedSignal(
    (): ReadonlyMap<string, Share> =>
      new Map([this.first(), ...(this.others() ?? [])].map((id) => [id, 'whole'])),
  );

  /** Whose turn times the effect. The default is the acting combatant, who usually caused the effect. */
  protected readonly anchor = computed(() => this.pickedAnchor() ?? this.fight().order()?.now?.id ?? OWN);
  protected readonly targets = computed(() =>
    this.fight()
      .combatants()
      .filter(({ mayEdit }) => mayEdit),
  );
  /** Whose concentration could hold the effect: that of the combatant whose turn it is. */
  protected readonly holder = computed(() => {
    const holding = this.fight().isGm() && holdingConditionOf(this.fight().state());
    return holding && holding.name !== this.name() ? this.fight().order()?.now : undefined;
  });
  protected readonly isHeld = signal(false);
  protected readonly modifier = signal('');
  protected readonly offered = computed((): Condition[] => {
    const { fight, play } = rulesetOf(this.fight().state());
    return [...fight.conditions, ...play.usualModifiers];
  });
  /** The targets whose sheets can take a modifier. A sheet is public, so a prepared encounter has none. */
  protected readonly characters = computed(() =>
    this.fight().isLive()
      ? [...this.chosen().keys()].flatMap((id) => this.fight().combatant(id)?.characterId ?? [])
      : [],
  );
  protected readonly heading = computed(() => {
    const [first, ...others] = this.chosen().keys();
    const label = this.fight().combatant(first)?.label ?? 'nobody';
    return `Effect on ${others.length > 0 ? others.length + 1 : label}`;
  });

  protected choose({ name, stacks }: Condition): void {
    this.name.set(name);
    if (!stacks) return;
    this.edge.set('end');
    this.pickedAnchor.set(OWN);
  }

  protected anchorTo(id: string): void {
    this.pickedAnchor.set(id);
  }

  protected add(): Promise<void> {
    if (this.chosen().size === 0) return this.submission.run(() => fail('no-target', 'Choose a target.'));
    const edge = this.edge();
    const duration = edge && { edge, anchor: this.anchor() || undefined, turns: Number(this.turns()) };
    const modifier = { name: this.name(), value: this.modifier().trim(), scope: { kinds: [], only: null } };
    const commands = [
      giveEffect(
        this.fight().id(),
        [...this.chosen().keys()],
        this.name(),
        duration,
        this.isHeld() ? this.holder()?.id : undefined,
      ),
      ...(modifier.value ? this.characters() : []).map((id) => tieModifierToEffect(id, modifier)),
    ];
    return this.finish((context) => commands.flatMap((command) => command(context)));
  }
}
