import type { Device } from '../../../domain/campaign/roster/device-kind.js';
import {
  deviceNameOf,
  devicesLinkedBy,
  devicesLinkedFrom,
} from '../../../domain/campaign/roster/device-queries.js';
import { removeDevice, removeMember } from '../../../domain/campaign/roster/member-commands.js';
import type { Member } from '../../../domain/campaign/roster/member-kind.js';
import type { Command } from '../../../domain/changes/command.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import type { RemovalRequest } from './removal-modal.js';

type Run = (command: Command, done: string) => unknown;

/** The most devices to list. Only a modified app links more, and unlisted devices are removed too. */
export const LISTED_DEVICES = 50;

const WITHDRAWN = 'The players’ invite is withdrawn too.';

export function joinedWords({ created }: Device): string {
  const format = { day: 'numeric', month: 'short', hour: 'numeric', minute: 'numeric' } as const;
  return `Joined ${new Date(created).toLocaleString(undefined, format)}`;
}

export function memberRemoval(session: CampaignSession, { id, name }: Member, run: Run): RemovalRequest {
  return {
    heading: `Remove ${name}?`,
    note: `Their devices stop syncing and keep what they have. Their characters stay. ${WITHDRAWN}`,
    confirm: 'Remove from the campaign',
    linked: describe(session, devicesLinkedBy(session.state(), id)),
    remove: (kept) => run(removeMember(id, kept), `${name} was removed.`),
  };
}

export function deviceRemoval(session: CampaignSession, device: Device, run: Run): RemovalRequest {
  const owner = session.state().get('member', device.member)?.name;
  return {
    heading: `Remove ${deviceNameOf(device)}?`,
    note: `${joinedWords(device)}. It stops syncing and keeps what it has. ${WITHDRAWN} So is any link or recovery code that it made, and ${owner}’s API tokens are revoked.`,
    confirm: 'Remove the device',
    linked: describe(session, devicesLinkedFrom(session.state(), [device.id])),
    remove: (kept) => run(removeDevice(device.id, kept), 'The device was removed.'),
  };
}

/** Omits the current device, which is always kept. */
function describe({ state, me }: CampaignSession, devices: readonly Device[]): RemovalRequest['linked'] {
  return devices
    .filter(({ id }) => id !== me().device)
    .slice(0, LISTED_DEVICES)
    .map((device) => ({
      id: device.id,
      name: deviceNameOf(device),
      facts: `${state().get('member', device.member)?.name}’s · ${joinedWords(device)}`,
    }));
}
