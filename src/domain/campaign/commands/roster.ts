import { orAbandon } from '../../result.js';
import { findRuleset } from '../../rulesets/registry.js';
import type { Role } from '../audience.js';
import { cleanName, type Command } from '../command.js';
import { deviceIdOf, inviteIdOf } from '../hash.js';

export const INVITE_DAYS = 7;

export interface Founding {
  readonly name: string;
  readonly ruleset: string;
  readonly gmName: string;
  /** The token of the GM's first device. */
  readonly token: string;
}

export function foundCampaign({ name, ruleset, gmName, token }: Founding): Command {
  return (scene) => [
    {
      entity: scene.state.id,
      audience: 'all',
      type: 'campaign.created',
      payload: { name: cleanName(name), ruleset: orAbandon(findRuleset(ruleset)).id },
    },
    ...seatMember(gmName, 'gm', token)(scene),
  ];
}

/** Makes the actor a member, with one device. */
export function seatMember(name: string, role: Role, token: string): Command {
  return ({ actor }) => [
    { entity: actor.id, audience: 'all', type: 'member.created', payload: { name: cleanName(name), role } },
    { entity: deviceIdOf(token), audience: 'gm', type: 'device.created', payload: { member: actor.id } },
  ];
}

export function renameMember(id: string, name: string): Command {
  return () => [{ entity: id, audience: 'all', type: 'member.edited', payload: { name: cleanName(name) } }];
}

export function renameCampaign(name: string): Command {
  return ({ state }) => [
    { entity: state.id, audience: 'all', type: 'campaign.edited', payload: { name: cleanName(name) } },
  ];
}

export function allowNegativeModifiers(allowed: boolean): Command {
  return ({ state }) => [
    {
      entity: state.id,
      audience: 'all',
      type: 'campaign.edited',
      payload: { allowNegativeModifiers: allowed },
    },
  ];
}

/** `clockError` is how far the server's clock is ahead of this one, since the server judges the expiry. */
export function invitePlayers(secret: string, clockError = 0): Command {
  return ({ now }) => [
    {
      entity: inviteIdOf(secret),
      audience: 'gm',
      type: 'invite.created',
      payload: { role: 'player', expiresAt: now + clockError + INVITE_DAYS * 24 * 60 * 60 * 1000 },
    },
  ];
}
