/** `make NAME` and `just NAME`, held against that tool's file in the project root. */
import { query, type Query } from '../../../core/files/files';
import { child } from '../../../core/paths';
import type { Span } from '../../../core/text/textFile';
import type { Claim } from '../claim';
import { commandsOf, trustedClaims, type Command } from '../page/commands';
import { hasPlaceholder } from '../page/hedges';
import { spanIn } from '../page/labels';
import type { Page } from '../page/page';
import type { Repository } from '../repository/repository';
import type { Survey } from './kind';

const COMMAND = /^(make|just) (\w[\w.-]*)$/;

/** In the order in which the tool looks for them. */
const FILE_NAMES: Readonly<Record<string, readonly string[]>> = {
  make: ['GNUmakefile', 'makefile', 'Makefile'],
  just: ['justfile', 'Justfile', 'JUSTFILE', '.justfile'],
};

/** make needs no rule to make `x` from one of these. */
const BUILT_IN_SOURCES = ['.c', '.cc', '.cpp', '.o', '.s', '.sh'];

const MAKE = {
  /** Targets that we cannot list: an include, a pattern or suffix rule, a catch-all, or names that make computes. */
  isOpen:
    /^ *(?:-|s)?include\s|^[^\s#:=][^#:=\n]*?[%$][^#:=\n]*:(?!:?=)|^[%$][^#=\n]*:(?!:?=)|^\.DEFAULT *:|^(?:\.[a-z]+){1,2} *:|\$[({]eval\s/m,
  names: /^ *([^\s#:=][^#:=\n]*)::?(?![:=])/gm,
};
const JUST = {
  isOpen: /^(?:import|mod|!include)\??\s|^set\s+fallback/m,
  names: /^(?:alias +|@)?([\w-]+)(?:(?<=^alias .*) *:=|(?![^\n"']*:=)(?: [^\n]*)?:)/gm,
};

/** Undefined when the file cannot be read, or may have targets that it does not name. */
export const targetsIn: Query<ReadonlyMap<string, Span> | undefined> = query((files, path) => {
  const syntax = /makefile$/i.test(path) ? MAKE : JUST;
  // A line that ends in a backslash goes on. Two spaces in its place keep the offsets.
  const text = files.read(path)?.text.replaceAll('\\\n', '  ');
  if (text === undefined || syntax.isOpen.test(text)) return undefined;
  const rules = [...text.matchAll(syntax.names)];
  return new Map(
    rules.flatMap(({ 0: rule, 1: names = '', index }) =>
      names.split(/[\s&]+/).map((name): [string, Span] => [name, { start: index, end: index + rule.length }]),
    ),
  );
});

function claimOf(page: Page, command: Command, { files, root }: Repository): Claim | undefined {
  const [, tool = '', value = ''] = COMMAND.exec(command.text) ?? [];
  if (root === undefined || command.isForbidden || hasPlaceholder(value)) return undefined;
  const entries = files.list(root).map(({ name }) => name);
  const file = FILE_NAMES[tool]?.find((name) => entries.includes(name));
  const targets = file === undefined ? undefined : targetsIn(files, child(root, file));
  if (file === undefined || !targets) return undefined;
  const span = targets.get(value);
  const isBuiltIn = tool === 'make' && BUILT_IN_SOURCES.some((extension) => entries.includes(value + extension));
  if (!span && isBuiltIn) return undefined;
  return {
    kind: 'script',
    path: page.path,
    span: spanIn(command, 0, command.text),
    valueSpan: spanIn(command, tool.length + 1, value),
    value,
    subject: tool,
    status: span ? 'aligned' : 'stale',
    sources: [{ path: child(root, file), span }],
  };
}

export function makeTargetClaims(page: Page, { repository }: Survey): Claim[] {
  return trustedClaims(commandsOf(page, COMMAND), (command) => claimOf(page, command, repository));
}
