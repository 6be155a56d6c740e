/** `node PATH …`: the file that a command runs must exist. */
import { dirname } from '../../../core/paths';
import type { Claim } from '../claim';
import { commandsOf, type Command } from '../page/commands';
import { saysExample } from '../page/hedges';
import { isPath, nameIn } from '../page/pathTokens';
import type { Page } from '../page/page';
import { foldersAround } from '../repository/folders';
import { isAnchored, pathVerdict, usualFolders } from '../repository/paths';
import type { Survey } from './kind';
import { vanishedFrom } from './pathSpan';

/** The flags are those that take no value. */
const COMMAND =
  /^((?:(?:npx |uv run )?(?:node|tsx|ts-node|python3?)|bun(?: run)?|sh|bash) +(?:--(?:watch|inspect|expose-gc) +)*)(\S+)/;

function claimOf(page: Page, command: Command, survey: Survey): Claim[] {
  const { repository } = survey;
  const [, lead = '', text = ''] = COMMAND.exec(command.text) ?? [];
  const token = nameIn({ text, start: command.start + lead.length });
  if (!token) return [];
  const { value } = token;
  const isGone = vanishedFrom(survey, value) !== undefined;
  // A block of code may be about another project, so there the path must begin with one of this project's folders.
  const isOurs =
    !command.fence || (isAnchored(repository, value) && !saysExample(command.line.text.replace(command.text, '')));
  if (!isGone && !(isPath(value) && isOurs)) return [];
  const verdict = pathVerdict(repository, value, usualFolders(repository), () => [
    ...foldersAround(repository, command.setting, command.line.text),
    // A command may be meant for the folder above the project.
    ...(repository.root !== undefined && repository.isNamed(value.split('/', 1)[0] ?? '')
      ? [dirname(repository.root)]
      : []),
  ]);
  return verdict && !command.isDisowned(verdict.status)
    ? [{ kind: 'path', path: page.path, ...token, ...verdict }]
    : [];
}

export function commandPathClaims(page: Page, survey: Survey): Claim[] {
  return commandsOf(page, COMMAND).flatMap((command) => claimOf(page, command, survey));
}
