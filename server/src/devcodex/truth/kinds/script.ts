/** `npm run NAME`, held against the scripts of the project's packages. */
import { join } from '../../../core/paths';
import { UNVERIFIABLE, type Claim, type Verdict } from '../claim';
import { commandsOf, trustedClaims, type Command } from '../page/commands';
import { hasPlaceholder } from '../page/hedges';
import { spanIn } from '../page/labels';
import type { Page } from '../page/page';
import { declarationsOf } from '../repository/dependencies';
import { packageIn } from '../repository/manifests';
import { locationOf, type Repository } from '../repository/repository';
import type { Survey } from './kind';

const SCRIPT = /^((npm|pnpm|yarn|bun) (run )?)(\w[\w:.-]*)(?: -- .*)?$/;
/** With no `run`, these and a name with a colon are the names that can be neither a command nor a program. */
const PLAIN_SCRIPTS: Readonly<Record<string, RegExp>> = {
  npm: /^test$/,
  pnpm: /:|^(?:test|build|dev|lint|format|typecheck)$/,
  yarn: /:|^(?:test|build|dev|lint|format|typecheck)$/,
  bun: /:|^(?:dev|lint|format|typecheck)$/,
};
/** Programs that have another name than their package. */
const PACKAGES_OF_PROGRAMS = new Map([
  ['tsc', 'typescript'],
  ['playwright', '@playwright/test'],
  ['biome', '@biomejs/biome'],
  ['changeset', '@changesets/cli'],
]);

export function scriptVerdict(repository: Repository, name: string): Verdict {
  const own = repository.root === undefined ? undefined : packageIn(repository.files, repository.root);
  const searched = own?.scripts.has(name) ? [own] : repository.packages;
  const holder = searched.find(({ scripts }) => scripts.has(name));
  const script = holder?.scripts.get(name);
  if (holder && script) return { status: 'aligned', sources: [locationOf(holder, script)], command: script.text };
  if (searched.length === 0 || searched.some(({ isSound }) => !isSound)) return UNVERIFIABLE;
  return { status: 'stale', sources: searched.map(({ path }) => ({ path })) };
}

export function scriptNames({ packages }: Repository): string[] {
  return [...new Set(packages.flatMap(({ scripts }) => [...scripts.keys()]))];
}

/** Whether the runner has something else to run under a name that is no script. */
function runsWithoutScript(repository: Repository, runner: string, name: string): boolean {
  const { files, root } = repository;
  if (name === 'env') return true;
  if (runner === 'npm' || root === undefined) return false;
  return (
    declarationsOf(repository, PACKAGES_OF_PROGRAMS.get(name) ?? name).length > 0 ||
    files.kind(join(root, 'node_modules/.bin', name)) !== undefined ||
    (runner === 'bun' && files.kind(join(root, name)) === 'file')
  );
}

function claimOf(page: Page, command: Command, repository: Repository): Claim | undefined {
  const [, lead = '', runner = '', run, value = ''] = SCRIPT.exec(command.text) ?? [];
  if (command.isForbidden || hasPlaceholder(value) || !(run ?? PLAIN_SCRIPTS[runner]?.test(value))) return undefined;
  const verdict = scriptVerdict(repository, value);
  if (verdict.status !== 'aligned' && runsWithoutScript(repository, runner, value)) return undefined;
  const span = spanIn(command, 0, command.text);
  return {
    kind: 'script',
    path: page.path,
    span,
    valueSpan: spanIn(command, lead.length, value),
    value,
    subject: runner,
    ...verdict,
  };
}

export function scriptClaims(page: Page, { repository }: Survey): Claim[] {
  return trustedClaims(commandsOf(page, SCRIPT), (command) => claimOf(page, command, repository));
}
