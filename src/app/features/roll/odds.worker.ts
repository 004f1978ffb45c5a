import { distributionOf } from '../../../domain/rulesets/odds.js';
import type { RollRecipe } from '../../../domain/rulesets/ruleset.js';

// Off the main thread, since a slow phone can take a second over what a laptop does in a fifth of one.
addEventListener('message', ({ data }: MessageEvent<RollRecipe>) => postMessage(distributionOf(data)));
