import { computed, signal } from '@angular/core';
import { renameCampaign } from '../../../domain/campaign/roster/campaign-commands.js';
import type { Device } from '../../../domain/campaign/roster/device-kind.js';
import { deviceNameOf, devicesOf } from '../../../domain/campaign/roster/device-queries.js';
import { withdrawInvites } from '../../../domain/campaign/roster/invite-commands.js';
import { makeGm, readmitMember, renameMember } from '../../../domain/campaign/roster/member-commands.js';
import type { Member } from '../../../domain/campaign/roster/member-kind.js';
import type { Command } from '../../../domain/changes/command.js';
import type { Result } from '../../../domain/result.js';
import { normalizeServerKey } from '../../../sync/server-key.js';
import { Sharing } from '../../data/campaigns/sharing.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import type { Menu, MenuItem } from '../../ui/menu-modal.js';
import type { NameRequest } from '../../ui/name-modal.js';
import type { Notices } from '../../ui/notices.js';
import type { RemovalRequest } from './removal-modal.js';
import { deviceRemoval, joinedWords, LISTED_DEVICES, memberRemoval } from './removal-requests.js';
import { readServerAddress } from './server-address.js';

export type PeopleDialog =
  | { readonly kind: 'menu'; readonly menu: Menu }
  | { readonly kind: 'name'; readonly request: NameRequest }
  | { readonly kind: 'removal'; readonly request: RemovalRequest }
  | { readonly kind: 'link'; readonly heading: string; readonly note: string; readonly link: string };

export function dayOf(time: number): string {
  return new Date(time).toLocaleDateString(undefined, { day: 'numeric', month: 'long' });
}

const ONCE = 'It works once, for a day.';

/** The actions on members, devices and the server. Actions that cannot be undone ask for confirmation. */
export class PeopleActions {
  readonly dialog = signal<PeopleDialog | undefined>(undefined);
  readonly sharing: Sharing;

  readonly hasRecoveryCode = computed(() =>
    this.sharing.openInvites().some(({ recovery, member }) => recovery && member === this.session.me().id),
  );

  constructor(
    readonly session: CampaignSession,
    private readonly notices: Notices,
  ) {
    this.sharing = new Sharing(session);
  }

  closed(dialog: PeopleDialog): void {
    this.dialog.update((open) => (open === dialog ? undefined : open));
  }

  devicesOf({ id }: Member): Device[] {
    return devicesOf(this.session.state(), id);
  }

  openMenu(member: Member): void {
    const { id, name } = member;
    const items: (MenuItem | false)[] = member.removed
      ? [
          {
            icon: 'addPerson',
            label: 'Let back in',
            run: () =>
              this.run(
                readmitMember(id),
                `${name} is back in. ${member.role === 'gm' ? 'Give them their seat back, since their devices stay removed.' : 'They tap their sync status to ask the server again.'}`,
              ),
          },
        ]
      : [
          ...(id === this.session.me().id ? this.ownItems(member) : this.othersItems(member)),
          ...(this.session.isGm() ? this.deviceItems(member) : []),
        ];
    this.dialog.set({ kind: 'menu', menu: { heading: name, items: items.flatMap((item) => item || []) } });
  }

  renameCampaign(): void {
    const initial = this.session.campaign()?.name;
    this.askName({
      heading: 'Rename campaign',
      confirm: 'Save',
      initial,
      save: (name) => this.session.run(renameCampaign(name)),
    });
  }

  makeRecoveryCode(): void {
    const note =
      'Keep this somewhere safe, away from this device: it is not shown again. On a new device it gives your GM’s seat, once.';
    const run = (): Promise<void> =>
      this.showLink('Recovery code', this.onceSynced(note), this.sharing.makeRecoveryCode());
    if (!this.hasRecoveryCode()) return void run();
    this.confirm('Replace the recovery code?', 'The one that you have stops working.', {
      icon: 'key',
      label: 'Replace it',
      run,
    });
  }

  chooseServer(): void {
    this.askName({
      heading: 'Another server',
      label: 'Server address',
      note: 'The campaign is copied there, and every device follows when it next syncs. A server that had it before keeps its copy.',
      confirm: 'Share there',
      save: (text) => {
        const address = readServerAddress(text, location.protocol);
        return address.ok ? this.moveTo(address.value) : Promise.resolve(address);
      },
    });
  }

