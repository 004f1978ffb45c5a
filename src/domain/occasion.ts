import * as z from 'zod/mini';

const SAME_OCCASION_WITHIN = 30 * 60_000;

/** One rest or turn, numbered within its series so that two devices which record it apart give it one number. */
export const occasionSchema = z.strictObject({
  /** `rest`, or for turns the id of the encounter. */
  series: z.string().check(z.maxLength(40)),
  number: z.int().check(z.nonnegative()),
  at: z.int(),
});

export type Occasion = z.infer<typeof occasionSchema>;

/** The time limit lets a device that has been away for long have a rest of its own under an old number. */
export function isRepeatOf(last: Occasion | undefined, next: Occasion): boolean {
  return (
    last?.series === next.series &&
    next.number <= last.number &&
    Math.abs(next.at - last.at) < SAME_OCCASION_WITHIN
  );
}

export function nextRest(last: Occasion | undefined, now: number): Occasion {
  return { series: 'rest', number: Math.min((last?.number ?? 0) + 1, Number.MAX_SAFE_INTEGER), at: now };
}
