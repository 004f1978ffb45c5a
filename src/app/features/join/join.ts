import { ChangeDetectionStrategy, Component, inject, signal } from '@angular/core';
import { takeUntilDestroyed } from '@angular/core/rxjs-interop';
import { NonNullableFormBuilder, ReactiveFormsModule } from '@angular/forms';
import { ActivatedRoute, Router, RouterLink } from '@angular/router';
import { fail, ok, type Result } from '../../../domain/result.js';
import { rulesetWithId } from '../../../domain/rulesets/registry.js';
import { findInviteCode, type InviteCode } from '../../../sync/invite-code.js';
import { Campaigns } from '../../data/campaigns.js';
import { Icon } from '../../ui/icon.js';
import { Submission } from '../../ui/submission.js';

interface Invitation {
  readonly code: InviteCode;
  readonly name: string;
  readonly ruleset?: string;
}

@Component({
  selector: 'ts-join',
  imports: [ReactiveFormsModule, RouterLink, Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './join.html',
  styles: `
    :host,
    main {
      display: flex;
      flex: 1;
      flex-direction: column;
      width: 100%;
      max-width: 30rem;
      min-height: 0;
      margin-inline: auto;
    }
    header {
      padding: 4px;
    }
    main {
      overflow-y: auto;
    }
    h1 {
      font-size: 2rem;
    }
    form {
      padding: 0 16px max(16px, env(safe-area-inset-bottom));
    }
    @media (min-width: 760px) {
      main {
        justify-content: center;
      }
      .empty {
        flex: none;
      }
    }
  `,
})
export class Join {
  private readonly campaigns = inject(Campaigns);
  private readonly router = inject(Router);

  protected readonly form = inject(NonNullableFormBuilder).group({ link: '', name: '' });
  protected readonly invitation = signal<Invitation | undefined>(undefined);
  protected readonly submission = new Submission();

  constructor() {
    // The code rides in the fragment, which browsers send to no server and so to no log.
    inject(ActivatedRoute)
      .fragment.pipe(takeUntilDestroyed())
      .subscribe((fragment) => {
        if (!fragment) return;
        this.invitation.set(undefined);
        this.form.patchValue({ link: fragment });
        void this.submit();
      });
  }

  protected submit(): Promise<void> {
    const { link, name } = this.form.getRawValue();
    const invitation = this.invitation();
    if (!invitation)
      return this.submission.run(
        () => this.lookAt(link),
        (found) => this.invitation.set(found),
      );
    return this.submission.run(
      () => this.campaigns.join(document.baseURI, invitation.code, name),
      (id) => this.enter(id),
    );
  }

  private async lookAt(link: string): Promise<Result<Invitation | undefined>> {
    const code = findInviteCode(link);
    if (!code)
      return fail('invalid-invite', 'That is not a whole invite. Copy the link again and paste it here.');
    const session = await this.campaigns.open(code.campaign);
    if (session) {
      // Harmless for a member whom the server knows, and the way back in for one whom it has lost.
      const name = session.state().get('member', session.me().id)?.name ?? 'Player';
      if (!session.isGm())
        void this.campaigns.join(document.baseURI, code, name).then(() => session.sync.nudge());
      await this.enter(code.campaign);
      return ok(undefined);
    }
    const invite = await this.campaigns.lookAtInvite(document.baseURI, code);
    if (!invite.ok) return invite;
    return ok({
      code,
      name: invite.value.name,
      ruleset: rulesetWithId(invite.value.ruleset)?.name,
    });
  }

  private enter(id: string): Promise<boolean> {
    return this.router.navigate(['/campaign', id, 'roll'], { replaceUrl: true });
  }
}
