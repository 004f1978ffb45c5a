import { browsersWithout, compatData, reportIfUnsupported, RULE_META } from './compat-data.js';

const INTERFACES = { ...compatData.api, ...compatData.javascript.builtins };
const PLATFORM_TYPES = /node_modules\/(typescript\/lib|@types\/node)\//;

let suspects;

/** Asking for a type is slow, so it is done only for the names that some interface has too recently. */
function suspectNames(oldestBrowsers) {
  return (suspects ??= new Set(
    [INTERFACES, ...Object.values(INTERFACES)]
      .flatMap((members) => Object.entries(members))
      .filter(([, feature]) => browsersWithout(feature, oldestBrowsers).length > 0)
      .map(([name]) => name.replace(/_static$/, '')),
  ));
}

function isFromPlatform(symbol) {
  return symbol?.declarations?.some((each) => PLATFORM_TYPES.test(each.getSourceFile().fileName)) ?? false;
}

/** MDN's names for a type and for all that it extends, nearest first. */
function interfaceNames(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(interfaceNames);
  const own = isFromPlatform(type.symbol) ? [type.symbol.name.replace(/^Readonly|Constructor$/g, '')] : [];
  return [...own, ...((type.target ?? type).getBaseTypes?.() ?? []).flatMap(interfaceNames)];
}

function globalFeature(name) {
  return INTERFACES[name] ?? INTERFACES.Window[name];
}

/** Reports globals, members and events of JavaScript and the web that the oldest browsers lack. It needs types. */
export const supportedApis = {
  meta: RULE_META,
  create(context) {
    const { parserServices: services, scopeManager } = context.sourceCode;
    const checker = services.program.getTypeChecker();
    const names = suspectNames(context.settings.oldestBrowsers);

    function checkMember(node, object, name) {
      if (!names.has(name)) return;
      const type = checker.getApparentType(services.getTypeAtLocation(object).getNonNullableType());
      const isClass =
        object.type === 'Identifier' &&
        object.name in INTERFACES &&
        isFromPlatform(services.getSymbolAtLocation(object));
      for (const owner of isClass ? [object.name] : interfaceNames(type)) {
        const members = INTERFACES[owner] ?? {};
        const feature =
          (isClass && members[`${name}_static`]) ||
          (owner === 'Window' ? globalFeature(name) : members[name]);
        if (feature) return reportIfUnsupported(context, { node }, `${owner}.${name}`, feature);
      }
    }

    return {
      MemberExpression({ object, property, computed }) {
        checkMember(property, object, computed ? property.value : property.name);
      },
      'ObjectPattern > Property'({ key, parent }) {
        checkMember(key, parent, key.name);
      },
      'CallExpression[callee.property.name="addEventListener"]'({ callee, arguments: [type] }) {
        checkMember(type, callee.object, `${type.value}_event`);
      },
      'CallExpression[callee.name="addEventListener"]'({ arguments: [type] }) {
        reportIfUnsupported(context, { node: type }, type.value, INTERFACES.Window[`${type.value}_event`]);
      },
      Program() {
        const { through, variables } = scopeManager.globalScope;
        const references = [...through, ...variables.flatMap((variable) => variable.references)];
        for (const { identifier: node, isValueReference } of references)
          if (isValueReference && names.has(node.name))
            reportIfUnsupported(context, { node }, node.name, globalFeature(node.name));
      },
    };
  },
};