  deleteFromServer(): void {
    this.confirm(
      'Delete from the server?',
      'The server erases the campaign and never takes it again. Every device keeps its own copy, and stops syncing.',
      {
        icon: 'delete',
        label: 'Delete from the server',
        run: async () => this.notices.check(await this.sharing.deleteFromServer()),
      },
    );
  }

  private async moveTo(server: string): Promise<Result<void>> {
    const moved = await this.sharing.moveTo(server);
    if (moved.ok || moved.error.code !== 'server-key-needed') return moved;
    this.askName({
      heading: 'That server has a key',
      label: 'Server key',
      note: moved.error.message,
      confirm: 'Share there',
      save: (key) => this.sharing.moveTo(server, normalizeServerKey(key)),
    });
    return moved;
  }

  private ownItems({ id, name: initial }: Member): (MenuItem | false)[] {
    const save = (name: string): Promise<Result<unknown>> => this.session.run(renameMember(id, name));
    const note = `Open this on your other device, or scan it there under Join. ${ONCE}`;
    return [
      {
        icon: 'edit',
        label: 'Change your name',
        run: () => this.askName({ heading: 'Your name', confirm: 'Save', initial, save }),
      },
      this.sharing.isShared() && {
        icon: 'local',
        label: 'Link another device',
        run: () => this.showLink('Link to your seat', note, this.sharing.linkToSeat(id)),
      },
    ];
  }

  private othersItems(member: Member): (MenuItem | false)[] {
    const { id, name, role } = member;
    const note = `On a new device, this gives ${name} their characters and private rolls. ${ONCE}`;
    const promotion: MenuItem = {
      icon: 'gm',
      label: 'Make a co-GM',
      run: () => this.run(makeGm(id), `${name} is a GM.`),
    };
    return [
      this.sharing.isShared() && {
        icon: 'link',
        label: 'Give their seat back',
        run: () => this.showLink(`Link to ${name}’s seat`, note, this.sharing.linkToSeat(id)),
      },
      role !== 'gm' && {
        ...promotion,
        run: () =>
          this.confirm(
            `Make ${name} a co-GM?`,
            'They get every secret and private roll, and can do all that you can. It cannot be taken back, except by removing them.',
            promotion,
          ),
      },
      {
        icon: 'removePerson',
        label: 'Remove from the campaign',
        run: () => this.askToRemove(memberRemoval(this.session, member, this.run.bind(this))),
      },
    ];
  }

  private deviceItems(member: Member): (MenuItem | false)[] {
    const links = this.sharing
      .openInvites()
      .filter((invite) => invite.member === member.id && !invite.recovery);
    const withdrawal = withdrawInvites(({ id }) => links.some((link) => link.id === id));
    const others = this.devicesOf(member)
      .filter(({ id }) => id !== this.sharing.deviceId())
      .slice(0, LISTED_DEVICES);
    return [
      links.length > 0 && {
        icon: 'close',
        label: 'Withdraw the open link',
        run: () => this.run(withdrawal, 'The link is withdrawn.'),
      },
      ...others.map((device): MenuItem => ({
        icon: 'delete',
        label: `Remove ${deviceNameOf(device)}`,
        detail: joinedWords(device),
        run: () => this.askToRemove(deviceRemoval(this.session, device, this.run.bind(this))),
      })),
    ];
  }

  private askToRemove(request: RemovalRequest): void {
    this.dialog.set({ kind: 'removal', request });
  }

  askName(request: NameRequest): void {
    this.dialog.set({ kind: 'name', request });
  }

  confirm(heading: string, note: string, item: MenuItem): void {
    this.dialog.set({ kind: 'menu', menu: { heading, note, items: [item] } });
  }

  async run(command: Command, done: string): Promise<void> {
    if (this.notices.check(await this.session.run(command))) this.notices.tell(this.onceSynced(done));
  }

  onceSynced(text: string): string {
    return this.session.sync.status().state === 'online'
      ? text
      : `${text} That counts only once this device has synced.`;
  }

  private async showLink(heading: string, note: string, making: Promise<Result<string>>): Promise<void> {
    const link = await making;
    if (this.notices.check(link)) this.dialog.set({ kind: 'link', heading, note, link: link.value });
  }
}
