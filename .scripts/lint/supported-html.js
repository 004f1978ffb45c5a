import { compatData, reportIfUnsupported, RULE_META } from './compat-data.js';

const { api, html } = compatData;

/** These hints are for phones, and a browser that ignores one loses nothing. */
const OPTIONAL = new Set(['autocapitalize', 'autocorrect', 'playsinline']);

/** Reports elements, attributes and events in Angular templates that the oldest browsers lack. */
export const supportedHtml = {
  meta: RULE_META,
  create(context) {
    const { convertNodeSourceSpanToLoc } = context.sourceCode.parserServices;
    const check = ({ sourceSpan }, name, feature) =>
      reportIfUnsupported(context, { loc: convertNodeSourceSpanToLoc(sourceSpan) }, name, feature);
    return {
      Element(element) {
        const tag = html.elements[element.name];
        if (!tag) return;
        check(element, `<${element.name}>`, tag);
        for (const attribute of [...element.attributes, ...element.inputs]) {
          const name = attribute.name.toLowerCase();
          if (!OPTIONAL.has(name)) check(attribute, name, tag[name] ?? html.global_attributes[name]);
        }
        for (const output of element.outputs) {
          const key = `${output.name}_event`;
          check(output, `(${output.name})`, api.HTMLElement[key] ?? api.Element[key]);
        }
      },
    };
  },
};
