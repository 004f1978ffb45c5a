import { ChangeDetectionStrategy, Component, computed, input, linkedSignal } from '@angular/core';
import { RouterLink } from '@angular/router';
import { withdrawInvites } from '../../../domain/campaign/roster/invite-commands.js';
import { normalizeServerKey } from '../../../sync/server-key.js';
import { staticAppUrl, defaultServer } from '../../device/hosting.js';
import { rememberedServerKey, rememberServerKey } from '../../device/server-key-link.js';
import { Icon } from '../../ui/icon.js';
import { Submission } from '../../ui/submission.js';
import { TextField } from '../../ui/text-field.js';
import { LinkView } from './link-view.js';
import { dayOf, type PeopleActions } from './people-actions.js';

function destination(): string {
  if (!staticAppUrl) return 'the server that this app came from';
  return defaultServer ? new URL(defaultServer).host : 'a Tableside server that you name';
}

@Component({
  selector: 'ts-invite-card',
  imports: [Icon, LinkView, RouterLink, TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'card stack' },
  templateUrl: './invite-card.html',
})
export class InviteCard {
  readonly actions = input.required<PeopleActions>();

  protected readonly dayOf = dayOf;
  protected readonly defaultServer = defaultServer;
  protected readonly destination = destination();
  protected readonly submission = new Submission();
  protected readonly session = computed(() => this.actions().session);

  protected readonly key = linkedSignal(
    () => (this.session().server() === defaultServer && rememberedServerKey()) || '',
  );

  protected readonly problem = computed(() => {
    const status = this.session().sync.status();
    return status.state === 'connecting' || status.state === 'online' ? undefined : status.problem;
  });

  protected readonly anyOpen = computed(() =>
    this.actions()
      .sharing.openInvites()
      .some(({ member }) => !member),
  );

  protected async share(): Promise<void> {
    const server = this.session().server() ?? defaultServer;
    const key =
      this.session().seat().serverKey ?? (server === defaultServer ? rememberedServerKey() : undefined);
    if (server) await this.submission.run(() => this.actions().sharing.share(server, key));
    else this.actions().chooseServer();
  }

  protected withdraw(): Promise<void> {
    return this.submission.run(() => this.session().run(withdrawInvites(({ member }) => !member)));
  }

  protected useKey(): Promise<void> {
    const serverKey = normalizeServerKey(this.key());
    if (this.session().server() === defaultServer) rememberServerKey(serverKey);
    return this.submission.run(() => this.session().updateSeat({ serverKey }));
  }
}
