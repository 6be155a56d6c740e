import { URI } from 'vscode-uri';
import { distPath } from '../service/basics';
import type { Session } from './session';

/** The page of the rule reference that is installed beside `dist/`. */
export function referencePage({ language }: Session, id: string): string {
  return distPath(`../docs/rules/${id.split('/')[0]}${language === 'en' ? '' : `.${language}`}.md`);
}

/** Where a rule is explained, with no network: the command of our client that renders its page, or the reference. */
export function ruleLink(session: Session, id: string): string {
  const uri = session.options.ownClient
    ? URI.from({ scheme: 'command', path: 'agentContracts.explain', query: JSON.stringify([id]) })
    : URI.file(referencePage(session, id)).with({ fragment: id.replace('/', '') });
  return uri.toString();
}
