/** Follows an expression to its value, as far as the code of a profile and its helpers makes that certain. */
import type * as TS from 'typescript';
import { MAX_NESTING } from '../../core/limits';
import { ts } from '../../core/runtime/libraries';
import type { Helpers, Imported } from './helpers';
import { isWritten, Mutations } from './mutation';
import { isTypeBoxModule } from './syntax/modules';
import { isAccess, isFunction, isJsx, nameText, unwrapped } from './syntax/nodes';
import { isConstant, type Binding } from './syntax/scopes';
import type { Source } from './syntax/source';
import { stringOf, type Item, type ObjectValue, type Primitive, type Property, type Value } from './values';

/** The limit of recursion. It fits the deepest file that we check, and keeps a long `const` chain off the stack. */
const MAX_DEPTH = 3 * MAX_NESTING;
/** Spreads can double a list at each step. Past this many copied entries in a file, they are unknown. */
const MAX_COPIES = 200_000;

/** The SDK functions that return their argument. */
const PASS_THROUGH = new Set(['defineProfileHome', 'defineLowCodeForm', 'defineResourcePreset', 'defineAgentRuntime']);

function unknown(node: TS.Node): Value {
  return { kind: 'unknown', node };
}

function primitive(node: TS.Node, value: Primitive): Value {
  return { kind: 'primitive', node, value };
}

/** Normalises an imported name. TypeBox 1 also exports `Type` as its default, and each builder by itself. */
function sdkName(module: string, name: string): string {
  if (!isTypeBoxModule(module) || name === '' || name === 'Type' || name === 'Value') return name;
  return name === 'default' ? 'Type' : `Type.${name}`;
}

export class Resolver {
  readonly #values = new Map<TS.Node, Value>();
  readonly #reassigned = new Map<Binding, boolean>();
  readonly #mutations: Mutations;
  #depth = 0;
  #copies = 0;

  constructor(
    private readonly source: Source,
    private readonly helpers: Helpers,
  ) {
    this.#mutations = new Mutations(source, helpers);
  }

  resolve(expression: TS.Node): Value {
    const node = unwrapped(expression);
    const known = this.#values.get(node);
    if (known) return known;
    if (this.#depth >= MAX_DEPTH) return unknown(node);
    // An expression that refers to itself finds this entry, which ends the cycle.
    this.#values.set(node, unknown(node));
    this.#depth++;
    const value = this.#compute(node);
    this.#depth--;
    this.#values.set(node, value);
    return value;
  }

  /** The members of an object literal, or the attributes of an element. */
  propertiesOf(
    members: readonly (TS.ObjectLiteralElementLike | TS.JsxAttributeLike)[],
  ): Pick<ObjectValue, 'properties' | 'open' | 'replaceable'> {
    const properties = new Map<string, Property>();
    const certain = new Set<string>();
    let open = false;
    for (const member of members) {
      const added = this.#added(member);
      if (added.open) certain.clear();
      open ||= added.open;
      for (const property of added.properties.values()) {
        properties.set(property.name, property);
        if (!added.replaceable?.has(property.name)) certain.add(property.name);
      }
    }
    return { properties, open, replaceable: new Set([...properties.keys()].filter((name) => !certain.has(name))) };
  }

  #added(member: TS.ObjectLiteralElementLike | TS.JsxAttributeLike): {
    readonly properties: { values(): Iterable<Property> };
    readonly open: boolean;
    readonly replaceable?: ReadonlySet<string>;
  } {
    if (ts.isSpreadAssignment(member) || ts.isJsxSpreadAttribute(member)) {
      const spread = this.resolve(member.expression);
      return spread.kind === 'object' && this.#mayCopy(spread.properties.size)
        ? spread
        : { properties: [], open: true };
    }
    const key = member.name;
    const name = ts.isComputedPropertyName(key)
      ? stringOf(this.resolve(key.expression))
      : (nameText(key) ?? this.source.text(key));
    if (name === undefined || name === '__proto__') return { properties: [], open: true };
    const expression = expressionOf(member);
    const value = ts.isJsxAttribute(expression) ? primitive(key, true) : this.resolve(expression);
    return { properties: [{ name, key, node: member, expression, value }], open: false };
  }

  #mayCopy(count: number): boolean {
    return (this.#copies += count) <= MAX_COPIES;
  }

  #compute(node: TS.Node): Value {
    const kinds = ts.SyntaxKind;
    if (ts.isStringLiteralLike(node)) {
      // An attribute's text may hold character references, which the compiler decodes.
      const isEncoded = ts.isJsxAttribute(node.parent) && /&#?\w+;/.test(node.text);
      return node.isUnterminated || isEncoded ? { kind: 'text', node } : primitive(node, node.text);
    }
    if (ts.isIdentifier(node)) return this.#named(node);
    if (isAccess(node)) {
      const name = ts.isPropertyAccessExpression(node) ? node.name.text : this.#keyOf(node.argumentExpression);
      return this.#member(this.resolve(node.expression), name, node);
    }
    if (ts.isCallExpression(node)) return this.#call(node);
    if (ts.isObjectLiteralExpression(node)) return { kind: 'object', node, ...this.propertiesOf(node.properties) };
    if (ts.isArrayLiteralExpression(node)) return { kind: 'array', node, items: this.#items(node.elements) };
    if (ts.isNumericLiteral(node)) return primitive(node, Number(node.text));
    if (node.kind === kinds.TrueKeyword || node.kind === kinds.FalseKeyword) {
      return primitive(node, node.kind === kinds.TrueKeyword);
    }
    if (node.kind === kinds.NullKeyword) return primitive(node, null);
    if (ts.isPrefixUnaryExpression(node) && node.operator === kinds.MinusToken) {
      const operand = this.resolve(node.operand);
      if (operand.kind === 'primitive' && typeof operand.value === 'number') return primitive(node, -operand.value);
    }
    if (ts.isTemplateExpression(node) || (ts.isTaggedTemplateExpression(node) && this.isProfileText(node))) {
      return { kind: 'text', node };
    }
    if (isFunction(node)) return { kind: 'function', node };
    if (ts.isClassLike(node)) return { kind: 'class', node };
    return isJsx(node) ? { kind: 'jsx', node } : unknown(node);
  }

