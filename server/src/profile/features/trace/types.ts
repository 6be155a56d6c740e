/** What an author's type says of where a value comes from. A type that says nothing gives no lead. */
import type * as TS from 'typescript';
import { ts } from '../../../core/runtime/libraries';
import type { Profile } from '../../model/profile';
import { nameText } from '../../model/syntax/nodes';
import { sourceOf } from '../../model/syntax/source';
import { ITEM, leadsInto, leadsTo, type Lead, type Path } from './lead';
import { writtenSchemasOf } from './schemas';

const CONTEXT_TYPES = ['ProfilePrepareContext', 'AgentRuntimeHookContext', 'SidecarContext'];
/** The utility types that have the members of their first argument, or some of them. */
export const MAPPED_TYPES = ['NonNullable', 'Readonly', 'Partial', 'Required', 'Pick', 'Omit'];

export function lastName(name: TS.EntityName): string {
  return ts.isIdentifier(name) ? name.text : name.right.text;
}

/** The top-level declaration of a name in a type, which has no binding: the same file's, else the only one. */
function declarationOf(profile: Profile, name: TS.EntityName, isType: boolean): TS.Node | undefined {
  const declaredBy = (statement: TS.Statement): readonly (TS.Node & { readonly name: TS.Node })[] => {
    if (!isType) return ts.isVariableStatement(statement) ? statement.declarationList.declarations : [];
    return ts.isTypeAliasDeclaration(statement) || ts.isInterfaceDeclaration(statement) ? [statement] : [];
  };
  const all = profile.sources
    .flatMap(({ tree }) => tree.statements.flatMap(declaredBy))
    .filter((each) => nameText(each.name) === lastName(name));
  return all.find((each) => sourceOf(each) === sourceOf(name)) ?? (all.length === 1 ? all[0] : undefined);
}

/** The leads of `Static<typeof SCHEMA>`: each place in the inputs where that schema stands. */
function leadsOfSchema(profile: Profile, name: TS.EntityName, below: Path): Lead[] {
  const declaration = declarationOf(profile, name, false);
  const initializer = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  const schema = initializer && profile.resolve(initializer).node;
  return writtenSchemasOf(profile)
    .filter(({ value }) => value.node === schema)
    .map(({ input, names }) => ({ kind: 'context', path: [...input.path, ...names, ...below], isTyped: true }));
}

function leadsOfReference(profile: Profile, { typeName, typeArguments }: TS.TypeReferenceNode, below: Path): Lead[] {
  const name = lastName(typeName);
  const first = typeArguments?.[0];
  if (CONTEXT_TYPES.includes(name)) return [{ kind: 'context', path: below, isTyped: true }];
  if (MAPPED_TYPES.includes(name)) return leadsTo([first], below);
  if (name === 'Array' || name === 'ReadonlyArray') return below[0] === ITEM ? leadsTo([first], below.slice(1)) : [];
  if (name === 'Static' && first && ts.isTypeQueryNode(first)) return leadsOfSchema(profile, first.exprName, below);
  return leadsTo([declarationOf(profile, typeName, true)], below);
}

/** The leads of a type. Undefined for a node that is no type. */
export function leadsOfType(profile: Profile, node: TS.Node, below: Path): Lead[] | undefined {
  if (ts.isTypeLiteralNode(node) || ts.isInterfaceDeclaration(node)) {
    const members = node.members.filter(ts.isPropertySignature).filter(({ name }) => nameText(name) === below[0]);
    return members.flatMap(({ name, type }) => leadsInto(name, type, below));
  }
  if (ts.isTypeAliasDeclaration(node) || ts.isParenthesizedTypeNode(node) || ts.isTypeOperatorNode(node))
    return leadsTo([node.type], below);
  if (ts.isUnionTypeNode(node) || ts.isIntersectionTypeNode(node)) return leadsTo(node.types, below);
  if (ts.isArrayTypeNode(node)) return below[0] === ITEM ? leadsTo([node.elementType], below.slice(1)) : [];
  if (ts.isIndexedAccessTypeNode(node)) {
    const { indexType: index, objectType } = node;
    const name = ts.isLiteralTypeNode(index) && ts.isStringLiteralLike(index.literal) ? index.literal.text : ITEM;
    return leadsTo([objectType], [name, ...below]);
  }
  if (ts.isTypeReferenceNode(node)) return leadsOfReference(profile, node, below);
  return ts.isTypeNode(node) ? [] : undefined;
}
