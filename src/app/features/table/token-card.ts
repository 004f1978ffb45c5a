import { ChangeDetectionStrategy, Component, computed, input, signal } from '@angular/core';
import {
  apiTokenOf,
  makeApiToken,
  revokeApiToken,
  TOKEN_SECRET_LENGTH,
} from '../../../domain/campaign/commands/tokens.js';
import type { ApiToken } from '../../../domain/campaign/entities.js';
import type { Result } from '../../../domain/result.js';
import { copyText } from '../../device/share.js';
import { Icon } from '../../ui/icon.js';
import { Modal } from '../../ui/modal.js';
import { dayOf, type TableActions } from './table-actions.js';

const ONLOOKER = {
  key: 'onlooker',
  label: 'Only looks on',
  help: 'It reads what everyone can see, and changes nothing. Choose this for a stream overlay.',
};

/** Tokens for the HTTP API: one's own, and for a GM everyone's. */
@Component({
  selector: 'ts-token-card',
  imports: [Icon, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './token-card.html',
  styles: `
    li {
      gap: 12px;
      overflow-wrap: anywhere;
    }
    li span span {
      display: block;
    }
    textarea {
      padding-block: 8px;
      resize: none;
      word-break: break-all;
    }
  `,
})
export class TokenCard {
  readonly actions = input.required<TableActions>();

  private readonly session = computed(() => this.actions().session);

  /** Shown once, and kept nowhere. */
  protected readonly made = signal<string | undefined>(undefined);
  protected readonly copied = signal('');
  protected readonly address = computed(
    () => `${this.session().server()}api/v1/campaigns/${this.session().id}`,
  );

  protected readonly tokens = computed(() => {
    const { state, me } = this.session();
    return state()
      .list('token')
      .map((token) => {
        const owner = token.member !== me().id && state().get('member', token.member)?.name;
        const facts = [
          owner && `${owner}’s`,
          token.onlooker && 'Only looks on',
          `Made ${dayOf(token.created)}`,
        ];
        return { token, facts: facts.filter(Boolean).join(' · ') };
      });
  });

  protected askForName(): void {
    const invites = this.actions().session.isGm() ? ', and invite players and GMs' : '';
    this.actions().askName({
      heading: 'New API token',
      note: `A program that has it can read and do all that you can with sheets and rolls${invites}. Name it after that program.`,
      confirm: 'Make the token',
      switches: [ONLOOKER],
      save: (label, switched) => this.make(label, switched.has(ONLOOKER.key)),
    });
  }

  protected revoke({ id, label }: ApiToken): void {
    this.actions().confirm(`Revoke ${label}?`, 'The program that has it is shut out for good.', {
      icon: 'delete',
      label: 'Revoke the token',
      run: () => this.actions().run(revokeApiToken(id), 'The token is revoked.'),
    });
  }

  protected async copy(field: HTMLTextAreaElement): Promise<void> {
    field.select();
    this.copied.set(
      (await copyText(field.value))
        ? 'The token is copied.'
        : 'The token is selected: copy it from its menu.',
    );
  }

  private async make(label: string, onlooker: boolean): Promise<Result<unknown>> {
    const session = this.session();
    const secret = session.surroundings.newId(TOKEN_SECRET_LENGTH);
    const done = await session.run(
      makeApiToken(secret, label, { onlooker, via: this.actions().sharing.deviceId() }),
    );
    this.copied.set('');
    if (done.ok) this.made.set(apiTokenOf(session.me().id, secret));
    return done;
  }
}
