import * as z from 'zod/mini';
import { changeSchema, idSchema, hashSchema } from '../domain/changes/change.js';
import { feedSchema } from './feed.js';
import { MAX_SERVER_KEY } from './server-key.js';

export const SYNC_PATH = 'sync/v1';

export const MAX_PUSH_CHANGES = 500;
export const MAX_FEEDS = 2000;
export const MAX_BODY_BYTES = 2 * 1024 * 1024;

/** Characters of changes in one request or reply. One is at most three bytes, so the most fits a body. */
export const MOST_ROOM = MAX_BODY_BYTES / 4;
export const LEAST_ROOM = MOST_ROOM / 16;

/** Tokens, owner keys and invite secrets: nanoid's 21 characters at the least. */
export const secretSchema = z.string().check(z.regex(/^[\w-]{21,64}$/));

const count = z.int().check(z.nonnegative());
const problemSchema = z.object({ code: z.string(), message: z.string() });

export const errorReplySchema = z.object({ error: problemSchema });

export const createRequestSchema = z.object({
  ownerKey: secretSchema,
  /** What a server that restricts new campaigns asks for. */
  serverKey: z.optional(z.string().check(z.maxLength(MAX_SERVER_KEY))),
  /** Just enough to found the campaign: itself, a GM, and that GM's device which sends them. */
  changes: z.array(changeSchema).check(z.maxLength(10)),
});

export const pushRequestSchema = z.object({
  /** What the device takes itself for. */
  role: z.optional(z.enum(['gm', 'player'])),
  // Each change is parsed on its own, so that a malformed one blocks no other.
  changes: z.array(z.looseObject({ id: hashSchema })).check(z.maxLength(MAX_PUSH_CHANGES)),
});

const answerSchema = z.object({
  id: hashSchema,
  status: z.enum(['stored', 'later', 'refused']),
  error: z.optional(problemSchema),
  /** With `later`: the entity that the server is waiting for. */
  awaits: z.optional(idSchema),
});

export const pushReplySchema = z.object({ answers: z.array(answerSchema) });

/** The numbers of a feed above `low`, up to and including `high`. */
const range = { feed: feedSchema, low: count, high: count };

export const pullRequestSchema = z.object({
  cursors: z.array(z.object(range)).check(z.maxLength(MAX_FEEDS)),
  room: z.optional(z.int().check(z.positive())),
});

const pageSchema = z.object({
  ...range,
  changes: z.array(changeSchema),
  /** The feed's last number and the digest of all of it, from the same snapshot as the changes. */
  head: count,
  digest: hashSchema,
});

export const pullReplySchema = z.object({
  pages: z.array(pageSchema),
  /** The server's clock, by which invites expire. */
  now: z.int(),
});

export const inviteRequestSchema = z.object({ code: z.string().check(z.maxLength(200)) });
export const inviteReplySchema = z.object({
  campaign: idSchema,
  name: z.string(),
  ruleset: z.string(),
  /** The member whose seat it gives, unless it makes a new one. */
  seat: z.optional(z.object({ id: idSchema, name: z.string() })),
});

export const joinRequestSchema = z.extend(inviteRequestSchema, {
  /** For a new member. */
  name: z.string().check(z.maxLength(1000)),
  /** What the GM's list calls this device. */
  device: z.optional(z.string().check(z.maxLength(1000))),
  /** From a device that has a seat and wants no other. */
  member: z.optional(idSchema),
});
export const joinReplySchema = z.object({ campaign: idSchema, member: idSchema });

export const seatsReplySchema = z.object({ seats: z.array(z.object({ id: idSchema, name: z.string() })) });

export const seatRequestSchema = z.extend(z.pick(joinRequestSchema, { code: true, device: true }), {
  member: idSchema,
});
export const seatRequestReplySchema = z.object({ status: z.enum(['waiting', 'granted', 'declined']) });

export const linkRequestSchema = z.object({ member: idSchema });
export const linkReplySchema = z.object({ secret: secretSchema });

/** The only message that a device sends on its socket, since a token must not ride in an address. */
export const socketHelloSchema = z.object({ token: secretSchema });
export const SOCKET_HINT = 'pull';

export type CreateRequest = z.infer<typeof createRequestSchema>;
export type PushRequest = z.infer<typeof pushRequestSchema>;
export type Answer = z.infer<typeof answerSchema>;
export type FeedRange = z.infer<typeof pullRequestSchema>['cursors'][number];
export type PullRequest = z.infer<typeof pullRequestSchema>;
export type Page = z.infer<typeof pageSchema>;
export type PullReply = z.infer<typeof pullReplySchema>;
export type InviteReply = z.infer<typeof inviteReplySchema>;
export type JoinRequest = z.infer<typeof joinRequestSchema>;
export type JoinReply = z.infer<typeof joinReplySchema>;
export type SeatsReply = z.infer<typeof seatsReplySchema>;
export type SeatRequestBody = z.infer<typeof seatRequestSchema>;
export type SeatRequestStatus = z.infer<typeof seatRequestReplySchema>['status'];
