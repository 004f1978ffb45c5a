import * as z from 'zod/mini';
import { changeSchema, idSchema, hashSchema } from '../domain/changes/change.js';
import { feedSchema } from './feed.js';
import { MAX_SERVER_KEY } from './server-key.js';

export const SYNC_PATH = 'sync/v1';

export const MAX_PUSH_CHANGES = 500;
export const CHANGES_PER_PULL = 500;
export const MAX_FEEDS = 2000;
export const MAX_BODY_BYTES = 2 * 1024 * 1024;

/** The most characters of changes per request or reply. At up to 3 bytes each, they fit `MAX_BODY_BYTES`. */
export const MAX_BATCH_CHARS = MAX_BODY_BYTES / 4;
export const MIN_BATCH_CHARS = MAX_BATCH_CHARS / 16;

/** Tokens, owner keys and invite secrets: nanoid's 21 characters at the least. */
export const secretSchema = z.string().check(z.regex(/^[\w-]{21,64}$/));

const count = z.int().check(z.nonnegative());
const problemSchema = z.object({ code: z.string(), message: z.string() });

export const errorReplySchema = z.object({ error: problemSchema });

export const createRequestSchema = z.object({
  ownerKey: secretSchema,
  /** Required by a server that restricts who can create campaigns. */
  serverKey: z.optional(z.string().check(z.maxLength(MAX_SERVER_KEY))),
  /** The founding changes: the campaign, a GM, and the GM's device that sends this request. */
  changes: z.array(changeSchema).check(z.maxLength(10)),
});

export const pushRequestSchema = z.object({
  /** The role that the device believes it has. */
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

export const pushReplySchema = z.object({
  answers: z.array(answerSchema),
  /** After a small push: a page for each readable feed, with only the changes that this push has added. */
  pull: z.optional(pullReplySchema),
});

export const inviteRequestSchema = z.object({ code: z.string().check(z.maxLength(200)) });
export const inviteReplySchema = z.object({
  campaign: idSchema,
  name: z.string(),
  ruleset: z.string(),
  /** The existing member that the invite is for. Absent if the invite creates a new member. */
  seat: z.optional(z.object({ id: idSchema, name: z.string() })),
});

export const joinRequestSchema = z.extend(inviteRequestSchema, {
  /** The display name, used only if the join creates a member. */
  name: z.string().check(z.maxLength(1000)),
  /** What the GM's list calls this device. */
  device: z.optional(z.string().check(z.maxLength(1000))),
  /** Set by a device that is rejoining: the join fails unless it gives this member's seat. */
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

/** The only message that a device sends on its socket. It keeps the token out of the URL. */
export const socketHelloSchema = z.object({
  token: secretSchema,
  /** Asks for small writes as pages, in place of a hint. */
  pages: z.optional(z.boolean()),
});
export const socketPagesSchema = z.pick(pullReplySchema, { pages: true });
export const SOCKET_HINT = 'pull';

export type CreateRequest = z.infer<typeof createRequestSchema>;
export type PushRequest = z.infer<typeof pushRequestSchema>;
export type PushReply = z.infer<typeof pushReplySchema>;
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