  isProfileText({ tag }: TS.TaggedTemplateExpression): boolean {
    const value = this.resolve(tag);
    return value.kind === 'sdk' && value.name === 'profileText';
  }

  #keyOf(expression: TS.Node): string | undefined {
    const key = this.resolve(expression);
    return key.kind === 'primitive' ? String(key.value) : undefined;
  }

  #named(node: TS.Identifier): Value {
    const binding = this.source.bindingOf(node);
    if (!binding) return node.text === 'undefined' ? primitive(node, undefined) : unknown(node);
    if (binding.isRedeclared) return unknown(node);
    const { declaration } = binding;
    if (ts.isFunctionDeclaration(declaration) || ts.isClassDeclaration(declaration)) {
      return this.#isReassigned(binding) ? unknown(node) : this.resolve(declaration);
    }
    const value = isConstant(declaration)
      ? this.#declared(declaration)
      : this.#imported(this.helpers.imported(declaration), node);
    const canChange = value.kind === 'object' || value.kind === 'array' || value.kind === 'call';
    return value.kind === 'unknown' || (canChange && this.#mutations.mayChange(binding)) ? unknown(node) : value;
  }

  #isReassigned(binding: Binding): boolean {
    const isReassigned = this.#reassigned.get(binding) ?? binding.references.some(isWritten);
    this.#reassigned.set(binding, isReassigned);
    return isReassigned;
  }

  #declared(declaration: TS.Node): Value {
    if (ts.isVariableDeclaration(declaration) && declaration.initializer) return this.resolve(declaration.initializer);
    if (!ts.isBindingElement(declaration) || !ts.isObjectBindingPattern(declaration.parent))
      return unknown(declaration);
    if (declaration.dotDotDotToken || declaration.initializer) return unknown(declaration);
    const key = declaration.propertyName ?? declaration.name;
    return this.#member(this.#declared(declaration.parent.parent), nameText(key), key);
  }

  /** The value of an import, used at `node`. An SDK name counts as written there, whichever file imported it. */
  #imported(imported: Imported | undefined, node: TS.Node): Value {
    if (!imported) return unknown(node);
    if (imported.kind === 'namespace') return { ...imported, node };
    if (imported.kind === 'sdk') return { ...imported, node, name: sdkName(imported.module, imported.name) };
    const value = this.resolve(imported.node);
    const isOnlyPassedOn = value.kind === 'unknown' || (value.kind === 'sdk' && value.node === imported.node);
    return isOnlyPassedOn ? { ...value, node } : value;
  }

  #member(holder: Value, name: string | undefined, node: TS.Node): Value {
    if (name === undefined) return unknown(node);
    if (holder.kind === 'namespace') return this.#imported(this.helpers.exported(holder.source, name), node);
    if (holder.kind === 'sdk') {
      return { ...holder, node, name: holder.name === '' ? sdkName(holder.module, name) : `${holder.name}.${name}` };
    }
    if (holder.kind === 'array' && /^\d+$/.test(name)) {
      const isCounted = holder.items.slice(0, Number(name) + 1).every(({ value }) => value.kind !== 'spread');
      return (isCounted ? holder.items[Number(name)]?.value : undefined) ?? unknown(node);
    }
    if (holder.kind !== 'object' || holder.replaceable.has(name)) return unknown(node);
    return holder.properties.get(name)?.value ?? unknown(node);
  }

  #call(node: TS.CallExpression): Value {
    const target = unwrapped(node.expression);
    if (ts.isPropertyAccessExpression(target) && target.name.text === 'bind') {
      // We read only the key of a custom tool, and its binding has the same key.
      const tool = this.resolve(target.expression);
      if (tool.kind === 'call' && tool.name === 'defineProfileTool') return tool;
    }
    const callee = this.resolve(target);
    if (callee.kind !== 'sdk') return unknown(node);
    const items = this.#items(node.arguments);
    const first = items[0]?.value;
    if (PASS_THROUGH.has(callee.name)) return first?.kind === 'object' ? first : unknown(node);
    return { kind: 'call', node, name: callee.name, items };
  }

  #items(elements: readonly TS.Expression[]): Item[] {
    return elements.flatMap((written): Item[] => {
      if (!ts.isSpreadElement(written)) return [{ written, element: written, value: this.resolve(written) }];
      const spread = this.resolve(written.expression);
      return spread.kind === 'array' && this.#mayCopy(spread.items.length)
        ? spread.items.map((item) => ({ ...item, written }))
        : [{ written, element: written, value: { kind: 'spread', node: written, of: spread } }];
    });
  }
}

/** The expression that gives a member its value. A method, or an attribute without a value, gives itself. */
function expressionOf(member: Exclude<TS.ObjectLiteralElementLike, TS.SpreadAssignment> | TS.JsxAttribute): TS.Node {
  if (ts.isPropertyAssignment(member)) return member.initializer;
  if (ts.isShorthandPropertyAssignment(member)) return member.name;
  if (!ts.isJsxAttribute(member) || !member.initializer) return member;
  return (ts.isJsxExpression(member.initializer) ? member.initializer.expression : undefined) ?? member.initializer;
}
