import { distributionOf } from '../../../domain/rulesets/odds.js';
import type { RollRecipe } from '../../../domain/rulesets/ruleset.js';

// The odds are computed in a worker, since that can take a second on a slow phone.
addEventListener('message', ({ data }: MessageEvent<RollRecipe>) => postMessage(distributionOf(data)));
