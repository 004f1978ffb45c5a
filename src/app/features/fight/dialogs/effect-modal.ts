import {
  ChangeDetectionStrategy,
  Component,
  computed,
  input,
  linkedSignal,
  signal,
  untracked,
} from '@angular/core';
import {
  giveEffect,
  MAX_ROUNDS,
  type Duration,
} from '../../../../domain/campaign/encounter/commands/effects.js';
import { holdingConditionOf } from '../../../../domain/campaign/encounter/queries/held-effects.js';
import type { Proposal } from '../../../../domain/campaign/encounter/queries/proposals.js';
import { tieModifierToEffect } from '../../../../domain/campaign/modifiers/modifier-commands.js';
import { rulesetOf } from '../../../../domain/campaign/roster/campaign-queries.js';
import { needsEffect, settledByEffect } from '../../../../domain/campaign/workflows/settle-proposals.js';
import { looseName } from '../../../../domain/changes/names.js';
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
  /** The proposals that led here, which giving the effect settles. */
  readonly proposals = input<readonly Proposal[]>();

  protected readonly turnsField = TURNS;
  protected readonly own = OWN;
  protected readonly lengths = [
    { edge: undefined, label: 'Until removed' },
    { edge: 'start', label: 'Until a turn starts' },
    { edge: 'end', label: 'Until a turn ends' },
  ] as const;

  /** It starts as the first condition that the attack's text names. */
  protected readonly name = linkedSignal(() => {
    const text = looseName(this.proposals()?.[0]?.action?.text ?? '');
    const named = untracked(this.fight().rules).conditions.filter(({ name }) =>
      text.includes(looseName(name)),
    );
    return (
      named.sort((a, b) => text.indexOf(looseName(a.name)) - text.indexOf(looseName(b.name)))[0]?.name ?? ''
    );
  });
  /** Who causes the effect: the attacker, or else the combatant whose turn it is. */
  private readonly cause = computed(
    () =>
      this.fight().combatant(this.proposals()?.[0]?.roll.record.character?.id) ?? this.fight().order()?.now,
  );
  protected readonly edge = signal<Duration['edge'] | undefined>(undefined);
  protected readonly turns = signal<SettingValue>(1);
  private readonly pickedAnchor = signal<string | undefined>(undefined);
  protected readonly chosen = linkedSignal(
    (): ReadonlyMap<string, Share> =>
      new Map(
        [this.first(), ...(this.proposals() ?? []).filter(needsEffect).map(({ target }) => target.id)].map(
          (id) => [id, 'whole'],
        ),
      ),
  );

  /** Whose turn times the effect. */
  protected readonly anchor = computed(() => this.pickedAnchor() ?? this.cause()?.id ?? OWN);
  protected readonly targets = computed(() =>
    this.fight()
      .combatants()
      .filter(({ mayEdit }) => mayEdit),
  );
  /** Whose concentration could hold the effect. */
  protected readonly holder = computed(() => {
    const holding = this.fight().isGm() && holdingConditionOf(this.fight().state());
    return holding && holding.name !== this.name() ? this.cause() : undefined;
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
      settledByEffect(this.fight().id(), this.proposals() ?? []),
      ...(modifier.value ? this.characters() : []).map((id) => tieModifierToEffect(id, modifier)),
    ];
    return this.finish((context) => commands.flatMap((command) => command(context)));
  }
}
