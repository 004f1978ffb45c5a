import postcss from 'postcss';
import { compatData, reportIfUnsupported, RULE_META } from './compat-data.js';

const { properties, selectors, types, 'at-rules': atRules } = compatData.css;

/** MDN lists a function or a unit either by itself or under the type of value that it gives. */
const FUNCTIONS = {
  ...types.color,
  ...types.image,
  ...types.gradient,
  ...types['easing-function'],
  ...types,
};

/** The build adds this prefix to these properties. */
const AUTO_PREFIXED = /^(appearance|backdrop-filter|mask.*|text-size-adjust|user-select)$/;

/** A browser that ignores one of these properties loses only some polish or speed. */
const OPTIONAL =
  /^(-webkit-tap-highlight-color|contain-intrinsic-.*|content-visibility|cursor|resize|scrollbar-(color|width)|text-wrap)$/;

const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);

/** The features that one node of a style sheet uses, as `[name, MDN's entry, prefixes]`. */
function featuresOf(node) {
  if (node.type === 'atrule')
    return [
      [`@${node.name}`, atRules[node.name]],
      ...matches(node.params, /\(([a-z-]+)/g).map((name) => [name, atRules[node.name]?.[name]]),
    ];
  if (node.type === 'rule')
    return [
      // Nesting is not checked, since the build flattens it.
      ...matches(node.selector, /:([a-z][a-z-]*)/g).map((name) => [`:${name}`, selectors[name]]),
    ];
  if (node.type !== 'decl' || OPTIONAL.test(node.prop)) return [];
  const { prop } = node;
  const value = node.value.replace(/'[^']*'|"[^"]*"|--[\w-]+/g, '');
  return [
    [prop, properties[prop], AUTO_PREFIXED.test(prop) ? ['-webkit-'] : []],
    ...(prop === 'content' && value.includes('/') ? [['content: … / …', properties.content.alt_text]] : []),
    ...matches(value, /\b([a-z][a-z-]*)(?![\w(-])/g).map((word) => [
      `${prop}: ${word}`,
      properties[prop]?.[word],
      AUTO_PREFIXED.test(prop) ? ['-webkit-'] : [],
    ]),
    ...matches(value, /([a-z][a-z-]*)\(/g).map((name) => [`${name}()`, FUNCTIONS[name]]),
    ...matches(value, /\d([a-z]+)/g).map((unit) => [`The unit ${unit}`, types.length[unit]]),
  ];
}

function isGuarded({ parent }) {
  return parent !== undefined && (parent.name === 'supports' || isGuarded(parent));
}

/** Reports CSS that the oldest browsers lack, unless it is inside `@supports`. */
export const supportedCss = {
  meta: RULE_META,
  create(context) {
    const { sourceCode } = context;
    return {
      Program() {
        postcss.parse(sourceCode.text).walk((node) => {
          if (isGuarded(node)) return;
          const loc = sourceCode.getLocFromIndex(node.source.start.offset);
          for (const feature of featuresOf(node)) reportIfUnsupported(context, { loc }, ...feature);
        });
      },
    };
  },
};

/** Lets ESLint open a style sheet. The rule parses the text itself. */
export const styleSheetParser = {
  meta: { name: 'style-sheet' },
  parse: (text) => ({
    type: 'Program',
    body: [],
    tokens: [],
    comments: [],
    range: [0, text.length],
    loc: { start: { line: 1, column: 0 }, end: { line: 1, column: 0 } },
  }),
};
