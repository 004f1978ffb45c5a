import { Joining } from '../../src/app/data/joining.js';
import { Sharing } from '../../src/app/data/sharing.js';
import { compareChanges } from '../../src/domain/campaign/change.js';
import { readmitMember, removeDevice, removeMember } from '../../src/domain/campaign/commands/roster.js';
import { deviceIdOf } from '../../src/domain/campaign/hash.js';
import { findInviteLink } from '../../src/sync/invite-code.js';
import { act } from './deeds.js';

/** Whether these changes remove the seat's member, or the device with this token. It shares no fold with the server. */
export function isShutOut(changes, seat, token = seat?.token) {
  if (!seat) return false;
  const verdicts = changes.filter(({ payload }) => 'removed' in payload).sort(compareChanges);
  const isRemoved = (id) => verdicts.findLast(({ entity }) => entity === id)?.payload.removed === true;
  return verdicts.length > 0 && (isRemoved(seat.member) || isRemoved(deviceIdOf(token)));
}

export async function join(device, link) {
  const { db, surroundings } = device.tabs[0];
  const joining = new Joining(db, surroundings);
  const invitation = await joining.lookAt(findInviteLink(link));
  if (invitation.ok && (await joining.accept(invitation.value, device.name)).ok) await device.restart();
}

export async function giveSeatBack(gm, player) {
  const link = await new Sharing(gm.session).linkToSeat(player.seat.member);
  if (link.ok) await join(player, link.value);
}

/** What a GM may do to a player's place, while the player goes on playing. */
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
