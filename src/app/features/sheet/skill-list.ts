import {
  afterNextRender,
  ChangeDetectionStrategy,
  Component,
  computed,
  DestroyRef,
  effect,
  ElementRef,
  inject,
  Injector,
  input,
  linkedSignal,
  output,
  signal,
  untracked,
} from '@angular/core';
import type { Character } from '../../../domain/campaign/sheet/character-kind.js';
import { isUnfilled, searchSheet, sheetOf } from '../../../domain/campaign/sheet/sheet-queries.js';
import type { SkillGroup } from '../../../domain/campaign/sheet/skill-group-kind.js';
import type { Skill } from '../../../domain/campaign/sheet/skill-kind.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { readPreference, writePreference } from '../../device/preference.js';
import { Icon } from '../../ui/icon.js';
import { saveText } from '../../ui/roll-words.js';
import { MissingRolls } from './missing-rolls.js';
import type { SheetActions } from './sheet-actions.js';

interface ListSection {
  readonly key: string;
  /** A section without a heading cannot be collapsed. */
  readonly heading?: string;
  readonly group?: SkillGroup;
  readonly skills: readonly Skill[];
}

/** A sheet with more skills than this starts with its groups collapsed, so that all groups are in view. */
const MAX_EXPANDED_SKILLS = 12;
const FAVOURITES = 'favourites';

/** Few enough rows, and long enough between them, that a tap never has to wait for them. */
const ROWS_AT_ONCE = 20;
const DRAWING_INTERVAL = 400;

const ROW = { height: 56, leastWidth: 272 };
/** The list shares the screen with the result and the buttons, and on a wide screen with the log. */
const LIST_SHARE = 0.6;

/** At least as many rows as can be in view. Unlike the window's size, the screen's needs no layout to read. */
function rowsOnScreen(): number {
  const columns = Math.max(1, Math.floor((LIST_SHARE * screen.width) / ROW.leastWidth));
  return columns * Math.ceil((LIST_SHARE * Math.max(screen.height, screen.width)) / ROW.height);
}

const QUICK_WAY = {
  scores: 'Fill in from scores',
  attributes: 'Start from attributes',
  list: 'Type or paste a list',
};

const scrollPositions = new Map<string, number>();

@Component({
  selector: 'ts-skill-list',
  imports: [Icon, MissingRolls],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '(scroll)': 'rememberScroll()' },
  templateUrl: './skill-list.html',
})
export class SkillList {
  readonly session = input.required<CampaignSession>();
  readonly character = input.required<Character>();
  readonly actions = input.required<SheetActions>();
  readonly search = input.required<string>();
  /** Gives what a skill or attribute would roll now. */
  readonly diceNow = input.required<(skill: Skill | SkillGroup) => string>();
  readonly rolled = output<Skill | SkillGroup>();

  private readonly injector = inject(Injector);
  private readonly host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
  private readonly sections = computed(() => sheetOf(this.session().state(), this.character().id));
  private readonly skills = computed(() => this.sections().flatMap(({ skills }) => skills));
  private readonly foldingKey = computed(() => `folding.${this.character().id}`);

  /** `+key` for each section that the user expanded, and `-key` for each that the user collapsed. */
  private readonly folding = linkedSignal(() => readPreference(this.foldingKey())?.split(' ') ?? []);

  protected readonly quickWay = QUICK_WAY;
  protected readonly basis = computed(() => this.session().ruleset()?.play.sheetBasis ?? 'list');
  protected readonly isUnfilled = computed(() => isUnfilled(this.session().state(), this.skills()));

  protected readonly shelves = computed((): ListSection[] => {
    if (this.search().trim()) {
      const skills = searchSheet(this.sections(), this.search());
      return skills.length > 0 ? [{ key: 'found', skills }] : [];
    }
    const favourites = this.skills().filter(({ favourite }) => favourite);
    const hasHeadings = favourites.length > 0 || this.sections().length > 1;
    return [
      ...(favourites.length > 0 ? [{ key: FAVOURITES, heading: 'Favourites', skills: favourites }] : []),
      ...this.sections().map(({ group, skills }) => ({
        key: group?.id ?? 'loose',
        heading: group?.name ?? (hasHeadings ? 'Ungrouped' : undefined),
        group,
        skills,
      })),
    ];
  });

  /** How many rows of each section are drawn. The first paint has one screenful, and the rest follows. */
  protected readonly drawn = signal(scrollPositions.size > 0 ? Infinity : rowsOnScreen());

  constructor() {
    const timer = setInterval(() => {
      this.drawn.update((rows) => (rows < this.skills().length ? rows + ROWS_AT_ONCE : Infinity));
      if (this.drawn() === Infinity) clearInterval(timer);
    }, DRAWING_INTERVAL);
    inject(DestroyRef).onDestroy(() => clearInterval(timer));
    afterNextRender(() => {
      const position = scrollPositions.get(this.character().id);
      if (position) this.host.scrollTop = position;
    });
    effect(() => {
      const saved = this.actions().saved();
      if (saved) untracked(() => this.reveal(saved.id));
    });
  }

  protected fillIn(): void {
    const [character, basis] = [this.character(), this.basis()];
    if (basis === 'attributes') this.actions().ask({ of: 'attributes', character });
    else this.actions().dialog.set({ kind: basis === 'scores' ? 'scores' : 'rows', character: character.id });
  }

  /** The second line of a row: a search result's group, and what the skill deals, forces and costs. */
  protected factsOf({ group, damage, save, cost }: Skill): string {
    const state = this.session().state();
    const resource = cost && state.get('resource', cost.resource);
    return [
      this.search().trim() && state.get('skillGroup', group ?? '')?.name,
      damage
        ?.map(
          ({ expression, type }) =>
            `${expression} ${type || this.session().ruleset()?.play.damageName.toLowerCase()}`,
        )
        .join(' + '),
      save && saveText(save),
      resource && (cost.amount > 1 ? `${cost.amount} ${resource.name}` : resource.name),
    ]
      .filter(Boolean)
      .join(' · ');
  }

  private reveal(id: string): void {
    this.actions().saved.set(undefined);
    const sections = this.shelves().filter(({ skills }) => skills.some((skill) => skill.id === id));
    const section = sections.find((each) => this.isOpen(each)) ?? sections.at(-1);
    if (!section) return;
    if (!this.isOpen(section)) this.fold(section, '+');
    this.drawn.set(Infinity);
    const scroll = (): void =>
      this.host.querySelector(`[data-skill="${id}"]`)?.scrollIntoView({ block: 'nearest' });
    afterNextRender(scroll, { injector: this.injector });
  }

  protected isOpen({ key, heading, group }: ListSection): boolean {
    if (heading === undefined || this.folding().includes(`+${key}`)) return true;
    return !this.folding().includes(`-${key}`) && (!group || this.skills().length <= MAX_EXPANDED_SKILLS);
  }

  protected toggle(section: ListSection, heading: HTMLElement): void {
    const reveal = (): void =>
      [heading.nextElementSibling, heading].forEach((part) => part?.scrollIntoView({ block: 'nearest' }));
    if (!this.isOpen(section)) afterNextRender(reveal, { injector: this.injector });
    this.fold(section, this.isOpen(section) ? '-' : '+');
  }

  private fold({ key }: ListSection, sign: '+' | '-'): void {
    this.folding.update((entries) => [...entries.filter((each) => each.slice(1) !== key), sign + key]);
    writePreference(this.foldingKey(), this.folding().join(' '));
  }

  protected rememberScroll(): void {
    this.drawn.set(Infinity);
    scrollPositions.set(this.character().id, this.host.scrollTop);
  }
}
