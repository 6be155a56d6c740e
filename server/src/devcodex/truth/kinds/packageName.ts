/** `包名：shop`, held against the manifest's name. */
import type { Claim } from '../claim';
import { hasPlaceholder } from '../page/hedges';
import { spanIn } from '../page/labels';
import type { Page } from '../page/page';
import { factClaim } from './fact';
import type { Survey } from './kind';

/** One name, perhaps quoted or linked. A word that more words follow is prose, such as a rule for naming packages. */
const NAME = /^([\s*`"'[]*)((?:@[\w.-]+\/)?\w(?:[\w.-]*\w)?)(?:[`\]"']|[\s*]*(?:$|[(（,，。;；]|\.\s*$))/;
/** Conventions for a name, and "none". */
const NO_NAME = /^(?:\w+[-_]?case|none|tbd|todo|unknown|private)$/i;
/** Java's and Android's packages are no manifest's. */
const REVERSE_DOMAIN = /^(?:com|org|net|io|cn|dev)\./;

/** Python and Rust take `-` and `_` for the same. */
function keyOf(name: string): string {
  return name.toLowerCase().replaceAll('_', '-');
}

export function packageNameClaims(page: Page, { repository }: Survey): Claim[] {
  return [...page.packageNames.values()].flat().flatMap(({ value, line }) => {
    const [, lead = '', name] = NAME.exec(value.text) ?? [];
    if (name === undefined || NO_NAME.test(name) || REVERSE_DOMAIN.test(name)) return [];
    const isName = (actual = ''): boolean => keyOf(actual) === keyOf(name);
    if (hasPlaceholder(name) && !isName(repository.manifest?.name?.text)) return [];
    const claim = factClaim(page, repository, {
      line,
      span: spanIn(value, lead.length, name),
      value: name,
      subject: 'name',
      fieldOf: (manifest) => manifest.name,
      holdsIn: isName,
    });
    const member = claim.status === 'aligned' ? undefined : repository.members.find((each) => isName(each.name?.text));
    return member
      ? { ...claim, status: 'aligned', actual: name, sources: [{ path: member.path, span: member.name?.span }] }
      : claim;
  });
}
