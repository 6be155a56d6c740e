import { describe, expect, test } from 'vitest';
import { checkInMemory, expectFindings, expectFixed } from '../support/findings';
import { ANSWERED, CLOSED, cosInbox, devInbox, entry, inbox, QUESTION, TASK } from './support';

const UNSAFE = { unsafe: true };

describe('silence', () => {
  test('guidance, samples, loose sections and gaps', () =>
    expectFindings({
      'cos-context.md': [
        '<!-- @/SECTION:A -->\n<!-- @MODE:漫游 -->\n<!-- @STAGING:1 op="add" target="x" -->\n<!-- @SECTION:INBOX -->',
        inbox(
          '> 每条以 <!-- @MSG:1 -->\n> assign-Dev→CoS / 示例',
          '<!-- 用 <!-- @MSG:N -->...<!-- @/MSG:N --> 包围 -->',
          '结尾写 `<!-- @/MSG:1 -->`',
          '写在 <!-- @MSG:1 --> 之后',
          `<!-- @MSG:N -->\n${QUESTION}\n<!-- @/MSG:N -->`,
          entry(9),
          `  <!--@MSG:03-->  \n${QUESTION}\n「closed」「closed」\n<!-- @/MSG:3 -->`,
          entry(4, 'notice-写作者→Dev / 初稿\n归因：缺图'),
        ),
      ].join('\n'),
      ...devInbox(entry(9, TASK)),
    }));

  test('files that are not ours', () => {
    const broken = inbox('<!-- @MSG:1 -->');
    return expectFindings({
      'csf-clarity/backups/cos-context.md': broken,
      'notes/context.md': '## §C 上次对话\n\n<!-- @MSG:1 -->\n',
      'notes/workspace/bug-tracker.md': '| ID |\n| - |\n| B-1 |\n| B-1 |\n',
      'team/context-开发者.md': broken,
      'team/dev-context.md': '# 只有标题\n',
      'team/sessions/coslog-001.md': broken,
    });
  });
});

test('names match in any case, and the older names serve', () =>
  expectFindings({
    'a/COS-Context.MD': inbox('⟦sentinel-unclosed⟧<!-- @MSG:1 -->'),
    'a/Workspace/devnotes.md': '⟦source-missing⟧来源：docs/无.md\n',
    'b/context.md': inbox(entry(1, `⟦wrong-inbox⟧${TASK}`)),
    'b/context-开发者.md': '⟦inbox-missing⟧# 开发者\n',
  }));

describe('sentinels', () => {
  test('each malformed spelling is one finding, and its fix keeps the text beside it', async () => {
    const before = cosInbox(
      `⟦sentinel-malformed⟧<!-- msg : 1 -->\n${QUESTION}\n⟦sentinel-malformed⟧<!-- /@MSG:1 --> <!-- @MSG:2 --> ${QUESTION.replace('\n', '\n⟦sentinel-malformed⟧')} <!-- @/MSG:2 -->`,
      '⟦sentinel-malformed⟧<!-- @MSG:next：3 -->',
    );
    await expectFindings(before);
    await expectFixed(before, cosInbox(`${entry(1)}\n${entry(2)}`, '<!-- @MSG:NEXT:3 -->'));
  });

  test('a section sentinel parts a pair', () =>
    expectFindings(
      cosInbox(
        `⟦sentinel-unclosed⟧<!-- @MSG:1 -->\n${QUESTION}\n<!-- @/SECTION:INBOX -->\n⟦sentinel-orphan⟧<!-- @/MSG:1 -->`,
      ),
    ));

  test.each([
    ['unclosed', [`<!-- @MSG:1 -->\n${QUESTION}`, '## 附录'], [entry(1), '## 附录']],
    ['orphan', ['说明', `${QUESTION}\n<!-- @/MSG:1 -->\n<!-- @/MSG:8 -->`], ['说明', entry(1)]],
    ['nested', [entry(1, `${QUESTION}\n${entry(2)}`)], [`${entry(1)}\n${entry(2)}`]],
    ['outside', [entry(1), '## §C', entry(2), '文字'], [entry(1), entry(2), '## §C', '文字']],
    ['unwrapped', [QUESTION, QUESTION, '<!-- @MSG:NEXT:4 -->'], [entry(4), entry(5), '<!-- @MSG:NEXT:6 -->']],
    ['duplicate', [entry(2), entry(2), entry(2)], [entry(2), entry(3), entry(4)]],
    [
      'misspelt type',
      [entry(1, QUESTION.replace('assign', '**asign**'))],
      [entry(1, QUESTION.replace('assign', '**assign**'))],
    ],
    ['misspelt mark', [entry(1, `${ANSWERED}\n- 【Closed】`)], [entry(1, `${ANSWERED}\n- 「closed」`)]],
  ])('%s is mended only by --fix-unsafe', async (_, before, after) => {
    await expectFixed(cosInbox(...before), cosInbox(...before));
    await expectFixed(cosInbox(...before), cosInbox(...after), UNSAFE);
  });
});

