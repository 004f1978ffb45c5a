// What only a campaign needs. `Campaigns` fetches it when there is one, which keeps the first screen light.
export { foundCampaign } from '../../domain/campaign/commands/roster.js';
export { SURROUNDINGS } from './browser-surroundings.js';
export { CampaignSession } from './campaign-session.js';
export { foundersSeat } from './founders-seat.js';
export { ViewKeeper, viewRowId } from './view-keeper.js';
