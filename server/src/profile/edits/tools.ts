import type { Profile } from '../model/profile';
import { BUILTIN, WORLD_TOOL } from '../model/toolset';
import { isCallOf } from '../model/values';
import { allTools, WORLD_MODES } from '../upstream/tools';
import { addEntry, keyText, quoted } from './code';
import type { FileEdit } from './fileEdit';
import { Importer } from './importer';

export function toolWithKey(key: string): ReturnType<typeof allTools>[number] | undefined {
  return allTools().find((tool) => tool.key === key);
}

/** The code that binds the tool with this key. The world tool gets the mode that can do least. */
export function bindingText(profile: Profile, importer: Importer, key: string): string {
  const tool = toolWithKey(key);
  if (!tool) return `${importer.name('pluginTool')}(${quoted(profile, key)})`;
  const mode = `${BUILTIN}.${tool.path}` === WORLD_TOOL ? quoted(profile, WORLD_MODES[0]) : '';
  return `${importer.name(BUILTIN)}.${tool.path}${tool.factory ? `(${mode})` : ''}`;
}

/** The edits that add a tool to `tools`. There are none unless `tools` is a `toolset` call or an object. */
export function bindTool(profile: Profile, key: string): FileEdit[] {
  const tools = profile.member('tools')?.value;
  if (!tools) return [];
  const importer = new Importer(profile, tools.node);
  const binding = bindingText(profile, importer, key);
  if (tools.kind === 'object') {
    return [addEntry(profile, tools.node, `${keyText(profile, key)}: ${binding}`), ...importer.edits()];
  }
  return isCallOf(tools, 'toolset') ? [addEntry(profile, tools.node, binding), ...importer.edits()] : [];
}