test('template pairs may cross sections and each other', () =>
  expectFindings({
    'cos-context.md': [
      ...[
        '⟦template-unbalanced⟧<!-- @TEMPLATE:FIXED -->',
        '## §A',
        '<!-- @TEMPLATE:FIXED -->',
        '<!-- @TEMPLATE:PROJECT -->',
      ],
      ...[
        '## §B',
        '<!-- @/TEMPLATE:FIXED -->',
        '<!-- @/TEMPLATE:PROJECT -->',
        '⟦template-unbalanced⟧<!-- @/TEMPLATE:PROJECT -->',
      ],
      '⟦section-duplicate⟧## §A',
    ].join('\n'),
  }));

test('every counter is updated, and only the largest is judged', async () => {
  await expectFindings(cosInbox('<!-- @MSG:NEXT:1 -->', entry(5), '<!-- @MSG:NEXT:6 -->'));
  await expectFixed(
    cosInbox('<!-- @MSG:NEXT:1 -->', entry(5), '<!-- @MSG:NEXT:2 -->'),
    cosInbox('<!-- @MSG:NEXT:6 -->', entry(5), '<!-- @MSG:NEXT:6 -->'),
  );
});

test("a number is reused only against its own box's record of another message", () =>
  expectFindings({
    ...cosInbox(entry(1), entry(2), entry(3), `⟦number-reused⟧${entry(4)}`),
    'sessions/coslog-001.md': [
      '- 已闭环 cos MSG:1 | **hold-assign-开发者->CoS / 确认导出格式**',
      '- 已闭环 dev MSG:2 | assign-CoS→Dev / 别的',
      '```\n- 已闭环 cos MSG:3 | assign-Dev→CoS / 示例\n```',
      '- 已闭环 cos MSG:4 | assign-Dev→CoS / 别的',
    ].join('\n'),
  }));

test('bodies, verdicts and marks', () =>
  expectFindings(
    cosInbox(
      '⟦header-invalid⟧<!-- @MSG:1 -->\n<!-- @/MSG:1 -->',
      entry(2, '⟦body-missing⟧notice-Dev→CoS / 事\n内容：[具体要求或信息]\n[回馈] 已归位'),
      entry(3, `${QUESTION}\n[回馈-Dev] 补充\n⟦verdict-missing⟧[回馈] ✅ / ⚠️ / ❌`),
      entry(4, `${QUESTION}\n⟦verdict-missing⟧[回馈] ❌`),
      entry(5, '⟦verdict-missing⟧assign-Dev→CoS / T1 求验\n「closed」「closed」'),
      entry(6, `${ANSWERED}\n「closed」(CoS)\n⟦close-mark-invalid⟧「closed」(CoS)`),
      entry(7, `${ANSWERED}\n「closed」(CoS)\n「closed」(CoS)\n「closed」(Dev)`),
      entry(8, `${CLOSED}\n[回复-Dev] 还有\n「closed」「closed」`),
      entry(9, '⟦wrong-inbox⟧assign-CoS→CoS / 自言自语\n```\nclosed\n```'),
    ),
  ));

