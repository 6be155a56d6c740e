/** One version of a profile and its helper files, as the rules and the editor features read it. */
import type * as TS from 'typescript';
import { query, type Files } from '../../core/files/files';
import { isInside } from '../../core/paths';
import { ts } from '../../core/runtime/libraries';
import { TextFile, type Span } from '../../core/text/textFile';
import { styleOf, type Style } from '../upstream/generations';
import { rootOf } from '../upstream/layouts';
import { Helpers, type FindHelper } from './helpers';
import { fileOfImport, isScriptName, targetOfImport } from './moduleFiles';
import { Resolver } from './resolver';
import type { ModuleReference } from './syntax/modules';
import { unwrapped } from './syntax/nodes';
import { Source, sourceAt, sourceOf, type FileSpan } from './syntax/source';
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

export const DEFINE_PROFILE = 'defineAgentProfile';

export class Profile extends Source {
  readonly helpers: Helpers;
  /** This file, then each helper that parses. */
  readonly sources: readonly Source[];
  readonly resolver: Resolver;
  readonly style: Style;
  /** The value of the default export. Undefined if there is none, or it comes from a module that is not followed. */
  readonly defaultExport: Value | undefined;
  /** The argument of the exported `defineAgentProfile` call, or the exported object. */
  readonly definition: ObjectValue | undefined;
  /**
   * Where a finding about the whole definition stands, always in this file: the name `defineAgentProfile`, the object's
   * brace, or the export of a definition that a helper makes.
   */
  readonly call: FileSpan;
  /** The cache of `partOf`. A `WeakMap` instead would keep each keystroke's syntax tree until a full collection. */
  readonly parts = new Map<unknown, unknown>();

  constructor(file: TextFile, findHelper: FindHelper = () => undefined) {
    super(file);
    this.helpers = new Helpers(this, findHelper);
    this.sources = [this, ...this.helpers.all.filter(({ isSound }) => isSound)];
    this.resolver = new Resolver(this, this.helpers);
    this.style = styleOf(this.everyImport.map(({ specifier }) => specifier.text));
    // Names past the limit of nesting have no bindings, so the export of such a file is not resolved.
    const exported = this.tooDeepAt === undefined ? this.helpers.exported(this, 'default') : undefined;
    this.defaultExport = exported?.kind === 'local' ? this.resolve(exported.node) : undefined;
    const value =
      this.defaultExport ??
      (this.errors.length > 0 && this.tooDeepAt === undefined ? this.callsOf(DEFINE_PROFILE)[0] : undefined);
    this.definition = objectOf(isCallOf(value, DEFINE_PROFILE) ? value.items[0]?.value : value);
    this.call = this.#callSpan(value);
  }

  /** The imports of this file and of its helpers. */
  get everyImport(): ModuleReference[] {
    return this.sources.flatMap(({ imports }) => imports);
  }

  /** Whether a node is written in this file, and not in a helper. */
  holds(node: TS.Node): boolean {
    return sourceOf(node) === this;
  }

  resolve(node: TS.Node): Value {
    return this.resolver.resolve(node);
  }

  /** A member of the definition, unless it is missing or `undefined`. */
  member(name: string): Property | undefined {
    return given(this.definition, name);
  }

  /** Whether the definition is known not to have a member. */
  lacks(name: string): boolean {
    return this.definition !== undefined && lacks(this.definition, name);
  }

  /** A property of the manifest, unless it is missing or `undefined`. */
  manifest(name: 'key' | 'name' | 'description' | 'version'): Property | undefined {
    return given(objectOf(this.member('manifest')?.value), name);
  }

  /** The manifest's key. Undefined when it is blank, or does not resolve. */
  get key(): string | undefined {
    return nonBlankStringOf(this.manifest('key')?.value);
  }

  /** Every call of an SDK function, in this file and its helpers. */
  callsOf(name: string): SdkCall[] {
    const calls = this.sources.flatMap((source) => source.calls);
    return calls.map((call) => this.resolve(call)).filter((value) => isCallOf(value, name));
  }

  /** Where a finding about a node or a span goes. */
  at(where: TS.Node | FileSpan): { readonly path: string; readonly span: Span } {
    const { path, start, end } = 'kind' in where ? this.headSpan(where) : where;
    return { path, span: { start, end } };
  }

  #callSpan(value: Value | undefined): FileSpan {
    if (!value || !this.holds(value.node)) {
      const statement = this.exports.byName.get('default')?.statement;
      const { start, end } = this.file.line(0);
      return statement ? this.headSpan(statement) : { path: this.path, start, end };
    }
    if (!isCallOf(value, DEFINE_PROFILE)) return this.headSpan(value.node);
    const callee = unwrapped(value.node.expression);
    return this.span(ts.isPropertyAccessExpression(callee) ? callee.name : callee);
  }
}

/** Makes a `FindHelper` that follows relative imports inside the profile's root, or anywhere for a loose file. */
export function helperFinder(files: Files, profilePath: string): FindHelper {
  const root = rootOf(profilePath);
  return (importer, specifier) => {
    const target = targetOfImport(importer.path, specifier);
    const isFollowed = root === undefined ? !target.includes('/node_modules/') : isInside(target, root);
    const path = isFollowed ? fileOfImport(files, target) : undefined;
    if (path === undefined || !isScriptName(path)) return undefined;
    // A file that cannot be read still counts as a helper, so that the core reports why it cannot be read.
    return sourceAt(files, path) ?? new Source(new TextFile(path, ''));
  };
}

/** Parses the profile at a path, if it can be read. It keeps a syntax tree, so prefer `summaryOf` where enough. */
export const profileAt = query(
  (files, path): Profile | undefined => {
    const file = files.read(path);
    return file && new Profile(file, helperFinder(files, path));
  },
  { heavy: true },
);

/** Makes a part of the model that is worked out on first use, once for each version of a file. */
export function partOf<T>(compute: (profile: Profile) => T): (profile: Profile) => T {
  return (profile) => {
    if (!profile.parts.has(compute)) profile.parts.set(compute, compute(profile));
    return profile.parts.get(compute) as T;
  };
}
