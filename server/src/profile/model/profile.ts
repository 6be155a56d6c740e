/** One version of a profile file, as the rules and the editor features read it. */
import type * as TS from 'typescript';
import { query } from '../../core/files/files';
import { ts } from '../../core/runtime/libraries';
import type { Span, TextFile } from '../../core/text/textFile';
import { SDK_MODULE } from '../upstream/modules';
import { Resolver } from './resolver';
import { exportsOf, moduleReferences, type Exports, type ModuleReference } from './syntax/modules';
import { unwrapped } from './syntax/nodes';
import { Source } from './syntax/source';
import {
  given,
  isCallOf,
  lacks,
  nonBlankStringOf,
  objectOf,
  type ObjectValue,
  type Property,
  type SdkCall,
  type Value,
} from './values';

export type Style = 'sdk' | 'legacy';

export const DEFINE_PROFILE = 'defineAgentProfile';

export class Profile extends Source {
  readonly resolver = new Resolver(this);
  readonly imports: readonly ModuleReference[] = moduleReferences(this);
  readonly exports: Exports = exportsOf(this);
  readonly style: Style = this.imports.some(({ specifier }) => `${specifier.text}/`.startsWith(`${SDK_MODULE}/`))
    ? 'sdk'
    : 'legacy';
  /** Undefined when there is none, or it comes from another module. */
  readonly defaultExport: Value | undefined;
  /** The argument of the exported `defineAgentProfile` call, or the exported object. */
  readonly definition: ObjectValue | undefined;
  /** Where a finding about the whole definition stands: the name `defineAgentProfile`, or the object's brace. */
  readonly call: Span;

  constructor(file: TextFile) {
    super(file);
    const local = this.exports.byName.get('default')?.local;
    this.defaultExport = local && this.resolve(local);
    const value = this.defaultExport ?? (this.errors.length > 0 ? this.callsOf(DEFINE_PROFILE)[0] : undefined);
    const isCall = isCallOf(value, DEFINE_PROFILE);
    this.definition = objectOf(isCall ? value.items[0]?.value : value);
    this.call = isCall ? this.nameSpan(value.node.expression) : value ? this.headSpan(value.node) : file.line(0);
  }

  get path(): string {
    return this.file.path;
  }

  resolve(node: TS.Node): Value {
    return this.resolver.resolve(node);
  }

  /** A member of the definition that is given. */
  member(name: string): Property | undefined {
    return given(this.definition, name);
  }

  /** Whether the definition is known not to have a member. */
  lacks(name: string): boolean {
    return this.definition !== undefined && lacks(this.definition, name);
  }

  /** A property of the manifest that is given. */
  manifest(name: 'key' | 'name' | 'description' | 'version'): Property | undefined {
    return given(objectOf(this.member('manifest')?.value), name);
  }

  /** Undefined when it is blank, or does not resolve. */
  get key(): string | undefined {
    return nonBlankStringOf(this.manifest('key')?.value);
  }

  /** Every call of an SDK function, wherever it stands. */
  callsOf(name: string): SdkCall[] {
    return this.calls.map((call) => this.resolve(call)).filter((value) => isCallOf(value, name));
  }

  /** The last name of `a.b.c`. */
  nameSpan(expression: TS.Node): Span {
    const node = unwrapped(expression);
    return this.span(ts.isPropertyAccessExpression(node) ? node.name : node);
  }

  /** A node, or of one that spans lines only the first, so that a finding does not underline a page. */
  headSpan(node: TS.Node): Span {
    const { start, end } = this.span(node);
    return { start, end: Math.min(end, this.file.lineAt(start).end) };
  }

  /** Where a finding about a node or a span goes. */
  at(where: TS.Node | Span): { readonly path: string; readonly span: Span } {
    return { path: this.path, span: 'kind' in where ? this.headSpan(where) : where };
  }
}

/** Undefined for a file that cannot be read. It holds a syntax tree: where `summaryOf` is enough, use that. */
export const profileAt = query(
  (files, path): Profile | undefined => {
    const file = files.read(path);
    return file && new Profile(file);
  },
  { heavy: true },
);

/** Makes a part of the model that is worked out on first use, once for each version of a file. */
export function partOf<T>(compute: (profile: Profile) => T): (profile: Profile) => T {
  const parts = new WeakMap<Profile, { readonly value: T }>();
  return (profile) => {
    const part = parts.get(profile) ?? { value: compute(profile) };
    parts.set(profile, part);
    return part.value;
  };
}
