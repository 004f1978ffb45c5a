/** Matches the defensive bonus: the number that is marked DB, or else the last one that is not marked AT. */
export function defensiveBonusPattern(defence: string): RegExp {
  return /db\W*\d|\d\s*db/i.test(defence)
    ? /(?<=db[\s:+]*)-?\d+|(?<!\d)-?\d+(?=\s*db(?![\s:+-]*\d))/i
    : /(?<!\d|at[\s:]*)-?\d+(?=\D*$|\W*at\W*\d+\D*$)/i;
}
