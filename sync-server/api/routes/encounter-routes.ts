import type { FastifyRequest } from 'fastify';
import { unfinishedEncounters } from '../../../src/domain/campaign/encounter/queries/current-encounter.js';
import { credentialsOf } from '../../http/input.js';
import type { ApiRequests } from '../api-requests.js';
import { readEncounter, writeToEncounter, type EncounterWrite } from '../encounter-writes.js';
import { id, idempotencyHeaders, inCampaign, itemOfCampaign, listOf } from '../shapes/common.js';
import {
  damageBody,
  encounter,
  encounterOf,
  initiativeBody,
  nextTurnBody,
  type EncounterAnswer,
} from '../shapes/encounters.js';
import type { ApiScope } from './scope.js';

const ENCOUNTERS = '/campaigns/:campaign/encounters';
const COMBATANT = `${ENCOUNTERS}/:id/combatants/:combatant`;

const onEncounter = { params: itemOfCampaign, headers: idempotencyHeaders, response: { 200: encounter } };
const onCombatant = { ...onEncounter, params: itemOfCampaign.extend({ combatant: id }) };

export function addEncounterRoutes(api: ApiScope, apiRequests: ApiRequests): void {
  const write = (request: FastifyRequest, asked: EncounterWrite): Promise<EncounterAnswer> =>
    apiRequests.write(credentialsOf(request), (caller) =>
      writeToEncounter(caller, asked, request.headers['idempotency-key'] as string | undefined),
    );

  api.get(
    ENCOUNTERS,
    {
      schema: {
        operationId: 'listEncounters',
        summary: 'List the encounters that have not ended, the one on the table first',
        params: inCampaign,
        response: { 200: listOf(encounter) },
      },
    },
    (request) =>
      apiRequests.read(credentialsOf(request), async (caller) => {
        const state = await caller.state();
        return { items: unfinishedEncounters(state).map((each) => encounterOf(state, each, caller.actor)) };
      }),
  );

  api.get(
    `${ENCOUNTERS}/:id`,
    {
      schema: {
        operationId: 'getEncounter',
        summary: 'Get an encounter',
        params: itemOfCampaign,
        response: { 200: encounter },
      },
    },
    (request) =>
      apiRequests.read(credentialsOf(request), (caller) => readEncounter(caller, request.params.id)),
  );

  api.put(
    `${COMBATANT}/initiative`,
    {
      schema: {
        operationId: 'setInitiative',
        summary: 'Set a combatant’s initiative',
        ...onCombatant,
        body: initiativeBody,
      },
    },
    (request) => write(request, { type: 'initiative', ...request.params, ...request.body }),
  );

  api.delete(
    `${COMBATANT}/initiative`,
    { schema: { operationId: 'clearInitiative', summary: 'Clear a combatant’s initiative', ...onCombatant } },
    (request) => write(request, { type: 'initiative', ...request.params, initiative: null }),
  );

  api.post(
    `${COMBATANT}/damage`,
    {
      schema: {
        operationId: 'dealDamage',
        summary: 'Deal damage to a combatant, after its resistances',
        ...onCombatant,
        body: damageBody,
      },
    },
    (request) => write(request, { type: 'damage', ...request.params, damage: request.body }),
  );

  api.post(
    `${ENCOUNTERS}/:id/start`,
    { schema: { operationId: 'startRound', summary: 'Start a round that is being set up', ...onEncounter } },
    (request) => write(request, { type: 'start', ...request.params }),
  );

  api.post(
    `${ENCOUNTERS}/:id/next-turn`,
    { schema: { operationId: 'nextTurn', summary: 'Pass the turn', ...onEncounter, body: nextTurnBody } },
    (request) => write(request, { type: 'next-turn', ...request.params, from: request.body?.from }),
  );
}
