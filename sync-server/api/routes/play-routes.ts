import * as z from 'zod';
import { spendResource } from '../../../src/domain/campaign/resources/resource-commands.js';
import { buildCharacter, planBuild } from '../../../src/domain/campaign/workflows/build-character.js';
import { editState } from '../../../src/domain/campaign/workflows/edit-state.js';
import { openConditionsOf, rest } from '../../../src/domain/campaign/workflows/rest.js';
import { existing } from '../../../src/domain/changes/command.js';
import { looseName } from '../../../src/domain/changes/names.js';
import { unwrap } from '../../../src/domain/result.js';
import { credentialsOf } from '../../http/input.js';
import type { ApiRequests } from '../api-requests.js';
import { inCampaign, itemOfCampaign, listOf } from '../shapes/common.js';
import {
  characterState,
  characterStateOf,
  plannedSkill,
  resource,
  resourceOf,
  restBody,
  scoresBody,
  stateEdits,
} from '../shapes/play.js';
import type { ApiScope } from './scope.js';

const CHARACTER = '/campaigns/:campaign/characters/:id';

/** Routes for what changes in play: a character's state and level, spending, and rests. */
export function addPlayRoutes(api: ApiScope, apiRequests: ApiRequests): void {
  api.get(
    `${CHARACTER}/state`,
    {
      schema: {
        operationId: 'getCharacterState',
        summary: 'Get a character’s health, conditions and chips',
        params: itemOfCampaign,
        response: { 200: characterState },
      },
    },
    (request) =>
      apiRequests.read(credentialsOf(request), async (caller) => {
        const state = await caller.state();
        return characterStateOf(state, existing(state, 'character', request.params.id).id);
      }),
  );

  api.patch(
    `${CHARACTER}/state`,
    {
      schema: {
        operationId: 'editCharacterState',
        summary: 'Change a character’s health, conditions and chips',
        params: itemOfCampaign,
        body: stateEdits,
        response: { 200: characterState },
      },
    },
    (request) =>
      apiRequests.write(credentialsOf(request), async (caller) => {
        await caller.run(editState(request.params.id, request.body));
        return characterStateOf(await caller.state(), request.params.id);
      }),
  );

  api.post(
    `${CHARACTER}/scores`,
    {
      schema: {
        operationId: 'setScores',
        summary: 'Work out a 5e character’s rolls from its scores and level',
        params: itemOfCampaign,
        body: scoresBody,
        response: { 200: listOf(plannedSkill) },
      },
    },
    (request) =>
      apiRequests.write(credentialsOf(request), async (caller) => {
        const { proficiencies = {}, jackOfAllTrades = false, ...numbers } = request.body;
        const build = { ...numbers, proficiencies, jackOfAllTrades };
        const items = unwrap(planBuild(await caller.state(), request.params.id, build));
        await caller.run(buildCharacter(request.params.id, build));
        return { items };
      }),
  );

  api.post(
    '/campaigns/:campaign/resources/:id/spend',
    {
      schema: {
        operationId: 'spendResource',
        summary: 'Spend some of a resource, or gain some with a negative amount',
        params: itemOfCampaign,
        body: z.strictObject({ amount: z.number() }),
        response: { 200: resource },
      },
    },
    (request) =>
      apiRequests.write(credentialsOf(request), async (caller) => {
        await caller.run(spendResource(request.params.id, request.body.amount));
        return resourceOf(existing(await caller.state(), 'resource', request.params.id));
      }),
  );

  api.post(
    '/campaigns/:campaign/rests',
    {
      schema: {
        operationId: 'rest',
        summary: 'Rest some characters',
        params: inCampaign,
        body: restBody,
        response: { 204: z.undefined() },
      },
    },
    async (request, reply) => {
      const { length, characterIds, endConditions = [] } = request.body;
      const [characters, names] = [[...new Set(characterIds)], endConditions.map(looseName)];
      await apiRequests.write(credentialsOf(request), (caller) =>
        caller.run((context) => {
          const ended = openConditionsOf(context.state, characters).filter(({ name }) =>
            names.includes(looseName(name)),
          );
          return rest(characters, length, ended)(context);
        }),
      );
      return reply.status(204).send();
    },
  );
}
