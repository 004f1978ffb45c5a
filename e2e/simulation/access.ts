import { Joining } from '../../src/app/data/campaigns/joining.js';
import { Sharing } from '../../src/app/data/campaigns/sharing.js';
import { deviceIdOf } from '../../src/domain/campaign/roster/ids.js';
import {
  readmitMember,
  removeDevice,
  removeMember,
  renameMember,
} from '../../src/domain/campaign/roster/member-commands.js';
import { runCommand } from '../../src/domain/campaign/run-command.js';
import { compareChanges } from '../../src/domain/changes/change.js';
import { findInviteLink } from '../../src/sync/invite-code.js';
import { SYNC_PATH } from '../../src/sync/wire.js';
import { act } from './actions.js';

/** Deliberately independent of the server's fold, so that it can catch bugs there. */
export function isRemoved(changes, id) {
  const verdicts = changes.filter(({ entity, payload }) => entity === id && 'removed' in payload);
  return verdicts.sort(compareChanges).at(-1)?.payload.removed === true;
}

export function isShutOut(changes, seat, token = seat?.token) {
  return Boolean(seat) && (isRemoved(changes, seat.member) || isRemoved(changes, deviceIdOf(token)));
}

export function joiningOn({ tabs: [tab] }) {
  return new Joining(tab.db, tab.environment, async () => tab.session);
}

export async function join(device, link) {
  const joining = joiningOn(device);
  const invitation = await joining.lookAt(findInviteLink(link));
  if (invitation.ok && (await joining.accept(invitation.value, device.name)).ok) await device.restart();
}

export async function giveSeatBack(gm, player) {
  const link = await new Sharing(gm.session).linkToSeat(player.seat.member);
  if (link.ok) await join(player, link.value);
}

/** Races a push from Cy against a removal that is being written, which random timing would rarely do. */
export function racePushWithRemoval(world) {
  const { session, seat, name } = world.devices.at(-1);
  const made = session && runCommand(renameMember(seat.member, name), session.commandContext());
  if (!made?.ok) return;
  world.count('push behind a removal');
  const path = `${SYNC_PATH}/campaigns/${seat.id}/push`;
  const [{ id }] = made.value;
  world.unsaved.set(id, deviceIdOf(seat.token));
  void world.server
    .answer({ method: 'POST', path, token: seat.token, body: { changes: made.value } })
    .then(() => world.unsaved.set(id, undefined));
}

/** Faults in which a GM changes a player's access while the player keeps playing. */
export function accessFaults(gm, player) {
  const { scheduler } = gm.world;
  const state = gm.session?.isGm() && player.seat ? gm.session.state() : undefined;
  const member = state?.get('member', player.seat.member);
  const device = state?.get('device', deviceIdOf(player.seat.token));
  const whileActing = (command) => {
    void gm.run(command);
    scheduler.after(scheduler.below(100), () => act(player));
  };
  return {
    removal: member && !member.removed && (() => whileActing(removeMember(member.id))),
    'device removal': device && !device.removed && (() => whileActing(removeDevice(device.id))),
    readmission: member?.removed && (() => whileActing(readmitMember(member.id))),
    'seat given back': member && !member.removed && (() => void giveSeatBack(gm, player)),
  };
}
