import * as z from 'zod';
import { credentialsOf } from '../../http/input.js';
import type { ApiRequests } from '../api-requests.js';
import { findRoll, pageOfArrivals, pageOfLog, rollOnce } from '../rolling.js';
import { cursor, id, idempotencyHeaders, inCampaign, itemOfCampaign, listOf } from '../shapes/common.js';
import { detailOf, rollAnswer, rollBody, rollDetail, rollRow } from '../shapes/rolls.js';
import type { ApiScope } from './scope.js';

const PATH = '/campaigns/:campaign/rolls';

export function addRollRoutes(api: ApiScope, apiRequests: ApiRequests): void {
  api.post(
    PATH,
    {
      schema: {
        operationId: 'roll',
        summary: 'Roll a skill or an expression, or enter real dice',
        params: inCampaign,
        headers: idempotencyHeaders,
        body: rollBody,
        response: { 201: rollAnswer },
      },
    },
    async (request, reply) => {
      const answer = await apiRequests.write(credentialsOf(request), async (caller) =>
        detailOf(
          await rollOnce(caller, request.body, request.headers['idempotency-key']),
          await caller.state(),
        ),
      );
      return reply.status(201).send(answer);
    },
  );

  api.get(
    PATH,
    {
      schema: {
        operationId: 'listRolls',
        summary: 'Get a page of the log, newest first, or the rolls that have arrived since a cursor',
        params: inCampaign,
        querystring: z
          .strictObject({
            limit: z.coerce.number().int().min(1).max(200).default(50),
            before: id.optional().meta({ description: 'The `next` of the page before' }),
            after: cursor
              .optional()
              .meta({ description: '`now`, an earlier `cursor`, or the id of an event' }),
          })
          .refine(
            ({ before, after }) => before === undefined || after === undefined,
            'Give either before or after.',
          ),
        response: {
          200: listOf(rollRow).extend({
            next: z.string().nullable(),
            cursor: z
              .string()
              .optional()
              .meta({ description: 'Only with `after`: the value for the next poll' }),
          }),
        },
      },
    },
    (request) =>
      apiRequests.read(credentialsOf(request), async (caller) => {
        const { limit, before, after } = request.query;
        const { rolls, ...cursors } = await (after === undefined
          ? pageOfLog(caller, limit, before)
          : pageOfArrivals(caller, limit, after));
        const state = await caller.state();
        return { items: rolls.map((roll) => detailOf(roll, state)), ...cursors };
      }),
  );

  api.get(
    `${PATH}/:id`,
    {
      schema: {
        operationId: 'getRoll',
        summary: 'Get a roll with its dice',
        params: itemOfCampaign,
        response: { 200: rollDetail },
      },
    },
    (request) =>
      apiRequests.read(credentialsOf(request), async (caller) =>
        detailOf(await findRoll(caller, request.params.id), await caller.state()),
      ),
  );
}
