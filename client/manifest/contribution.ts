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

/** An item of `views`. An empty view is hidden when the workspace has other families but not this one. */
export function view(family: string, id: string, name: Text, icon: string): object {
  return { id, name, icon: `$(${icon})`, when: `!agentContracts.hides.${family} || ${id}.state == filled` };
}

interface Welcome {
  readonly view: string;
  readonly contents: Text;
  readonly when?: string;
}

const LOOKING = t('Looking through the workspace…', '正在查看工作区…');
const STOPPED = t(
  'The server has stopped.\n[Restart Server](command:agentContracts.restart)',
  '服务已停止。\n[重启服务](command:agentContracts.restart)',
);

/** Adds "looking" and "stopped" welcomes to each view, so that none claims to be empty before the server answers. */
export function withWaitingWelcomes(part: Contribution): Contribution {
  const welcomes = (part.viewsWelcome ?? []) as readonly Welcome[];
  const views = [...new Set(welcomes.map(({ view: id }) => id))];
  const viewsWelcome = [
    ...welcomes.map((each) => ({
      ...each,
      when: [`${each.view}.state == empty`, ...(each.when === undefined ? [] : [`(${each.when})`])].join(' && '),
    })),
    ...views.flatMap((id) => [
      { view: id, contents: LOOKING, when: `${id}.state != empty && ${id}.state != stopped` },
      { view: id, contents: STOPPED, when: `${id}.state == stopped` },
    ]),
  ];
  return { ...part, viewsWelcome };
}
