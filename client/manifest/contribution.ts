import { t, type Text } from '../../server/src/protocol';

export { t };

/**
 * A part of `contributes` in `package.json`, with a `Text` wherever users read a string. `npm run generate` joins the
 * parts (arrays are appended, objects merged) and writes the manifest and its two language files.
 */
export type Contribution = Readonly<Record<string, unknown>>;

export const CONTAINER = 'agentContracts';

/** An item of `commands`. `icon` is a codicon name. */
export function command(id: string, title: Text, icon?: string): object {
  return { command: id, title, category: 'Agent Contracts', icon: icon && `$(${icon})` };
}

/** Items of `menus.commandPalette` for commands that need an argument. */
export function notInPalette(...ids: string[]): object[] {
  return ids.map((id) => ({ command: id, when: 'false' }));
}

/** A `when` clause for the nodes of a view that have a tag. */
export function onNode(view: string, tag: string): string {
  return `view == ${view} && viewItem =~ /(^| )${tag}( |$)/`;
}

/** An item of `views`. It gives way while the workspace has files of other families, and none of its own. */
export function view(family: string, id: string, name: Text, icon: string): object {
  return { id, name, icon: `$(${icon})`, when: `!agentContracts.hides.${family}` };
}