test('the three verdicts replace an uncut choice', async () => {
  const { diagnostics, store, path } = await checkInMemory(
    cosInbox(entry(1, `${QUESTION}\n**[回馈]** ✅ / ⚠️ / ❌ 好`)),
  );
  const edits = diagnostics[0].fixes.flatMap(({ changes }) =>
    changes.flatMap((change) => ('edits' in change ? change.edits : [])),
  );
  expect(edits.map((edit) => [store.read(path('cos-context.md'))!.slice(edit), edit.text])).toEqual(
    ['✅', '⚠️', '❌'].map((sign) => ['✅ / ⚠️ / ❌', sign]),
  );
});

test("finished work needs a request, or an entry with the row's key", () =>
  expectFindings({
    ...cosInbox(entry(1, 'notice-Dev→CoS / 进展\n内容：T1 做完了')),
    'dev-context.md': `## §B\n| 任务 | **设计** | 开发 |\n|-|-|-|\n| **T1** 登录 | ✅ | 🟡 |\n⟦acceptance-not-requested⟧| T2 导出 | ✅ | 🟡 003 |\n${inbox()}`,
  }));

test('raw material is named by the Dev context, and only a path below it is exposed', () =>
  expectFindings({
    'raw/a.md': '',
    'dev-context.md': [
      '## §A\n- [禁止] `raw/` 和 `notes.md`\nraw/a.md\n## §B',
      '`raw/` 不要看；src/raw/a.ts 可以\n禁止读 raw/a.md\n**来源**：raw/a.md\n```\nraw/a.md\n```',
      '文档/raw/a.md 可以\n不要看raw/目录，raw/下的材料已写进任务书',
      '⟦raw-material-exposed⟧raw/目录说明.md\n⟦raw-material-exposed⟧见 /raw/下单',
      '⟦raw-material-exposed⟧先读raw/a.md\n⟦raw-material-exposed⟧见 [访谈](./raw/a.md)\n⟦raw-material-exposed⟧raw\\a.md',
    ].join('\n'),
  }));

test('sources', () =>
  expectFindings({
    'docs/a b.md': '',
    'csf/core/规范.md': '',
    'csf/cos-context.md': `来源：docs/条目之外.md\n${inbox()}`,
    'csf/workspace/DEVNOTES.md': [
      '来源：[说明](../../docs/a%20b.md#第二节)\n**来源：** `docs/a b.md:12`\n来源:core/规范.md（第 2 节）',
      '来源：coslog-012；来源：https://example.invalid/a.md 来源：docs/{名}.md 来源：docs/*.md 来源：v1/2.0 来源：docs/',
      '<!--\n来源：docs/无.md\n-->',
      '⟦source-missing⟧`来源：` `docs/无.md`',
      '⟦source-missing⟧- `来源：docs/无.md`\n⟦source-missing⟧来源：[无](docs/无.md)，已删',
    ].join('\n'),
  }));

test('bug rows, across tables', () =>
  expectFindings({
    ...cosInbox(),
    'workspace/bug-tracker.md': [
      '| ID | 严重度 |\n|-|-|\n| **B-001** | `S1` 阻塞 |\n| B-002 | — |\n| B-NNN | 高 |\n⟦bug-row-invalid⟧| B-003 | S5 |',
      '| ID | 结果 |\n|-|-|\n⟦bug-row-invalid⟧| B-001 | 已修 |',
    ].join('\n\n'),
  }));

test('very long lines and many entries neither hang nor fail', async () => {
  const long = ['<!--', ' ', '「closed」', '> ', '来源：', '`', '[回馈](', 'a→', '<!-- @MSG:N -->', '#'].map(
    (unit) => `x${unit.repeat(100_000 / unit.length)}x`,
  );
  const entries = Array.from({ length: 4000 }, (_, index) => entry(index + 1, `hold-${QUESTION}`));
  const { diagnostics } = await checkInMemory(
    cosInbox(...long, ...entries, entry(4001, [QUESTION, '[回馈] ✅', ...long].join('\n'))),
  );
  expect(diagnostics.map(({ rule }) => rule)).toEqual([]);
});
