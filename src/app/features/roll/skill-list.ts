import { ChangeDetectionStrategy, Component, computed, input, output, signal } from '@angular/core';
import type { Character, Skill, SkillGroup } from '../../../domain/campaign/entities.js';
import { sheetOf } from '../../../domain/campaign/queries.js';
import type { CampaignSession } from '../../data/campaign-session.js';
import { Icon } from '../../ui/icon.js';
import { SkillForm, type FormSubject } from './skill-form.js';

@Component({
  selector: 'ts-skill-list',
  imports: [Icon, SkillForm],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @for (section of sections(); track section.group?.id) {
      @if (section.group; as group) {
        <div class="row heading">
          <h2 class="eyebrow grow one-line">{{ group.name }}</h2>
          <button
            class="button quiet square muted"
            type="button"
            [attr.aria-label]="'Add a skill to ' + group.name"
            (click)="addSkill(group)"
          >
            <ts-icon name="add" />
          </button>
          <button
            class="button quiet square muted"
            type="button"
            [attr.aria-label]="'Edit group ' + group.name"
            (click)="editing.set({ kind: 'skillGroup', existing: group })"
          >
            <ts-icon name="edit" />
          </button>
        </div>
      }
      <ul>
        @for (skill of section.skills; track skill.id) {
          <li>
            <button
              class="roll row grow"
              type="button"
              [attr.aria-label]="'Roll ' + skill.name + ' ' + skill.formula.expression"
              (click)="rolled.emit(skill)"
            >
              <span class="name grow">{{ skill.name }}</span>&ngsp;<span class="dice accent one-line">{{
                skill.formula.expression
              }}</span>
            </button>
            <button
              class="button quiet square muted"
              type="button"
              [attr.aria-label]="'Edit ' + skill.name"
              (click)="editing.set({ kind: 'skill', existing: skill, group: section.group })"
            >
              <ts-icon name="edit" />
            </button>
          </li>
        }
      </ul>
    } @empty {
      <div class="empty">
        <p>
          {{ character().name }} has no skills yet. Add the ones you roll most, such as
          {{ session().ruleset()?.examples?.[0] }}.
        </p>
        <button class="button primary" type="button" (click)="addSkill()">
          <ts-icon name="add" />Add a first skill
        </button>
      </div>
    }
    @if (sections().length > 0) {
      <button class="button quiet muted small" type="button" (click)="editing.set({ kind: 'skillGroup' })">
        <ts-icon name="addGroup" />New group
      </button>
    }
    @if (editing(); as subject) {
      <ts-skill-form
        [session]="session()"
        [character]="character()"
        [subject]="subject"
        (closed)="editing.set(undefined)"
      />
    }
  `,
  styles: `
    :host {
      display: block;
      padding-inline: 12px;
    }
    .heading {
      gap: 0;
      padding-left: 4px;
    }
    ul {
      display: grid;
      grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr));
      gap: 6px;
    }
    li {
      display: flex;
      border: 1px solid var(--rule);
      border-radius: var(--radius);
      background: var(--surface);
    }
    .roll {
      min-height: 52px;
      padding: 4px 4px 4px 14px;
      border-radius: var(--radius);
      text-align: start;
      user-select: none;
    }
    li:has(.roll:active) {
      border-color: var(--accent);
      background: var(--accent-wash);
    }
    .name {
      font-weight: 600;
      line-height: 1.15;
      overflow-wrap: anywhere;
    }
    .dice {
      max-width: 50%;
      font-weight: 600;
    }
  `,
})
export class SkillList {
  readonly session = input.required<CampaignSession>();
  readonly character = input.required<Character>();
  readonly rolled = output<Skill>();

  protected readonly sections = computed(() => sheetOf(this.session().state(), this.character().id));
  protected readonly editing = signal<FormSubject | undefined>(undefined);

  addSkill(group?: SkillGroup): void {
    this.editing.set({ kind: 'skill', group });
  }
}
