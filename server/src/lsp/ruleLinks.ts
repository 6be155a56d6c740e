import { URI } from 'vscode-uri';
import { distPath } from '../core/runtime/distribution';
import { DOCUMENT_SCHEME, RULE_DOCUMENT } from '../protocol';
import type { Session } from './session';

/** The page of the rule reference that is installed beside `dist/`. */
export function referencePage({ language }: Session, id: string): string {
  return distPath(`../docs/rules/${id.split('/')[0]}${language === 'en' ? '' : `.${language}`}.md`);
}

/** Where a rule is explained, with no network: a document that our client shows, or the reference. */
export function ruleLink(session: Session, id: string): string {
  const uri = session.options.ownClient
    ? URI.from({ scheme: DOCUMENT_SCHEME, path: `/${RULE_DOCUMENT}/${id}.md`, query: id })
    : URI.file(referencePage(session, id)).with({ fragment: id.replace('/', '') });
  return uri.toString();
}
