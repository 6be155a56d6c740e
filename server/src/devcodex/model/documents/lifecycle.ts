import { query, type Files, type Query } from '../../../core/files/files';
import { t, type Text } from '../../../core/language';
import type { ResolvedFiles } from './resolved';
import { standardFilesOf } from './tier';

/** The three classes of document that a closed-loop profile must name. */
const CLASSES = [
  { name: t('stable baseline', '稳定基线'), pattern: /稳定基线|stable[\s-]+baseline/i },
  { name: t('living document', '活文档'), pattern: /活文档|living[\s-]+document/i },
  {
    name: t('conditional / local docs', '条件 / 本地文档'),
    pattern: /条件(?:必需)?\s*[/或和]\s*本地文档|conditional(?:-required)?\s*(?:(?:\/|or|and)\s*)?local\s+doc/i,
  },
];

/** A sentence that names all three classes. */
export const LIFECYCLE_SENTENCE = t(
  'Files 01 to 03 are the stable baseline, 04 to 07 are living documents, and any others are conditional / local docs.',
  '文档分三类：稳定基线（01 至 03）、活文档（04 至 07）、条件 / 本地文档（其余文件）。',
);

const classesIn: Query<readonly Text[]> = query((files, path) => {
  const text = files.read(path)?.text ?? '';
  return CLASSES.filter(({ pattern }) => pattern.test(text)).map(({ name }) => name);
});

export function unnamedClasses(files: Files, resolved: ResolvedFiles): Text[] {
  const named = standardFilesOf(resolved).flatMap(({ path }) => classesIn(files, path));
  return CLASSES.map(({ name }) => name).filter((name) => !named.includes(name));
}
