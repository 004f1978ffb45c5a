import type { Command } from '../../changes/command.js';
import { cleanName } from '../../changes/names.js';
import { unwrap } from '../../result.js';
import { findRuleset } from '../../rulesets/registry.js';
import { seatMember } from './member-commands.js';

export interface Founding {
  readonly name: string;
  readonly ruleset: string;
  readonly gmName: string;
  /** The token of the GM's first device. */
  readonly token: string;
  readonly deviceLabel?: string;
}

export function foundCampaign({ name, ruleset, gmName, token, deviceLabel }: Founding): Command {
  return (context) => [
    {
      entity: context.state.id,
      audience: 'all',
      type: 'campaign.created',
      payload: { name: cleanName(name), ruleset: unwrap(findRuleset(ruleset)).id },
    },
    ...seatMember(gmName, 'gm', token, deviceLabel)(context),
  ];
}

export function renameCampaign(name: string): Command {
  return ({ state }) => [
    { entity: state.id, audience: 'all', type: 'campaign.edited', payload: { name: cleanName(name) } },
  ];
}

export function announceMove(from: string, to: string): Command {
  return ({ state }) => [
    { entity: state.id, audience: 'all', type: 'campaign.edited', payload: { moved: { from, to } } },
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
