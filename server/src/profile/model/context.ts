/** Where a profile has its `ctx`, and what the schemas promise of it. */
import type * as TS from 'typescript';
import { ts } from '../../core/runtime/libraries';
import { isWritten } from './mutation';
import { partOf, type Profile } from './profile';
import { shapeOf, type Shape } from './shapes';
import { accessedName, isAccess, isCast, isWrapper, type Access, type FunctionNode } from './syntax/nodes';
import type { Binding } from './syntax/scopes';
import { functionOf, valueAt } from './values';

/** A part of `ctx` that a schema describes. */
export interface Input {
  readonly path: readonly string[];
  /** The member of the definition that declares the schema. */
  readonly member: string;
}

export const INPUTS: readonly Input[] = [
  { path: ['initial'], member: 'initialSchema' },
  { path: ['invocation', 'payload'], member: 'payloadSchema' },
  { path: ['settings'], member: 'settingsForm' },
];

export function shapeOfInput(profile: Profile, { member }: Input): Shape {
  const value = profile.member(member)?.value;
  return shapeOf(member === 'settingsForm' ? valueAt(value, 'schema') : value);
}

/** The profile's `context` and `prepare` functions. */
export function promptFunctionsOf(profile: Profile): FunctionNode[] {
  return ['context', 'prepare'].flatMap((name) => functionOf(profile.member(name)?.value) ?? []);
}

/** A function's parameters, without a `this` parameter, which only declares a type. */
export function parametersOf({ parameters }: FunctionNode): TS.ParameterDeclaration[] {
  return parameters.filter(({ name }) => !ts.isIdentifier(name) || name.text !== 'this');
}

/** The binding of a parameter. Undefined unless it has a plain name and is never reassigned. */
export function parameterAt(profile: Profile, owner: FunctionNode, index = 0): Binding | undefined {
  const parameter = parametersOf(owner)[index];
  const binding = parameter && !parameter.dotDotDotToken ? profile.bindingOf(parameter.name) : undefined;
  return binding && !binding.isRedeclared && !binding.references.some(isWritten) ? binding : undefined;
}

/** The node with the wrappers around it. It stops at a cast, by which the author says that they know better. */
function uncast(node: TS.Node): TS.Node {
  let outer = node;
  while (isWrapper(outer.parent) && !isCast(outer.parent)) outer = outer.parent;
  return outer;
}

/** The access `node.name` or `node["name"]` around a node, unless a cast stands between. */
export function memberAccessOn(node: TS.Node): Access | undefined {
  const outer = uncast(node);
  const { parent } = outer;
  return isAccess(parent) && parent.expression === outer && accessedName(parent) ? parent : undefined;
}

/** Each place where this path of names is read on a binding. */
export function readsOf({ references }: Binding, path: readonly string[]): TS.Node[] {
  const step = (node: TS.Node | undefined, name: string): TS.Node | undefined => {
    const access = node && memberAccessOn(node);
    return access && accessedName(access)?.text === name ? access : undefined;
  };
  return references.flatMap((reference) => path.reduce<TS.Node | undefined>(step, reference) ?? []);
}

/** A parameter of one of the author's functions that is given `ctx` in at least one call. */
interface Receiver {
  readonly callee: Binding;
  /** How many of the callee's uses are calls that pass `ctx`. */
  calls: number;
  /** The parameters to which this one passes `ctx` on. */
  readonly passesTo: Set<Binding>;
}

function receiverOf(profile: Profile, use: TS.Identifier): { callee: Binding; parameter: Binding } | undefined {
  const argument = uncast(use);
  const call = argument.parent;
  if (!ts.isCallExpression(call) || call.arguments.some(ts.isSpreadElement)) return undefined;
  const callee = profile.helpers.originOf(call.expression);
  const helper = callee && functionOf(profile.resolve(call.expression));
  const parameter = helper && parameterAt(profile, helper, call.arguments.indexOf(argument as TS.Expression));
  // Under an alias, the function has uses that this name does not show.
  const isOwnName = helper && callee && ts.findAncestor(helper, (node) => node === callee.declaration);
  return parameter && isOwnName ? { callee, parameter } : undefined;
}

export interface ContextParameters {
  /** The parameters that always hold `ctx`: of `context`, `prepare` and each function that gets nothing else. */
  readonly certain: ReadonlySet<Binding>;
  /** `certain`, plus the parameters that are given `ctx` in some calls and other things in others. */
  readonly possible: ReadonlySet<Binding>;
}

export const contextParametersOf = partOf((profile): ContextParameters => {
  const own = promptFunctionsOf(profile).flatMap((owner) => parameterAt(profile, owner) ?? []);
  const possible = new Set(own);
  const receivers = new Map<Binding, Receiver>();
  for (const holder of possible) {
    for (const use of holder.references) {
      const found = receiverOf(profile, use);
      if (!found || own.includes(found.parameter)) continue;
      const receiver = receivers.get(found.parameter) ?? { callee: found.callee, calls: 0, passesTo: new Set() };
      receiver.calls++;
      receivers.set(found.parameter, receiver);
      receivers.get(holder)?.passesTo.add(found.parameter);
      possible.add(found.parameter);
    }
  }
  const doubtful = new Set<Binding>();
  for (const [parameter, { callee, calls }] of receivers) {
    const uses = profile.helpers.usesOf(callee).filter(({ parent }) => !ts.isExportAssignment(parent));
    if (calls < uses.length) doubtful.add(parameter);
  }
  for (const parameter of doubtful) for (const next of receivers.get(parameter)?.passesTo ?? []) doubtful.add(next);
  return { possible, certain: new Set([...possible].filter((parameter) => !doubtful.has(parameter))) };
});
