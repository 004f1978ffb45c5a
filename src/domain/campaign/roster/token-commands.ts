import { existing, type Command, type Draft } from '../../changes/command.js';
import { hashText } from '../../changes/hash.js';
import { cleanName } from '../../changes/names.js';
import { withdrawInvites } from './invite-commands.js';
import type { ApiToken } from './token-kind.js';

export const TOKEN_SECRET_LENGTH = 32;

/** A token starts with its member's id, as its entity id must if a player is to create it. */
export function apiTokenOf(member: string, secret: string): string {
  return `${member}-${secret}`;
}

export function apiTokenIdOf(token: string): string {
  return token.slice(0, -TOKEN_SECRET_LENGTH) + hashText(`api:${token}`).slice(0, 23);
}

/** Lets a program use the HTTP API, as an onlooker or with this member's rights. Only the token's hash is kept. */
export function makeApiToken(
  secret: string,
  label: string,
  { onlooker = true, via }: { onlooker?: boolean; via?: string } = {},
): Command {
  return ({ actor: { id: member } }) => [
    {
      entity: apiTokenIdOf(apiTokenOf(member, secret)),
      audience: `member:${member}`,
      type: 'token.created',
      payload: { member, label: cleanName(label), onlooker, via },
    },
  ];
}

export function revokeApiToken(id: string): Command {
  return (context) => [
    revocation(existing(context.state, 'token', id)),
    ...withdrawInvites(({ via }) => via === id)(context),
  ];
}

export function revokeApiTokensOf(member: string): Command {
  return ({ state }) =>
    state
      .list('token')
      .filter((token) => token.member === member)
      .map(revocation);
}

function revocation({ id: entity, audience }: ApiToken): Draft {
  return { entity, audience, type: 'token.edited', payload: { deleted: true } };
}
