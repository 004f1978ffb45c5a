import { ChangeDetectionStrategy, Component, computed, inject, input } from '@angular/core';
import type { CampaignSession } from '../../data/campaign-session.js';
import { canShareLinks, copyText, shareLink } from '../../device/share.js';
import { Icon } from '../../ui/icon.js';
import { Notices } from '../../ui/notices.js';
import { QrCode } from '../../ui/qr-code.js';
import { Submission } from '../../ui/submission.js';

const THIS_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;

@Component({
  selector: 'ts-invite-card',
  imports: [Icon, QrCode],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'card stack' },
  template: `
    <h2>Invite players</h2>
    @if (invite(); as invite) {
      <div class="invite">
        <ts-qr-code label="QR code of the invite link" [text]="invite.link" />
        <div class="stack grow">
          <p>
            Players scan this with their camera, or open the link. It works for anyone who has it, until
            {{ invite.until }}.
          </p>
          <input
            #field
            class="input"
            readonly
            aria-label="Invite link"
            [value]="invite.link"
            (focus)="field.select()"
          />
          <div class="row">
            <button class="button grow" type="button" (click)="copy(field)">
              <ts-icon name="copy" />Copy link
            </button>
            @if (canShareLinks) {
              <button
                class="button grow"
                type="button"
                (click)="shareLink('Join my Tableside campaign', invite.link)"
              >
                <ts-icon name="share" />Send
              </button>
            }
          </div>
        </div>
      </div>
      @if (invite.isLocal) {
        <p class="accent small">
          <ts-icon name="warning" /> This address works only on this computer. For phones to join, open
          Tableside by an address that they can reach, and start the campaign there.
        </p>
      }
      @if (unreachable()) {
        <p class="accent small">
          <ts-icon name="offline" /> The server cannot be reached. A new invite starts to work once this
          device has synced.
        </p>
      }
    } @else {
      <p class="muted">
        {{
          session().server()
            ? 'The last invite has expired.'
            : 'This campaign is only on this device. Sharing copies it to the server that this app came from, and gives you a link and a QR code for your players.'
        }}
      </p>
      <p class="error" role="alert">{{ submission.problem()?.message }}</p>
      <button class="button primary" type="button" (click)="share()">
        <ts-icon name="invite" />{{ session().server() ? 'Make a new invite' : 'Share campaign' }}
      </button>
    }
  `,
  styles: `
    .invite {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      justify-content: center;
      gap: 16px;
    }
    ts-qr-code {
      width: 228px;
    }
    .invite .grow {
      flex-basis: 14rem;
    }
  `,
})
export class InviteCard {
  readonly session = input.required<CampaignSession>();

  private readonly notices = inject(Notices);

  protected readonly canShareLinks = canShareLinks;
  protected readonly shareLink = shareLink;
  protected readonly submission = new Submission();
  protected readonly unreachable = computed(() =>
    ['offline', 'failed'].includes(this.session().sync.status().state),
  );

  protected readonly invite = computed(() => {
    const invite = this.session().invite();
    if (!invite) return undefined;
    const until = new Date(invite.expiresAt).toLocaleDateString(undefined, { day: 'numeric', month: 'long' });
    return { link: invite.link, until, isLocal: THIS_MACHINE.test(new URL(invite.link).hostname) };
  });

  protected share(): Promise<void> {
    return this.submission.run(() => this.session().share(document.baseURI));
  }

  protected async copy(field: HTMLInputElement): Promise<void> {
    field.select();
    this.notices.tell(
      (await copyText(field.value))
        ? 'The link is copied.'
        : 'This browser cannot copy here. The link is selected: copy it from its menu.',
    );
  }
}
