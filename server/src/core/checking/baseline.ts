/**
 * The findings that a workspace has accepted. Each is identified by its file, its rule and a digest of its source line,
 * so it survives moved lines, other line ends and another language.
 */
import { Type, type Static } from '@sinclair/typebox';
import { sha256 } from '../digest';
import { Refusal } from '../errors';
import { readContent } from '../files/content';
import type { FileStore } from '../files/fileStore';
import type { Writer } from '../files/writer';
import { parseJson, valueOf } from '../json/document';
import { schemaFaults } from '../json/faults';
import { asSchema } from '../json/schema';
import { t } from '../language';
import { basename, compareStrings, dirname, isInside, join, relative } from '../paths';
import { editsTowards } from '../text/difference';
import { UTF8 } from '../text/encoding';
import type { TextFile } from '../text/textFile';
import type { Diagnostic } from '../rules/diagnostic';
import type { SourceLines } from './sourceLine';

const BaselineSchema = Type.Object({
  version: Type.Literal(1),
  findings: Type.Array(
    Type.Object({
      file: Type.String(),
      rule: Type.String(),
      digest: Type.String(),
      count: Type.Integer({ minimum: 1 }),
    }),
  ),
});
type Accepted = Static<typeof BaselineSchema>['findings'][number];

function keyOf({ file, rule, digest }: Accepted): string {
  return [file, rule, digest].join('\n');
}

function parse(file: TextFile | undefined, path: string): Accepted[] {
  const { root, fault } = parseJson(file?.text ?? '');
  if (root && !fault && schemaFaults(root, asSchema(BaselineSchema)).length === 0) {
    return (valueOf(root) as Static<typeof BaselineSchema>).findings;
  }
  const name = basename(path);
  throw new Refusal(
    'baseline-invalid',
    t(
      `${name} is not a baseline of version 1, so it was neither used nor changed. Restore it, or delete it and run --update-baseline.`,
      `${name} 不是版本 1 的基线文件，因此未使用也未修改。请恢复它，或删除后运行 --update-baseline。`,
    ),
  );
}

export class Baseline {
  constructor(
    private readonly path: string,
    private readonly sourceLines: SourceLines,
  ) {}

  /** The findings that the baseline lacks. If more of them match an entry than its count, the later ones are new. */
  newAmong(diagnostics: readonly Diagnostic[], files: FileStore): Diagnostic[] {
    const left = new Map(
      parse(readContent(files.disk, this.path, UTF8).file, this.path).map((each) => [keyOf(each), each.count]),
    );
    return diagnostics.filter((diagnostic) => {
      const key = keyOf(this.#accepted(diagnostic));
      const count = left.get(key) ?? 0;
      left.set(key, count - 1);
      return count <= 0;
    });
  }

  /** Writes these findings into the baseline. Its entries for files outside the `checked` paths stay. */
  async update(diagnostics: readonly Diagnostic[], checked: readonly string[], writer: Writer): Promise<void> {
    const now = new Map<string, Accepted>();
    for (const accepted of diagnostics.map((diagnostic) => this.#accepted(diagnostic))) {
      now.set(keyOf(accepted), { ...accepted, count: (now.get(keyOf(accepted))?.count ?? 0) + 1 });
    }
    const wasChecked = ({ file }: Accepted): boolean =>
      checked.some((each) => isInside(join(dirname(this.path), file), each));
    await writer.edit(
      this.path,
      (file) => {
        const before = file.text.trim() === '' ? [] : parse(file, this.path);
        const kept = before.filter((each) => !wasChecked(each) && !now.has(keyOf(each)));
        const findings = [...kept, ...now.values()].sort((a, b) => compareStrings(keyOf(a), keyOf(b)));
        const rows = findings.map((each) => `\n    ${JSON.stringify(each)}`).join(',');
        return editsTowards(file, `{\n  "version": 1,\n  "findings": [${rows}\n  ]\n}\n`);
      },
      { create: true, encoding: UTF8 },
    );
  }

  #accepted(diagnostic: Diagnostic): Accepted {
    const { before = '', marked = '', after = '' } = this.sourceLines.of(diagnostic) ?? {};
    const digest = sha256(`${before}${marked}${after}`.replace(/\s+/g, '').replace(/,$/, '')).slice(0, 16);
    return { file: relative(dirname(this.path), diagnostic.path), rule: diagnostic.rule, digest, count: 1 };
  }
}
