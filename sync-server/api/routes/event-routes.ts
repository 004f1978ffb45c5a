import * as z from 'zod';
import { campaignOf, credentialsOf, tokenOf } from '../../http/input.js';
import type { SyncSettings } from '../../sync/settings.js';
import type { ApiRequests } from '../api-requests.js';
import { tokenIdsOf } from '../caller.js';
import { EventReader } from '../events/event-reader.js';
import type { EventStreams } from '../events/event-streams.js';
import { makeTicket, readTicket, TICKET_SECONDS } from '../events/tickets.js';
import { cursor, inCampaign } from '../shapes/common.js';
import type { ApiScope } from './scope.js';

const EVENTS = '/campaigns/:campaign/events';

export function addEventRoutes(
  api: ApiScope,
  apiRequests: ApiRequests,
  streams: EventStreams,
  settings: SyncSettings,
): void {
  api.post(
    `${EVENTS}/tickets`,
    {
      schema: {
        operationId: 'createTicket',
        summary: 'Get a short-lived ticket, with which a browser’s EventSource can open the stream',
        params: inCampaign,
        response: { 201: z.object({ ticket: z.string(), expiresInSeconds: z.number() }) },
      },
    },
    async (request, reply) => {
      const ticket = await apiRequests.read(credentialsOf(request), ({ rows, tokenIds }) =>
        Promise.resolve(makeTicket(settings, rows.id, tokenIds)),
      );
      return reply.status(201).send({ ticket, expiresInSeconds: TICKET_SECONDS });
    },
  );

  api.get(
    EVENTS,
    {
      exposeHeadRoute: false,
      config: { takesTicket: true },
      schema: {
        operationId: 'streamEvents',
        summary: 'Follow rolls, strikes, the encounter and the characters’ state as server-sent events',
        description:
          'The events are `ready`, `reset`, `roll`, `strike`, `encounter`, `character`, `character-removed` and `end`.',
        security: [{ token: [] }, { ticket: [] }],
        params: inCampaign,
        headers: z.looseObject({
          'last-event-id': cursor.optional().meta({ description: 'Resume after this event' }),
        }),
        querystring: z.strictObject({
          ticket: z.string().max(500).optional(),
          after: cursor.optional().meta({ description: 'Used if there is no Last-Event-ID' }),
        }),
        response: { 200: { content: { 'text/event-stream': { schema: z.string() } } } },
      },
    },
    async (request, reply) => {
      const [campaign, { ticket, after }] = [campaignOf(request), request.query];
      const ids = ticket ? readTicket(settings, campaign, ticket) : tokenIdsOf(tokenOf(request));
      const { actor, member, tokenIds } = await apiRequests.readAs(campaign, ids, (caller) =>
        Promise.resolve(caller),
      );
      const resumeAfter = request.headers['last-event-id'] || after || undefined;
      streams.open(new EventReader(apiRequests, { campaign, actor, member, tokenIds }, resumeAfter), reply);
    },
  );
}
