import * as z from 'zod/mini';
import { requireThat } from '../../changes/admission.js';
import { creates, edits, sizeOfIdList, type Payload } from '../../changes/change-type.js';
import { hashSchema, idSchema } from '../../changes/change.js';
import type { Definition } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { name } from '../../changes/fields.js';
import { always, requireGmForAccess, ROSTER_DEFAULTS } from './roster-defaults.js';

const types = {
  'device.created': creates(
    // `via` is the device that linked this device to its seat.
    { member: idSchema, label: z.optional(name), via: z.optional(idSchema) },
    {
      hasDerivedId: true,
      foldsFirst: true,
      // A record that reaches a healing server late may show that a connected device descends from a removed
      // one, so the sockets of the devices that it linked are authenticated again.
      changesRights: always,
      playerMayPush: ({ author, payload }, player) =>
        author === player.id && payload['via'] === player.device,
    },
  ),
  'device.edited': edits(
    // Devices linked from the removed device are removed too, except those in `keeps`.
    { removed: z.literal(true), keeps: z.optional(z.array(idSchema)) },
    { altersAccess: always, changesRights: always, sizes: ({ keeps }) => sizeOfIdList(keeps) },
  ),
};

export type Device = Entity & Payload<'device.created'> & Partial<Payload<'device.edited'>>;

declare module '../../changes/entity.js' {
  interface Kinds {
    device: { entity: Device; types: typeof types };
  }
}

export const deviceKind: Definition<'device'> = {
  ...ROSTER_DEFAULTS,
  noun: 'device',
  types,
  checkRights(admission, { type, payload }) {
    if (type === 'device.edited') return requireGmForAccess(admission);
    if (admission.isGm) return ['gm', `member:${admission.need('member', payload.member).id}`];
    // A player's device may re-upload the devices that it linked to its own seat, to heal a server.
    const { actor, change, campaign } = admission;
    const isOwnLink = ({ member, via }: typeof payload): boolean =>
      member === actor.id && via !== undefined && via === actor.device;
    const known = campaign.view('device', change.entity)?.value ?? payload;
    const isDeviceId = hashSchema.safeParse(change.entity).success;
    requireThat(isDeviceId && isOwnLink(payload) && isOwnLink(known), 'Only a GM can let people in.');
    return [`member:${actor.id}`];
  },
};
