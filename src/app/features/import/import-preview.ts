import { ChangeDetectionStrategy, Component, computed, input, linkedSignal } from '@angular/core';
import type { CreatureAction } from '../../../domain/campaign/bestiary/stat-block.js';
import type { CampaignState } from '../../../domain/changes/campaign-state.js';
import { looseName } from '../../../domain/changes/names.js';
import { signed } from '../../../domain/dice/outcome.js';
import type { ImportPlan, PlannedItem } from '../../../interchange/import/import-plan.js';
import type { Imported, ImportedSkill } from '../../../interchange/import/imported.js';
import { CreditLines } from '../../ui/credit-lines.js';
import { Icon } from '../../ui/icon.js';

const LISTED = 400;

const KINDS = { character: 'Character', monster: 'Bestiary', encounter: 'Prepared encounter' };
const OUTCOMES = { new: 'New', updated: 'Updated', unchanged: 'Already here' };

@Component({
  selector: 'ts-import-preview',
  imports: [CreditLines, Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'stack' },
  template: `
    @if (warnings().length > 0) {
      <section class="card stack" aria-labelledby="unread">
        <h2 id="unread" class="accent"><ts-icon name="warning" /> Not read, or left out</h2>
        <ul class="small">
          @for (warning of warnings().slice(0, listed); track $index) {
            <li>{{ warning }}</li>
          }
        </ul>
        @if (warnings().length > listed) {
          <p class="muted small">And {{ warnings().length - listed }} more.</p>
        }
      </section>
    }
    <section class="card stack" aria-labelledby="made">
      <h2 id="made">What will be made</h2>
      <p class="muted small" role="status">{{ found().format }}: {{ tally() || 'nothing' }}</p>
      <ul>
        @for (item of plan().items.slice(0, listed); track $index) {
          <li>
            <button
              class="row"
              type="button"
              [attr.aria-expanded]="open() === $index"
              (click)="open.set(open() === $index ? -1 : $index)"
            >
              <span class="grow"
                ><strong>{{ item.name }}</strong
                ><br /><span class="muted small">{{ factsOf(item) }}</span></span
              >
              <span class="badge" [class.good]="item.outcome !== 'unchanged'">{{
                outcomes[item.outcome]
              }}</span>
            </button>
            @if (open() === $index) {
              <ul class="small">
                @for (skill of item.creature?.skills?.slice(0, listed); track $index) {
                  <li class="row">
                    <span class="grow"
                      >{{ skill.name }} <span class="muted">{{ skill.group }}</span></span
                    >
                    @if (replaced(item, skill); as before) {
                      <span class="accent">was {{ before }}</span>
                    }
                    <strong>{{ skill.formula.expression }}</strong>
                  </li>
                }
                @for (
                  action of item.kind === 'monster' ? item.creature?.statBlock?.actions : [];
                  track $index
                ) {
                  <li class="row">
                    <span class="grow">{{ action.name }}</span>
                    <strong>{{ figuresOf(action) }}</strong>
                  </li>
                }
              </ul>
            }
          </li>
        }
      </ul>
      @if (plan().items.length > listed) {
        <p class="muted small">And {{ plan().items.length - listed }} more.</p>
      }
      <ts-credit-lines [credits]="credits()" />
    </section>
  `,
})
export class ImportPreview {
  readonly found = input.required<Imported>();
  readonly plan = input.required<ImportPlan>();

  readonly state = input.required<CampaignState>();

  protected readonly listed = LISTED;
  protected readonly outcomes = OUTCOMES;
  protected readonly open = linkedSignal((): number => (this.found().creatures.length === 1 ? 0 : -1));
  protected readonly warnings = computed(() => [...this.found().warnings, ...this.plan().warnings]);

  protected readonly credits = computed(() => this.found().creatures.map(({ source }) => source?.credit));

  protected readonly tally = computed(() =>
    Object.entries(OUTCOMES)
      .map(
        ([outcome, word]) =>
          [this.plan().items.filter((item) => item.outcome === outcome).length, word] as const,
      )
      .flatMap(([count, word]) => (count > 0 ? `${count} ${word.toLowerCase()}` : []))
      .join(', '),
  );

  private readonly present = computed(
    () =>
      new Map(
        this.state()
          .list('skill')
          .map(({ character, name, formula }) => [character + looseName(name), formula.expression]),
      ),
  );

  protected replaced(
    { existing, outcome }: PlannedItem,
    { name, formula }: ImportedSkill,
  ): string | undefined {
    const before =
      existing && outcome === 'updated' ? this.present().get(existing.id + looseName(name)) : undefined;
    return before === formula.expression ? undefined : before;
  }

  protected figuresOf({ roll, damage = [], save }: CreatureAction): string {
    const parts = damage.map(({ expression, type }) => `${expression} ${type}`);
    return [roll ?? (save && `DC ${save.difficulty}`), ...parts].filter(Boolean).join(', ');
  }

  protected factsOf({ kind, creature, existing, isSecret }: PlannedItem): string {
    const { hp, ac, initiativeBonus, skills = [], resources = [], modifiers = [] } = creature ?? {};
    const actions = (kind === 'monster' && creature?.statBlock?.actions) || [];
    const facts = [
      isSecret ? 'Secret NPC' : KINDS[kind],
      existing && !isSecret && `played by ${this.state().get('member', existing.owner)?.name}`,
      hp && `${hp} HP`,
      ac && `AC ${ac}`,
      initiativeBonus !== undefined && `initiative ${signed(initiativeBonus)}`,
      ...Object.entries({ skill: skills, action: actions, resource: resources, modifier: modifiers }).map(
        ([noun, { length }]) => length && `${length} ${noun}${length === 1 ? '' : 's'}`,
      ),
    ];
    return facts.filter(Boolean).join(' · ');
  }
}
