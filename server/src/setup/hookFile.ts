/** Our five entries in a host's hook file. */
import { EVENTS, HOSTS, type HookEvent, type HostName, type ShellCommand } from '../core/agents/hosts';
import { propertyAt, valueOf, type JsonNode } from '../core/json/document';
import { JsonSettings } from './jsonSettings';

interface Found {
  /** What to remove: the hook, or a group that has no other. */
  readonly node: JsonNode;
  /** What stands before `hook`. */
  readonly program: string;
  /** The `--as` and `--lang` that a user added. */
  readonly flags: string;
}

const COMMAND_KEYS = ['command', 'bash', 'powershell'];

/** The commands of an entry, which may be a group of hooks. */
function commandsOf(entry: unknown): string[] {
  if (typeof entry !== 'object' || entry === null) return [];
  return Object.entries(entry).flatMap(([key, value]) =>
    COMMAND_KEYS.includes(key) && typeof value === 'string' ? [value] : commandsOf(value),
  );
}

/** The hooks of an event that take our arguments. */
function lookAlikes(settings: JsonSettings, host: HostName, event: HookEvent): Found[] {
  const pattern = new RegExp(`^(.*) hook --host ${host} ${event}((?: --(?:as|lang)[ =][\\w-]+)*)(?: |$)`);
  const entries = settings.find('array', 'hooks', HOSTS[host].dialect.events[event])?.children ?? [];
  return entries.flatMap((entry) => {
    const hooks = propertyAt(entry, 'hooks')?.value.children ?? [entry];
    return hooks.flatMap((hook) => {
      const [, program, flags = ''] = pattern.exec(commandsOf(valueOf(hook))[0] ?? '') ?? [];
      return program === undefined ? [] : [{ node: hooks.length === 1 ? entry : hook, program, flags }];
    });
  });
}

/** A `--command` need not name us. A program that has all five hooks with our arguments is ours all the same. */
function ourProgramsIn(settings: JsonSettings, host: HostName): Set<string> {
  const programs = EVENTS.map((event) => lookAlikes(settings, host, event).map(({ program }) => program));
  const isOurs = (program: string): boolean =>
    program.includes('agent-contracts') || programs.every((list) => list.includes(program));
  return new Set(programs.flat().filter(isOurs));
}

export function hasOurHooks(host: HostName, text: string): boolean {
  return EVENTS.some((event) => text.includes(` hook --host ${host} ${event}`));
}

function withoutEvent(
  settings: JsonSettings,
  host: HostName,
  event: HookEvent,
  programs: ReadonlySet<string>,
): JsonSettings {
  const found = lookAlikes(settings, host, event).find(({ program }) => programs.has(program));
  return found ? withoutEvent(settings.removing(found.node), host, event, programs) : settings;
}

/** `commandFor` puts our program before the arguments. */
export function withHooks(text: string, host: HostName, commandFor: (rest: string) => ShellCommand): string {
  const { hookFile, preamble = {}, dialect, hookEntry } = HOSTS[host];
  let settings = new JsonSettings(hookFile, text);
  if (settings.root.children?.length === 0) settings = settings.adding(preamble);
  const programs = ourProgramsIn(settings, host);
  for (const event of EVENTS) {
    const entryWith = (flags: string): object => hookEntry(commandFor(`hook --host ${host} ${event}${flags}`));
    const found = lookAlikes(settings, host, event);
    const isCurrent = ({ node, flags }: Found): boolean =>
      commandsOf(valueOf(node)).join('\n') === commandsOf(entryWith(flags)).join('\n');
    if (found.some(isCurrent)) continue;
    const flags = found.find(({ program }) => programs.has(program))?.flags ?? '';
    settings = withoutEvent(settings, host, event, programs).appending(
      ['hooks', dialect.events[event]],
      entryWith(flags),
    );
  }
  return settings.text;
}

/** Empty when the file held nothing else. */
export function withoutHooks(text: string, host: HostName): string {
  const { hookFile, preamble = {} } = HOSTS[host];
  const before = new JsonSettings(hookFile, text);
  const programs = ourProgramsIn(before, host);
  if (programs.size === 0) return text;
  const after = EVENTS.reduce((settings, event) => withoutEvent(settings, host, event, programs), before);
  return after.text.replace(/\s/g, '') === JSON.stringify(preamble) ? '' : after.text;
}
