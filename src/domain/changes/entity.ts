import type { Vitals } from '../vitals.js';
import type { Arranged } from './arrangement.js';
import type { Audience } from './audience.js';
import type { Layers } from '../campaign/encounter/model/layers.js';
import type { Payload } from '../campaign/payloads.js';
import type { Stamps } from './stamp.js';

interface Entity extends Arranged {
  readonly audience: Audience;
  readonly deleted?: boolean;
  /** It counts as deleted because its creation was undone. */
  readonly undone?: boolean;
}

export type Campaign = Entity & Payload<'campaign.created'> & Payload<'campaign.edited'>;
export type Member = Entity & Payload<'member.created'> & { readonly removed?: boolean };
export type Device = Entity & Payload<'device.created'> & Partial<Payload<'device.edited'>>;
export type Invite = Entity & Payload<'invite.created'> & { readonly closed?: boolean };
export type SeatRequest = Entity & Payload<'seatRequest.created'> & { readonly closed?: boolean };
export type ApiToken = Entity & Payload<'token.created'>;
export type Character = Entity & Payload<'character.created'> & { readonly replaced?: boolean };
export type CopyRecord = Entity & Payload<'copy.created'>;
export type SkillGroup = Entity & Payload<'skillGroup.created'>;
export type Skill = Entity & Payload<'skill.created'> & Payload<'skill.arranged'>;

/** It shares its action with its roll. */
export type CallAnswer = Payload<'call.answered'> & { readonly action: string; readonly audience: Audience };

export interface Call extends Entity, Payload<'call.created'> {
  readonly ended?: boolean;
  readonly answers: readonly CallAnswer[];
}

/** Its audience is the GMs until it is first put on the table. */
export type CampaignEncounter = Entity & Layers;

export type Creature = Entity & Payload<'creature.created'>;

/** A character's own, so that they last from fight to fight. */
export interface CharacterVitals extends Entity {
  readonly character: string;
  readonly vitals: Vitals;
}

export interface Entities {
  campaign: Campaign;
  member: Member;
  device: Device;
  invite: Invite;
  seatRequest: SeatRequest;
  token: ApiToken;
  /** Only the server can read a sealed change, so it has no value. */
  access: never;
  character: Character;
  copy: CopyRecord;
  skillGroup: SkillGroup;
  skill: Skill;
  encounter: CampaignEncounter;
  creature: Creature;
  vitals: CharacterVitals;
  call: Call;
  strike: Entity & Payload<'strike.set'> & { readonly by: string };
  /** No fold reads rolls: of the log, only the stamps are known. */
  roll: never;
}

export type Kind = keyof Entities;

/** The fold of one entity's changes. It has no value until its creation has arrived. */
export interface View<K extends Kind = Kind> {
  readonly kind: K;
  readonly id: string;
  readonly stamps: Stamps;
  readonly value?: Entities[K];
  /** It has a change that only a later version can read. */
  readonly hasNewerChanges?: boolean;
}

/** Enough of a campaign to judge a change. */
export interface Lookup {
  view<K extends Kind>(kind: K, id: string): View<K> | undefined;
}
