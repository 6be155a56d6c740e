import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { ROOT, workspace } from '../support/workspace';

const NAME = 'a\nFORGED';

// Windows allows no line break in a file's name.
test.skipIf(process.platform === 'win32')(
  'a line break in a name or a key starts no line of plain output',
  async () => {
    const { path, run, write } = workspace();
    const copy = (example: string, to: string) =>
      fs.cpSync(`${ROOT}/examples/${example}`, path(to), { recursive: true });
    copy('csf', NAME);
    copy('neurobook', `book-${NAME}`);
    copy('devcodex', '.');
    copy('devcodex/.devcodex/api', `.devcodex/api-${NAME}`);
    write({
      'agent-contracts.json': JSON.stringify({ [NAME]: 1 }),
      '.devcodex/web/profile/config.json': JSON.stringify({ agent: NAME, [NAME]: { [NAME]: NAME } }),
      [`.devcodex/web/profile/${NAME}.md`]: '# 未编目\n',
    });
    for (const call of [
      'check',
      'check --format github',
      'inbox list',
      'inbox send --as cos --subject 导出 --body 正文',
      `inbox list --root no-${NAME}`,
      'config --project web --truth',
      `config --project api-${NAME} --truth`,
      'plan --project web --intent fix --change config',
      `plan --project api-${NAME} --intent fix --change config`,
      `load --project web --unbound ${NAME}.md`,
      'profile status',
      'profile check',
      `init csf new-${NAME}`,
      'inbox list',
    ]) {
      const { stdout, stderr } = await run(...call.split(' '));
      expect.soft(stdout + stderr, call).toContain('FORGED');
      expect.soft((stdout + stderr).match(/.*\n\s*FORGED.*/g), call).toBeNull();
    }
  },
);
