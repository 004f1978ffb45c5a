import { ChangeDetectionStrategy, Component, computed, inject, input, output, signal } from '@angular/core';
import {
  createCharacter,
  deleteFromSheet,
  renameCharacter,
} from '../../../domain/campaign/commands/sheet.js';
import type { Character } from '../../../domain/campaign/entities.js';
import { playableCharacters } from '../../../domain/campaign/queries.js';
import type { CampaignSession } from '../../data/campaign-session.js';
import { Icon } from '../../ui/icon.js';
import { NameSheet, type NameRequest } from '../../ui/name-sheet.js';
import { Notices } from '../../ui/notices.js';
import { Sheet } from '../../ui/sheet.js';

/** Shows whose sheet is open, and is the way to choose, make, rename and delete characters. */
@Component({
  selector: 'ts-character-bar',
  imports: [Icon, NameSheet, Sheet],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @if (playable().length > 0) {
      <button
        class="button quiet current"
        type="button"
        aria-haspopup="dialog"
        data-testid="character"
        (click)="choosing.set(true)"
      >
        <span class="one-line">{{ character()?.name ?? 'Characters' }}</span><ts-icon name="down" />
      </button>
    }
    <ng-content />
    @if (choosing()) {
      <ts-sheet #sheet heading="Characters" dismissal="any" (closed)="choosing.set(false)">
        <ul class="stack">
          @for (each of playable(); track each.id) {
            <li class="row">
              <button
                class="button grow pick"
                type="button"
                [class.chosen]="each.id === character()?.id"
                (click)="chosen.emit(each.id); sheet.close()"
              >
                <ts-icon [name]="each.id === character()?.id ? 'check' : 'person'" />
                <span class="one-line"
                  >{{ each.name }}&ngsp;<span class="muted small">{{ ownerOf(each) }}</span></span
                >
              </button>
              <button
                class="button square"
                type="button"
                [attr.aria-label]="'Rename ' + each.name"
                (click)="sheet.close(); rename(each)"
              >
                <ts-icon name="edit" />
              </button>
              <button
                class="button square danger"
                type="button"
                [attr.aria-label]="'Delete ' + each.name"
                (click)="sheet.close(); delete(each)"
              >
                <ts-icon name="delete" />
              </button>
            </li>
          }
          <li class="row">
            <button class="button primary grow" type="button" (click)="sheet.close(); create()">
              <ts-icon name="addPerson" />New character
            </button>
          </li>
        </ul>
      </ts-sheet>
    }
    @if (naming(); as request) {
      <ts-name-sheet [request]="request" (closed)="naming.set(undefined)" />
    }
  `,
  styles: `
    :host {
      display: flex;
      justify-content: space-between;
    }
    .current {
      font: 700 1.25rem var(--display);
      font-variant-numeric: lining-nums;
    }
    .pick {
      justify-content: flex-start;
    }
  `,
})
export class CharacterBar {
  readonly session = input.required<CampaignSession>();
  readonly character = input.required<Character | undefined>();
  readonly chosen = output<string>();

  private readonly notices = inject(Notices);

  protected readonly choosing = signal(false);
  protected readonly naming = signal<NameRequest | undefined>(undefined);
  protected readonly playable = computed(() =>
    playableCharacters(this.session().state(), this.session().me()),
  );

  create(): void {
    this.naming.set({
      heading: 'New character',
      confirm: 'Create character',
      save: async (name) => {
        const done = await this.session().run(createCharacter(name));
        for (const { entity } of done.ok ? done.value.changes : []) this.chosen.emit(entity);
        return done;
      },
    });
  }

  protected rename({ id, name: initial }: Character): void {
    this.naming.set({
      heading: 'Rename character',
      confirm: 'Save',
      initial,
      save: (name) => this.session().run(renameCharacter(id, name)),
    });
  }

  protected async delete({ id, name }: Character): Promise<void> {
    this.notices.offerUndo(await this.session().run(deleteFromSheet('character', id)), `Deleted ${name}.`);
  }

  protected ownerOf({ owner }: Character): string | undefined {
    const { state, me } = this.session();
    return owner === me().id ? undefined : state().get('member', owner)?.name;
  }
}
