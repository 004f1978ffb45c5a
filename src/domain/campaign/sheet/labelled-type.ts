import type { PlayRules } from '../../rulesets/play-rules.js';

/** A skill that is only damage dice has its type as their label, as in `8d6[fire]`. Empty for none or several. */
export function labelledTypeOf({ damageTypes }: PlayRules, expression: string): string {
  const [type = '', another] = damageTypes.filter((each) => expression.toLowerCase().includes(`[${each}]`));
  return another ? '' : type;
}

export function withLabelledType({ damageTypes }: PlayRules, expression: string, type: string): string {
  const plain = expression.replace(/\[([^[\]]*)\]/g, (whole, label: string) =>
    damageTypes.includes(label.toLowerCase()) ? '' : whole,
  );
  return type ? `${plain.replace(/\[[^[\]]*\]$/, '')}[${type}]` : plain;
}
