/** The small profiles that the rules' examples are made of. */
import type { ExampleFiles, RuleInfo } from '../../core/rules/rule';
import { tierDeclaration, titleOf } from '../model/documents/skeletons';
import { MARKER_TEXT } from '../model/layout/marker';
import { README, REQUIRED_BY, type Tier } from '../upstream/standardFiles';

export const OWN = '.devcodex/profile';
export const BASE = '.devcodex/workspace/profile';
export const API = '.devcodex/api/profile';
export const MARKER = '.devcodex/layout.json';

export function readme(tier: Tier, more = ''): string {
  return `# Profile\n\n${tierDeclaration(tier)}\n${more && `\n${more}\n`}`;
}

/** The files that a tier requires, with nothing in them. */
export function bareProfile(folder: string, tier: Tier): ExampleFiles {
  return Object.fromEntries(
    REQUIRED_BY[tier].map((name) => [`${folder}/${name}`, name === README ? readme(tier) : `${titleOf(name)}\n`]),
  );
}

export const LITE = bareProfile(OWN, 'profile-lite');
export const WORKSPACE = { [MARKER]: MARKER_TEXT, 'api/package.json': '{}\n', ...bareProfile(BASE, 'profile-lite') };

/** A `config.json` with these members of `extensions.devcodex`. */
export function policies(members: string): string {
  return `{\n  "extensions": {\n    "devcodex": {\n      ${members}\n    }\n  }\n}\n`;
}

/** An example that differs in the text of one file. */
export function inFile(
  path: string,
  failing: string,
  passing: string,
  context: ExampleFiles = LITE,
): RuleInfo['example'] {
  return { failing: { [path]: failing }, passing: { [path]: passing }, context };
}

export function inPolicies(failing: string, passing: string): RuleInfo['example'] {
  return inFile(`${OWN}/config.json`, policies(failing), policies(passing));
}

/** An example in which the overlay of `api` differs, over this `config.json` of the base. */
export function inOverlay(base: string, failing: string, passing: string): RuleInfo['example'] {
  const over = (members: string): ExampleFiles => ({
    [`${BASE}/config.json`]: base,
    [`${API}/config.json`]: policies(members),
  });
  return { failing: over(failing), passing: over(passing), context: WORKSPACE };
}
