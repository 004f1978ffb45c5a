import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  output,
  signal,
  viewChild,
  type ElementRef,
  type OnInit,
} from '@angular/core';
import { allowNegativeModifiers } from '../../../domain/campaign/roster/campaign-commands.js';
import type { Build } from '../../../domain/campaign/sheet/character-kind.js';
import {
  buildCharacter,
  planBuild,
  type PlannedSkill,
} from '../../../domain/campaign/workflows/build-character.js';
import { SAVES, SKILLS } from '../../../domain/rulesets/dnd5e/character-build.js';
import { ABILITIES } from '../../../domain/rulesets/dnd5e/starter-sheet.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { focusProblem } from '../../ui/focus-problem.js';
import { Modal } from '../../ui/modal.js';
import { Notices } from '../../ui/notices.js';
import { Submission } from '../../ui/submission.js';
import { TextField } from '../../ui/text-field.js';
import { readWholeNumber } from '../../ui/whole-number.js';

/** Takes ability scores, a level and proficiencies, and shows what they would change before it saves. */
@Component({
  selector: 'ts-scores-modal',
  imports: [Modal, TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './scores-modal.html',
})
export class ScoresModal implements OnInit {
  readonly session = input.required<CampaignSession>();
  readonly character = input.required<string>();
  readonly closed = output();

  private readonly modal = viewChild.required(Modal);
  private readonly form = viewChild.required<ElementRef<HTMLFormElement>>('form');
  private readonly notices = inject(Notices);

  protected readonly saves = SAVES;
  protected readonly skills = SKILLS;
  protected readonly level = signal('1');
  protected readonly scores = ABILITIES.map((ability) => ({ ability, text: signal('') }));
  protected readonly proficiencies = signal<Build['proficiencies']>({});
  protected readonly jackOfAllTrades = signal(false);
  protected readonly overwritten = signal<ReadonlySet<string>>(new Set());
  /** The changes are shown on a second page, unless all that would happen is that new skills are added. */
  protected readonly isReviewing = signal(false);
  protected readonly submission = new Submission();

  private readonly build = computed((): Build => ({
    level: readWholeNumber(this.level()),
    scores: Object.fromEntries(this.scores.map(({ ability, text }) => [ability, readWholeNumber(text())])),
    proficiencies: this.proficiencies(),
    jackOfAllTrades: this.jackOfAllTrades(),
  }));
  private readonly plan = computed(() => planBuild(this.session().state(), this.character(), this.build()));
  private readonly planned = computed(() => {
    const plan = this.plan();
    return plan.ok ? plan.value : [];
  });
  private isLevelling = false;

  protected readonly changed = computed(() => this.withOutcome('changed', 'new'));
  protected readonly kept = computed(() => this.withOutcome('kept'));
  protected readonly refused = computed(() => {
    const plan = planBuild(this.session().state(), this.character(), this.build(), this.overwritten());
    return plan.ok
      ? plan.value.flatMap(({ name, outcome }) => (outcome === 'refused' ? name : [])).join(', ')
      : '';
  });

  constructor() {
    focusProblem(this.submission.problem);
  }

  ngOnInit(): void {
    const build = this.session().state().get('character', this.character())?.build;
    if (!build) return;
    this.isLevelling = true;
    this.level.set(`${build.level}`);
    for (const { ability, text } of this.scores) text.set(`${build.scores[ability] ?? ''}`);
    this.proficiencies.set(build.proficiencies);
    this.jackOfAllTrades.set(build.jackOfAllTrades);
  }

  protected rankOf(name: string): number {
    return this.proficiencies()[name] ?? 0;
  }

  protected bonusOf(name: string): string {
    return (
      this.planned()
        .find((each) => each.name === name)
        ?.expression.replace('1d20', '') ?? ''
    );
  }

  protected setRank(name: string, rank: number): void {
    this.proficiencies.update(({ [name]: before, ...others }) =>
      rank > 0 ? { ...others, [name]: rank } : others,
    );
  }

  protected overwrite(name: string, isOn: boolean): void {
    this.overwritten.update(
      (names) => new Set(isOn ? [...names, name] : [...names].filter((each) => each !== name)),
    );
  }

  protected allowNegatives(): Promise<void> {
    return this.submission.run(() => this.session().run(allowNegativeModifiers(true)));
  }

  protected async submit(): Promise<void> {
    const needsReview = this.isLevelling || this.kept().length > 0 || this.refused() !== '';
    if (this.plan().ok && needsReview && !this.isReviewing()) {
      this.submission.problem.set(undefined);
      this.form().nativeElement.scrollIntoView();
      return this.isReviewing.set(true);
    }
    await this.submission.run(
      () => this.session().run(buildCharacter(this.character(), this.build(), this.overwritten())),
      (done) => {
        this.modal().close();
        this.notices.tell(`The rolls for level ${this.build().level} are saved.`, done);
      },
    );
  }

  private withOutcome(...outcomes: PlannedSkill['outcome'][]): PlannedSkill[] {
    return this.planned().filter(({ outcome }) => outcomes.includes(outcome));
  }
}
