import * as z from 'zod/mini';

/** Who may read a change: everyone, the GMs, or the GMs and one member. A change's audience never changes. */
export type Audience = 'all' | 'gm' | `member:${string}`;

export const audienceSchema = z.custom<Audience>(
  (value) => typeof value === 'string' && /^(all|gm|member:[\w-]{1,40})$/.test(value),
);

export type Role = 'gm' | 'player';

export interface Actor {
  readonly id: string;
  readonly role: Role;
  /** The id of the device that the member is using, if known. */
  readonly device?: string;
}

export function canRead(reader: Actor, audience: Audience): boolean {
  return reader.role === 'gm' || audience === 'all' || audience === `member:${reader.id}`;
}

/** The narrowest audience that includes this member. */
export function privateAudienceOf(member: Actor): Audience {
  return member.role === 'gm' ? 'gm' : `member:${member.id}`;
}

/** Whether everyone in `readers` can read what is addressed to `audience`. */
export function isReadableBy(readers: Audience, audience: string): boolean {
  return readers === 'gm' || audience === 'all' || audience === readers;
}
