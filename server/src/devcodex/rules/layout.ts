/** The marker, and profile folders that lie where DevCodex does not look or that describe nothing. */
import { propertyAt, valueOf } from '../../core/json/document';
import { t } from '../../core/language';
import { dirname, join } from '../../core/paths';
import { defineRule, fixOf, type Fix } from '../../core/rules/rule';
import { replace } from '../../core/text/edits';
import { showValue } from '../model/config/display';
import { addMissing, setValue } from '../../core/json/edits';
import { isWorkspaceMode, MARKER_TEXT, markerPath, WORKSPACE_MODE } from '../model/layout/marker';
import { hiddenByMarker, placeInWorkspace } from '../model/layout/places';
import { jsonFile, unreadFolder, wholeTarget } from './checkers';
import { API, bareProfile, BASE, inFile, MARKER, readme, WORKSPACE } from './examples';
import { onProperty } from './subjects';

const OVERLAY = '{ "mode": "dev" }\n';

export const layoutInvalid = defineRule({
  id: 'devcodex/layout-invalid',
  severity: 'error',
  summary: t('The marker does not say "workspace-namespace".', '布局标记的 mode 不是 "workspace-namespace"。'),
  explanation: t(
    'DevCodex passes over such a `layout.json` in silence and keeps to the default layout. Neither the base nor any project folder is then read, and they are not checked until the marker is mended.',
    'DevCodex 会静默忽略这样的 `layout.json`，仍按默认布局处理，base 和各项目目录都不会被读取。修正标记之前，也不检查它们。',
  ),
  messages: {
    wrong: t(
      '"mode" is {found}, so DevCodex ignores this marker, the base and every project folder. Set it to "workspace-namespace".',
      '“mode”是 {found}，因此 DevCodex 会忽略此标记、base 和所有项目目录。请改为 "workspace-namespace"。',
    ),
    missing: t(
      'This marker has no "mode", so DevCodex ignores it, the base and every project folder. Add "mode": "workspace-namespace".',
      '此标记缺少“mode”，因此 DevCodex 会忽略它、base 和所有项目目录。请添加 "mode": "workspace-namespace"。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Set the mode.', '设置 mode。') },
  example: inFile(MARKER, '{ "version": 1, "mode": "workspace" }\n', MARKER_TEXT, WORKSPACE),
  on: jsonFile,
  check({ files, file, document: { root, fault }, object, isMarker }, report) {
    const mode = propertyAt(object, 'mode');
    if (!isMarker || fault || !root || isWorkspaceMode(mode?.value.value)) return;
    const { path } = file;
    const whole = replace({ start: 0, end: file.text.length }, MARKER_TEXT);
    const edits = mode
      ? [setValue(mode.value, WORKSPACE_MODE)]
      : object
        ? addMissing(file, object, { mode: WORKSPACE_MODE })
        : [whole];
    // The author decides where the fix would replace the whole text, reverse a mode, or hide a profile that is read now.
    const isDoubtful =
      !object || /legacy/i.test(String(mode?.value.value)) || hiddenByMarker(files, dirname(dirname(path))).length > 0;
    const title = t(`Set "mode" to "${WORKSPACE_MODE}"`, `将 "mode" 设为 "${WORKSPACE_MODE}"`);
    const fixes = [fixOf(isDoubtful ? 'choice' : 'unsafe', title, path, ...edits)];
    if (mode)
      report({ ...onProperty(file, mode), message: 'wrong', values: { found: showValue(valueOf(mode.value)) }, fixes });
    else report({ path, span: file.line(0), message: 'missing', fixes });
  },
});

