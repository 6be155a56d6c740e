/** `Node.js：>= 16`, held against the lowest version that the manifest allows. Python and Rust likewise. */
import type { Files } from '../../../core/files/files';
import { dirname } from '../../../core/paths';
import { semver } from '../../../core/runtime/libraries';
import type { Claim } from '../claim';
import { spanIn, type Piece } from '../page/labels';
import type { Page, ProseLine } from '../page/page';
import { pythonManifestIn, rustManifestIn, type Field, type Manifest } from '../repository/manifests';
import { factClaim } from './fact';
import type { Survey } from './kind';

interface Runtime {
  readonly subject: string;
  /** A label that is the runtime's name. */
  readonly label: RegExp;
  /** Its name within a line. */
  readonly name: RegExp;
  fieldOf(files: Files, manifest: Manifest): Field | undefined;
}

function runtime(name: string, subject: string, fieldOf: Runtime['fieldOf']): Runtime {
  const label = new RegExp(`^(?:最低|min(?:imum|\\.)?)?(?:${name})(?:最低)?(?:版本|version)?(?:要求|requirement)?$`);
  return { subject, fieldOf, label, name: new RegExp(`(?<![\\w/@-])(?:${name})(?![a-z-])`, 'i') };
}

const RUNTIMES = [
  runtime('(?:engines\\.)?node(?:\\.?js)?', 'engines.node', (_, { node }) => node),
  runtime('python', 'requires-python', (files, { path }) => pythonManifestIn(files, dirname(path))?.python),
  runtime('rustc?|msrv', 'rust-version', (files, { path }) => rustManifestIn(files, dirname(path))?.rust),
];

/** A label whose value may name the runtime, as in `运行时：Node.js ≥ 18`. */
const ENVIRONMENT_LABEL =
  /^(?:运行时|运行环境|运行平台|环境|引擎|语言|技术栈|兼容性)(?:要求|版本)?$|^(?:runtime|engines?|platform|language|(?:tech)?stack|requires|requirements?)$/;
/** Under such a label a bare version is a lower bound too. */
const MINIMUM_LABEL = /最低|^min|^msrv/;

const NUMBER = String.raw`(\d{1,3}(?:\.\d{1,4}){0,2})(?!\.?\d)`;
const MARKS = String.raw`[\s*\x60"'|(（:：]{0,20}`;
const BOUND = new RegExp(
  String.raw`^(${MARKS}(?:node(?:\.?js)?${MARKS})?)(>=|＞＝|≥|≧|⩾|\^|至少|不低于|at least)?\s*v?${NUMBER}((?:\.x)*)` +
    String.raw`(\s*(?:\+|＋|[及或]?以上|[及或]更[高新]|(?:or|and) (?:later|newer|higher|above|up)))?`,
  'id',
);
/** `^20.19 || >=22.12`: the bound that we read is the first of several. */
const ALTERNATIVES = /^(?:\s*\\?\|\\?\|\s*[>=^~≥]*\s*v?\d[\d.x]*)+/;

function lowestOf(range: string): string | undefined {
  const asNpm = range
    .replace(/,?\s*!=\s*[\d.*]+/g, '')
    .replace(/~=|==/g, '>=')
    .replaceAll(',', ' ');
  return (semver.validRange(asNpm) && semver.minVersion(asNpm)?.version) || undefined;
}

/** A version with no more zeros at its end than the author wrote. */
function writtenLike(written: string, version: string): string {
  const parts = version.split('.');
  while (parts.length > written.split('.').length && parts.at(-1) === '0') parts.pop();
  return parts.join('.');
}

function boundClaims(
  page: Page,
  survey: Survey,
  line: ProseLine,
  value: Piece,
  of: Runtime,
  isMinimum: boolean,
): Claim[] {
  const match = BOUND.exec(value.text);
  const [all = '', lead = '', operator, number, wildcard = '', suffix] = match ?? [];
  const lowest = number !== undefined && (operator ?? suffix ?? isMinimum) ? semver.coerce(number) : null;
  if (number === undefined || !lowest) return [];
  const others = ALTERNATIVES.exec(value.text.slice(all.length))?.[0] ?? '';
  const written = all.slice(lead.length) + others;
  return [
    factClaim(page, survey.repository, {
      line,
      span: spanIn(value, lead.length, written),
      valueSpan: others === '' ? spanIn(value, match?.indices?.[3]?.[0] ?? 0, number + wildcard) : undefined,
      value: written,
      subject: of.subject,
      fieldOf: (manifest) => of.fieldOf(survey.profile.files, manifest),
      holdsIn(actual) {
        const required = lowestOf(actual);
        return required === undefined ? undefined : semver.gte(lowest, required);
      },
      corrected: others === '' ? (actual) => writtenLike(number, lowestOf(actual) ?? actual) : undefined,
    }),
  ];
}

export function runtimeClaims(page: Page, survey: Survey): Claim[] {
  return page.labelled.flatMap(({ label, value, line }) => {
    const labelled = RUNTIMES.find((each) => each.label.test(label));
    if (labelled) return boundClaims(page, survey, line, value, labelled, MINIMUM_LABEL.test(label));
    if (!ENVIRONMENT_LABEL.test(label)) return [];
    return RUNTIMES.flatMap((each) => {
      const name = each.name.exec(value.text);
      if (!name) return [];
      // The bound may be in the next cell.
      const start = value.start + name.index + name[0].length;
      return boundClaims(page, survey, line, { text: line.text.slice(start - line.start), start }, each, false);
    });
  });
}
