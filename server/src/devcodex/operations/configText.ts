/** What `config` prints without `--json`. */
import { localize, t, type Language, type Text } from '../../core/language';
import { showPath } from '../model/config/display';
import { valueAt } from '../model/fields';
import { checkedText } from '../truth/matrix';
import type { ConfigReport, Layered, Provenance, TruthJson } from './configReport';

/** The widest setting that sources are aligned to, so that one long value does not push them all off the screen. */
const MAX_ALIGNED = 64;

type Say = (text: Text) => string;

function sourceText({ source, file, line, overrides }: Provenance, say: Say): string {
  const place = file === undefined ? source : `${source} (${file}:${line})`;
  const value = JSON.stringify(overrides?.value);
  return overrides ? say(t(`${place}, overrides ${value}`, `${place}，覆盖 ${value}`)) : place;
}

function valueLines({ effective, provenance }: Layered, say: Say): string[] {
  const rows = Object.entries(provenance).map(([pointer, origin]) => {
    const path = pointer
      .split('/')
      .slice(1)
      .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    return { setting: `${showPath(path)} = ${JSON.stringify(valueAt(effective, ...path))}`, origin };
  });
  const width = rows.reduce(
    (most, { setting: { length } }) => (length > MAX_ALIGNED ? most : Math.max(most, length)),
    0,
  );
  return rows.map(({ setting, origin }) => `${setting.padEnd(width)}  ${sourceText(origin, say)}`);
}

function truthLine({ status, kind, subject, profileClaim: { file, line, value }, actual }: TruthJson): string {
  const named = subject !== null && kind !== 'script' ? `${subject} ` : '';
  const correction = actual !== null && status !== 'aligned' ? ` → ${actual}` : '';
  return `${status.padEnd('intentional-exception'.length)}  ${kind} ${named}${value}${correction}  (${file}:${line})`;
}

function tierNote(planTier: string): Text {
  return t(
    `Plans go by ${planTier}, because they take the tier from README.md alone.`,
    `计划按 ${planTier} 生成，因为计划只从 README.md 读取档位。`,
  );
}

export function configText(report: ConfigReport, language: Language): string {
  const say: Say = (text) => localize(text, language);
  const section = (title: string, lines: readonly string[]): string =>
    [title, ...(lines.length > 0 ? lines : [say(t('(none)', '（无）'))]).map((line) => `  ${line}`)].join('\n');
  const { project, layout, activeRoot, profile, local, truth, claimsChecked, profileTrustState: trust } = report;
  const documents = Object.entries(profile.files).map(
    ([name, { source }]) => `${source.padEnd('workspace'.length)}  ${name}`,
  );
  return [
    `${project}  (${layout}, ${profile.tier}, ${activeRoot})`,
    ...(profile.planTier === profile.tier ? [] : [say(tierNote(profile.planTier))]),
    section(say(t('Configuration', '生效配置')), valueLines(report, say)),
    section(say(t('Single-writer scopes', '单写者域')), [report.singleWriterScopes.join(', ')]),
    section(say(t('Documents', '文档')), documents),
    ...(local ? [section(say(t('Local configuration', '本地配置')), valueLines(local, say))] : []),
    ...(truth ? [section(say(t(`Truth: ${trust}`, `事实核对：${trust}`)), truth.map(truthLine))] : []),
    ...(claimsChecked ? [say(checkedText(claimsChecked))] : []),
  ].join('\n\n');
}