export const profileUnreachable = defineRule({
  id: 'devcodex/profile-unreachable',
  severity: 'warning',
  summary: t('A profile lies where the layout in force never looks.', 'Profile 位于当前布局不会读取的位置。'),
  explanation: t(
    'A base or a project folder under `.devcodex` needs `layout.json` beside it. And at or under a workspace root, `.devcodex/profile/` is not read any more. Nothing else is checked in such a folder.',
    '`.devcodex` 下的 base 和项目目录需要同级的 `layout.json`；而在工作区根目录及其之下，`.devcodex/profile/` 不再被读取。此类目录不做其他检查。',
  ),
  messages: {
    unmarked: t(
      'DevCodex never reads .devcodex/{namespace}/profile, because .devcodex/layout.json is missing. Create the marker, or move these files to .devcodex/profile.',
      '缺少 .devcodex/layout.json，因此 DevCodex 不会读取 .devcodex/{namespace}/profile。请创建该标记，或把这些文件移到 .devcodex/profile。',
    ),
    inside: t(
      'DevCodex never reads this default-layout profile, because it lies in a workspace. Move its files to {folder} in the workspace root.',
      '这份默认布局的 Profile 位于工作区之内，DevCodex 不会读取它。请把文件移到工作区根目录下的 {folder}。',
    ),
  },
  fix: {
    safety: 'unsafe',
    description: t(
      'Create the marker, unless it would hide a profile that is read now.',
      '创建布局标记；若会使现有的 Profile 不再被读取，则不提供。',
    ),
  },
  example: {
    failing: { [`${BASE}/README.md`]: readme('profile-lite') },
    passing: { [`${BASE}/README.md`]: readme('profile-lite'), [MARKER]: MARKER_TEXT },
    context: bareProfile(BASE, 'profile-lite'),
  },
  silencesOthers: true,
  on: unreadFolder,
  check({ files, place, head }, report) {
    if (place.kind === 'unmarked') {
      const { home, namespace } = place.address;
      const title = t('Create .devcodex/layout.json', '创建 .devcodex/layout.json');
      const fix: Fix = { title, safety: 'unsafe', changes: [{ path: markerPath(home), create: MARKER_TEXT }] };
      const fixes = hiddenByMarker(files, home).length === 0 ? [fix] : [];
      report({ ...head, message: 'unmarked', values: { namespace }, fixes });
    } else if (place.kind === 'inside-workspace') {
      report({
        ...head,
        message: 'inside',
        values: { folder: placeInWorkspace(place.root, place.address.home) },
      });
    }
  },
});

export const namespaceInvalid = defineRule({
  id: 'devcodex/namespace-invalid',
  severity: 'error',
  summary: t("A project folder's path is no valid namespace.", '项目目录的路径不是合法的命名空间。'),
  explanation: t(
    'A namespace is made of ASCII letters, digits and `_ . -`, with `/` between its parts. DevCodex refuses any other, so nothing else is checked in the folder.',
    '命名空间只能由 ASCII 字母、数字和 `_ . -` 组成，各段以 `/` 分隔。DevCodex 会拒绝其他写法，因此该目录不做其他检查。',
  ),
  messages: {
    found: t(
      'DevCodex refuses the namespace "{namespace}": only ASCII letters, digits and _ . - are allowed. Rename this folder and its project.',
      'DevCodex 不接受命名空间“{namespace}”：只允许 ASCII 字母、数字和 _ . -。请重命名此目录及对应的项目。',
    ),
  },
  example: {
    failing: { '.devcodex/order api/profile/config.json': OVERLAY },
    passing: { [`${API}/config.json`]: OVERLAY },
    context: WORKSPACE,
  },
  silencesOthers: true,
  on: unreadFolder,
  check({ place, head }, report) {
    if (place.kind === 'misnamed')
      report({ ...head, message: 'found', values: { namespace: place.address.namespace } });
  },
});

export const namespaceOrphan = defineRule({
  id: 'devcodex/namespace-orphan',
  severity: 'info',
  summary: t('A project folder has no project in the workspace.', '项目目录在工作区中没有对应的项目。'),
  explanation: t(
    '`.devcodex/NAME` describes the folder `NAME` of the workspace root. That folder may have been renamed, or not be checked out. The profile is still checked, but its claims cannot be.',
    '`.devcodex/NAME` 描述的是工作区根目录下的 `NAME` 目录，它可能已改名或尚未检出。Profile 仍会照常检查，但其中的声明无法核对。',
  ),
  messages: {
    found: t(
      'This profile is for "{name}", but the workspace has no such folder. Check the project out, or rename or remove the profile.',
      '这份 Profile 属于“{name}”，但工作区中没有该目录。请检出该项目，或重命名、删除这份 Profile。',
    ),
  },
  example: {
    failing: { '.devcodex/old-api/profile/config.json': OVERLAY },
    passing: { [`${API}/config.json`]: OVERLAY },
    context: WORKSPACE,
  },
  on: wholeTarget,
  check({ files, target: { base, home, name }, head }, report) {
    if (head && base && files.kind(join(home, name)) !== 'directory')
      report({ ...head, message: 'found', values: { name } });
  },
});
