import { CLAIM_RULES } from '../../../server/src/devcodex/truth/claim';
import { expectFindings, expectFixed } from '../../support/findings';
import { LITE, OWN } from '../fixtures';

export const INFO = `${OWN}/01-项目信息.md`;

type Texts = Record<string, string>;

export const packageJson = (fields: object) => ({ 'package.json': JSON.stringify({ name: 'shop', ...fields }) });
/** Empty files. */
export const touch = (...names: string[]): Texts => Object.fromEntries(names.map((name) => [name, '']));
export const fenced = (text: string, language = '') => `\`\`\`${language}\n${text}\n\`\`\`\n`;
export const saying = (text: string, repository: Texts) => ({ ...LITE, ...repository, [INFO]: text });

/** The marked claims are stale, and no other is. */
export const expectStale = (text: string, repository: Texts) =>
  expectFindings(saying(text, repository), { also: [...CLAIM_RULES] });

export const expectMended = (before: string, after: string, repository: Texts) =>
  expectFixed(saying(`${before}\n`, repository), { [INFO]: `${after}\n` }, { unsafe: true });
