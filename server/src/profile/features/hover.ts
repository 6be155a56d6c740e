import { findNodeAtOffset, getNodePath } from 'jsonc-parser';
import type { Cursor, Hover } from '../../core/features';
import { spanOf } from '../../core/json/document';
import { t, type Text } from '../../core/language';
import { code, codeBlock } from '../../core/markdown/escape';
import { relative } from '../../core/paths';
import { ts } from '../../core/runtime/libraries';
import { rowOf } from '../../core/values';
import { toolWithKey } from '../edits/tools';
import { profileAt } from '../model/profile';
import { ancestorOf, type Element } from '../model/prompt';
import { objectShapeOf, shapeOf, shapeText } from '../model/shapes';
import { builtinPathOf, bundleOf } from '../model/toolset';
import { MEMBERS } from '../upstream/definition';
import { COMPONENTS } from '../upstream/form';
import { isNodeName, NODES } from '../upstream/nodes';
import { toolAt } from '../upstream/tools';
import { BUILTIN_ROLES, LOCKS } from '../workspace/builtins';
import { overriddenBy, profileInEffect } from '../workspace/catalog';
import { agentSectionOf, installationOfConfig, isConfigPath } from '../workspace/config';
import { summaryOf } from '../workspace/summary';
import { elementNamedBy, expressionAt, objectOfKey, propAt, siteAt, trailAt, type Site } from './cursor';
import { codeList, describeField, describeNode, describeProp, describeTool, paragraphs, prose } from './descriptions';
import { fieldAt } from './inputs';
import { describePolicyField } from './policyHover';

/** Whether an element is stored. The nearest node with a say decides: a reminder is stored even in `ModelContext`. */
function isStored(element: Element): boolean | undefined {
  const decides = ({ name }: Element): boolean => name === undefined || NODES[name].stored !== undefined;
  const name = (decides(element) ? element : ancestorOf(element, decides))?.name;
  return name && NODES[name].stored;
}

function ofElement(site: Site): Text | undefined {
  const element = elementNamedBy(site);
  if (element?.name) return describeNode(element.name, isStored(element));
  const prop = propAt(site);
  const info = prop?.element.name && !prop.isValue ? rowOf(NODES[prop.element.name].props, prop.name) : undefined;
  return info && describeProp(info);
}

function ofSdkName(site: Site): Text | undefined {
  const value = site.profile.resolve(expressionAt(site));
  if (value.kind !== 'sdk') return undefined;
  if (isNodeName(value.name)) return describeNode(value.name);
  const keys = bundleOf(value)?.map(({ key }) => key);
  if (keys) return t(`Spread it to bind ${codeList(keys)}.`, `展开后绑定 ${codeList(keys)}。`);
  const [group = '', member = '', beyond] = builtinPathOf(value) ?? [];
  const tool = beyond === undefined ? toolAt(group, member) : undefined;
  if (tool) return describeTool(tool);
  const contract = objectShapeOf(shapeOf(value));
  return contract && paragraphs(codeBlock(`${value.name}: ${shapeText(contract)}`, 'typescript'));
}

function ofKey({ files, profile, place }: Site): Text | undefined {
  const { key = '' } = profile;
  const role = BUILTIN_ROLES.get(key);
  const lock = LOCKS.get(key);
  const system = overriddenBy(files, summaryOf(files, profile.path));
  if (!role && !system) return undefined;
  const contracts = lock && codeList(Object.values(lock));
  const locked = contracts
    ? t(
        `**Locked**: an override may change the prompt and the tools, but not the key or the schemas (${contracts}).`,
        `**已锁定**：覆盖文件可以修改提示词和工具，但不能修改 key 和 schema（${contracts}）。`,
      )
    : t('Not locked: an override may change its schemas too.', '未锁定：覆盖文件也可以修改其 schema。');
  const path = system && code(relative(place.app, system.path));
  return paragraphs(
    role && t(`The builtin ${code(key)}. ${role.en}`, `内置 Profile ${code(key)}：${role.zh}`),
    locked,
    path && t(`This file replaces ${path}.`, `此文件覆盖了 ${path}。`),
  );
}

function ofDefinition(site: Site): Text | undefined {
  const { files, profile, place, node } = site;
  const trail = trailAt(site) ?? '';
  const text = ts.isStringLiteralLike(node) ? node.text : '';
  if (trail === 'manifest.key') return ofKey(site);
  const tool = trail === 'toolKeys.*' ? toolWithKey(text) : undefined;
  if (tool) return describeTool(tool);
  const [first, group, name] = trail.split('.');
  if (first === 'runtimeDefaults' && group !== undefined && name !== undefined) {
    return describePolicyField(
      { files, profile, installation: place, key: summaryOf(files, profile.path).key },
      group,
      name,
    );
  }
  const component = trail === 'settingsForm.fields.*.component' ? rowOf(COMPONENTS, text) : undefined;
  const description = (component ?? (objectOfKey(node) && rowOf(MEMBERS, trail)))?.description;
  return description && prose(description);
}

/** The hover for a field of `agent.profiles.KEY.runtime` in a config file. */
function inConfig({ files, file, offset }: Cursor): Hover | undefined {
  const agent = agentSectionOf(files, file.path);
  const node = agent && findNodeAtOffset(agent, offset);
  const [, section, key = '', part, group, name] = node ? getNodePath(node).map(String) : [];
  if (!node || node.children || section !== 'profiles' || part !== 'runtime' || !group || !name) return undefined;
  const installation = installationOfConfig(files, file.path);
  const path = profileInEffect(files, installation, key)?.path;
  const profile = path === undefined ? undefined : profileAt(files, path);
  const markdown = describePolicyField({ files, installation, key, profile }, group, name);
  return markdown && { span: spanOf(node), markdown };
}

export function hover(cursor: Cursor): Hover | undefined {
  if (isConfigPath(cursor.file.path)) return inConfig(cursor);
  const site = siteAt(cursor, cursor.offset);
  if (!site) return undefined;
  const found = fieldAt(site);
  const markdown = found
    ? describeField(found.name, found.field)
    : (ofElement(site) ?? ofDefinition(site) ?? ofSdkName(site));
  return markdown && { span: site.profile.span(site.node), markdown };
}
