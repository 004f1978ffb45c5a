import * as z from 'zod';
import { credentialsOf } from '../../http/input.js';
import { findRoll, pageOfLog, rollOnce } from '../rolling.js';
import { id, inCampaign, itemOfCampaign, listOf } from '../shapes/common.js';
import { detailOf, rollAnswer, rollDetail, rollRequest, rollRow } from '../shapes/rolls.js';
import type { Visits } from '../api-requests.js';
import type { ApiScope } from './scope.js';

const PATH = '/campaigns/:campaign/rolls';

export function addRollRoutes(api: ApiScope, visits: Visits): void {
  api.post(
    PATH,
    {
      schema: {
        operationId: 'roll',
        summary: 'Roll a skill or an expression, or enter real dice',
        params: inCampaign,
        headers: z.looseObject({
          'idempotency-key': z
            .string()
            .min(1)
            .max(255)
            .optional()
            .meta({ description: 'A retry with it gets the first roll again' }),
        }),
        body: rollRequest,
        response: { 201: rollAnswer },
      },
    },
    async (request, reply) => {
      const answer = await visits.write(credentialsOf(request), async (visit) =>
        detailOf(
          await rollOnce(visit, request.body, request.headers['idempotency-key']),
          await visit.state(),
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
        summary: 'Get a page of the log, newest first',
        params: inCampaign,
        querystring: z.strictObject({
          limit: z.coerce.number().int().min(1).max(200).default(50),
          before: id.optional().meta({ description: 'The `next` of the page before' }),
        }),
        response: { 200: listOf(rollRow).extend({ next: z.string().nullable() }) },
      },
    },
    (request) =>
      visits.read(credentialsOf(request), async (visit) => {
        const { rolls, next } = await pageOfLog(visit, request.query.limit, request.query.before);
        const state = await visit.state();
        return { items: rolls.map((roll) => detailOf(roll, state)), next };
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
      visits.read(credentialsOf(request), async (visit) =>
        detailOf(await findRoll(visit, request.params.id), await visit.state()),
      ),
  );
}
