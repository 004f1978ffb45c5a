import { ChangeDetectionStrategy, Component, computed, input, signal } from '@angular/core';
import {
  apiTokenOf,
  makeApiToken,
  revokeApiToken,
  TOKEN_SECRET_LENGTH,
} from '../../../domain/campaign/roster/token-commands.js';
import type { ApiToken } from '../../../domain/campaign/roster/token-kind.js';
import type { Result } from '../../../domain/result.js';
import { copyText } from '../../device/share.js';
import { Icon } from '../../ui/icon.js';
import { Modal } from '../../ui/modal.js';
import { dayOf, type PeopleActions } from './people-actions.js';

const ACTS_AS_YOU = { key: 'acts', label: 'Let it act as you' };

/** Manages HTTP API tokens. A player sees their own tokens, and a GM sees everyone's. */
@Component({
  selector: 'ts-token-card',
  imports: [Icon, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './token-card.html',
})
export class TokenCard {
  readonly actions = input.required<PeopleActions>();

  private readonly session = computed(() => this.actions().session);

  /** The token that was just made. It is shown once and never stored. */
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
          token.onlooker ? 'Only looks on' : 'Can make changes',
          `Made ${dayOf(token.created)}`,
        ];
        return { token, facts: facts.filter(Boolean).join(' · ') };
      });
  });

  protected askForName(): void {
    const help = this.session().isGm()
      ? 'It can then read every secret, change sheets, roll, and invite players and GMs. Never put such a token in an overlay.'
      : 'It can then read your private rolls, change your sheets and roll for you.';
    this.actions().askName({
      heading: 'New API token',
      note: 'It sees what the table display and the public log show, and changes nothing. That is right for a stream overlay. Name it after the program that gets it.',
      confirm: 'Make the token',
      switches: [{ ...ACTS_AS_YOU, help }],
      save: (label, switched) => this.make(label, !switched.has(ACTS_AS_YOU.key)),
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
    const secret = session.environment.newId(TOKEN_SECRET_LENGTH);
    const done = await session.run(
      makeApiToken(secret, label, { onlooker, via: this.actions().sharing.deviceId() }),
    );
    this.copied.set('');
    if (done.ok) this.made.set(apiTokenOf(session.me().id, secret));
    return done;
  }
}
