import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  linkedSignal,
  signal,
  viewChild,
} from '@angular/core';
import type { Visibility } from '../../../domain/campaign/commands/rolls.js';
import type { Campaign, Skill } from '../../../domain/campaign/entities.js';
import { readFormula } from '../../../domain/campaign/formula.js';
import type { LoggedRoll } from '../../../domain/campaign/logged-roll.js';
import { playableCharacters } from '../../../domain/campaign/queries.js';
import { andThen, type Result } from '../../../domain/result.js';
import { adjustRoll, describeAdjustments } from '../../../domain/rulesets/adjust.js';
import type { RollDefinition, Ruleset, Settings } from '../../../domain/rulesets/ruleset.js';
import type { CampaignSession } from '../../data/campaign-session.js';
import { buzz } from '../../device/haptics.js';
import { readPreference, writePreference } from '../../device/preference.js';
import { Icon } from '../../ui/icon.js';
import { Notices } from '../../ui/notices.js';
import { RollStage } from '../../ui/roll-stage.js';
import { spokenRoll } from '../../ui/roll-words.js';
import { AdjustSheet } from './adjust-sheet.js';
import { CharacterBar } from './character-bar.js';
import { DiceTray } from './dice-tray.js';
import { SkillList } from './skill-list.js';

@Component({
  selector: 'ts-roll-screen',
  imports: [AdjustSheet, CharacterBar, DiceTray, Icon, RollStage, SkillList],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './roll-screen.html',
  styleUrl: './roll-screen.css',
})
export class RollScreen {
  readonly session = input.required<CampaignSession>();

  private readonly notices = inject(Notices);

  protected readonly list = viewChild(SkillList);
  protected readonly trayOpen = signal(false);
  protected readonly adjusting = signal(false);
  protected readonly adjustments = signal<Settings>({});
  protected readonly adjustmentWords = computed(() => describeAdjustments(this.adjustments()).join(', '));
  protected readonly ruleset = computed(() => this.session().ruleset() as Ruleset);

  // Remembered, so that a reload never turns a run of private rolls public.
  protected readonly visibility = linkedSignal<Visibility>(() =>
    readPreference(`visibility.${this.session().id}`) === 'private' ? 'private' : 'public',
  );

  private readonly chosenCharacter = linkedSignal(() => readPreference(`character.${this.session().id}`));
  protected readonly character = computed(() => {
    const { state, me } = this.session();
    const playable = playableCharacters(state(), me());
    return (
      playable.find(({ id }) => id === this.chosenCharacter()) ??
      playable.find(({ owner }) => owner === me().id)
    );
  });

  private readonly justRolled = linkedSignal<CampaignSession, LoggedRoll | undefined>({
    source: this.session,
    computation: () => undefined,
  });
  protected readonly staged = computed(() => {
    const { log, me } = this.session();
    return this.justRolled() ?? log.entries().find(({ author }) => author === me().id);
  });

  protected choose(characterId: string): void {
    this.chosenCharacter.set(characterId);
    writePreference(`character.${this.session().id}`, characterId);
  }

  protected toggleVisibility(): void {
    this.visibility.update((visibility) => (visibility === 'public' ? 'private' : 'public'));
    writePreference(`visibility.${this.session().id}`, this.visibility());
  }

  protected rollSkill(skill: Skill): Promise<void> {
    return this.roll(readFormula(this.session().campaign() as Campaign, skill.formula), skill.id);
  }

  protected async roll(read: Result<RollDefinition>, skillId?: string): Promise<void> {
    const adjustments = this.adjustments();
    const definition = andThen(read, (value) => adjustRoll(value, adjustments));
    if (!this.notices.check(definition)) return;
    // Cleared at once, so that a quick second tap does not get the bonus too.
    this.adjustments.set({});
    const context = { visibility: this.visibility(), characterId: this.character()?.id, skillId };
    const rolled = await this.session().roll(definition.value, context);
    if (!this.notices.check(rolled)) return this.adjustments.set(adjustments);
    this.justRolled.set(rolled.value);
    buzz(rolled.value.record.marks.length > 0);
    this.notices.announce(spokenRoll(rolled.value.record));
  }
}
