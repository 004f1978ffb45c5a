import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

/** MDN's table of which browser version has which feature. Node 20 warns about JSON that is imported. */
export const compatData = require('@mdn/browser-compat-data');

/** What the rules of this folder share. `settings.oldestBrowsers` maps MDN's browser names to versions. */
export const RULE_META = {
  type: 'problem',
  schema: [],
  messages: { unsupported: '{{name}} is missing from {{browsers}}.' },
};

/**
 * The oldest supported browsers that lack a feature, as in `safari 16.4`. A feature that MDN does not list
 * is lacking nowhere. One that needs a vendor prefix counts only if `prefixes` has that prefix.
 */
export function browsersWithout(feature, oldestBrowsers, prefixes = []) {
  const support = feature?.__compat?.support ?? {};
  return Object.entries(oldestBrowsers)
    .filter(([browser, version]) => {
      const holds = ({ version_added: added, version_removed: removed, flags, prefix, alternative_name }) =>
        isAtMost(added, version) &&
        !isAtMost(removed, version) &&
        !flags &&
        !alternative_name &&
        (!prefix || prefixes.includes(prefix));
      return support[browser] && ![support[browser]].flat().some(holds);
    })
    .map((entry) => entry.join(' '));
}

/** `where` is the `node` or `loc` of the report. */
export function reportIfUnsupported(context, where, name, feature, prefixes) {
  const browsers = browsersWithout(feature, context.settings.oldestBrowsers, prefixes).join(', ');
  if (browsers) context.report({ ...where, messageId: 'unsupported', data: { name, browsers } });
}

/** MDN writes `false` for never, `preview` for not released, and `≤37` for an uncertain first version. */
function isAtMost(version, limit) {
  return /^≤?\d/.test(version) && version.replace('≤', '').localeCompare(limit, 'en', { numeric: true }) <= 0;
}
