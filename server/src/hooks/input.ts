/** Reads a host's JSON. The hosts' names for one field never clash, so one reader serves them all. */
import type { Access } from '../service/agents';

export type Json = Readonly<Record<string, unknown>>;

export interface HookInput {
  readonly sessionId: string;
  /** As the host wrote it. */
  readonly cwd: string | undefined;
  /** The user's own words. */
  readonly prompt: string;
  /** The paths that the tool is about to read or write, as the host wrote them. */
  readonly targets: readonly { readonly access: Access; readonly path: string }[];
  /** False when a hook has already sent the agent back to work, or the user ended the turn. */
  readonly mayBlock: boolean;
}

/** Tool names in lower case, without underscores. A tool that is not here is judged afterwards, by what it changed. */
const WRITING_TOOLS = new Set([
  ...['write', 'writefile', 'create', 'createfile', 'delete', 'deletefile', 'applypatch'],
  ...['edit', 'editfile', 'editfiles', 'multiedit', 'notebookedit', 'editnotebookfile', 'inserteditintofile'],
  ...['replace', 'strreplace', 'strreplaceeditor', 'replacestringinfile', 'multireplacestringinfile'],
]);
const READING_TOOLS = new Set(['read', 'readfile', 'readmanyfiles', 'view', 'viewimage', 'grep', 'grepsearch', 'rg']);
const PATH_FIELDS = [
  'file_path',
  'filePath',
  'path',
  'absolute_path',
  'notebook_path',
  'target_file',
  'dir_path',
  'files',
  'paths',
];
/** A patch names each of its files on a line of its own. */
const PATCH_HEADER = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

function isJson(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined for anything but a JSON object. */
export function parseObject(text: string): Json | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isJson(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function textsAmong(values: readonly unknown[]): string[] {
  return values.flat().filter((value): value is string => typeof value === 'string' && value !== '');
}

function pathsIn(fields: Json): string[] {
  const replacements: unknown[] = Array.isArray(fields.replacements) ? fields.replacements : [];
  return [fields, ...replacements].filter(isJson).flatMap((each) => textsAmong(PATH_FIELDS.map((name) => each[name])));
}

function targetsOf(json: Json): HookInput['targets'] {
  const [name = ''] = textsAmong([json.tool_name, json.toolName]);
  const tool = name.toLowerCase().replaceAll('_', '');
  const given = json.tool_input ?? json.toolArgs;
  // Some hosts pass the arguments as JSON in a string, and a patch as it is.
  const fields = typeof given === 'string' ? (parseObject(given) ?? { input: given }) : isJson(given) ? given : {};
  const isReading = READING_TOOLS.has(tool) || fields.command === 'view';
  if (!isReading && !WRITING_TOOLS.has(tool)) return [];
  const patches = tool === 'applypatch' ? textsAmong([fields.command, fields.input, fields.patch]) : [];
  const patched = patches.flatMap((patch) => [...patch.matchAll(PATCH_HEADER)].map(([, path = '']) => path.trim()));
  return [...pathsIn(fields), ...patched].map((path) => ({ access: isReading ? 'read' : 'write', path }));
}

export function readInput(json: Json): HookInput {
  const [sessionId = ''] = textsAmong([json.session_id, json.sessionId, json.conversation_id]);
  const [cwd] = textsAmong([json.cwd, json.workspace_roots]);
  const [prompt = ''] = textsAmong([json.prompt]);
  const isRepeat = Boolean(json.stop_hook_active) || Number(json.loop_count) > 0;
  return {
    sessionId,
    // Cursor writes a Windows folder as `/c:/…`.
    cwd: cwd?.replace(/^\/(?=[a-z]:\/)/i, ''),
    // Gemini puts what the start hook said before the first prompt.
    prompt: prompt.replace(/^<hook_context>[^]*<\/hook_context>/, '').trim(),
    targets: targetsOf(json),
    mayBlock: !isRepeat && json.status !== 'aborted' && json.status !== 'error',
  };
}
