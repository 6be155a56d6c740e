import { Type } from '@sinclair/typebox';
import { t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { requireSoundConfig } from '../model/config/configFile';
import { determineProject } from '../model/layout/determine';
import { CONFIG, LOCAL_CONFIG } from '../upstream/names';
import { configReport, type ConfigReport } from './configReport';
import { configText } from './configText';

export const config = defineOperation({
  name: 'config',
  tool: 'devcodex_config',
  summary: t(
    "Show a DevCodex project's effective configuration, and where each value comes from.",
    '显示 DevCodex 项目的生效配置及各值的来源。',
  ),
  effect: 'reads',
  input: Type.Object(
    {
      project: Type.Optional(Type.String()),
      local: Type.Optional(Type.Boolean()),
      truth: Type.Optional(Type.Boolean()),
      check: Type.Optional(Type.Boolean()),
    },
    { additionalProperties: false },
  ),
  parameters: {
    project: {
      value: 'P',
      description: t(
        'the project, or "workspace" for the base alone; by default, that of the working directory',
        '项目名；"workspace" 表示仅 base；默认取工作目录所在的项目',
      ),
    },
    local: {
      description: t(
        'also show config.local.json, with secrets masked',
        '同时显示 config.local.json，敏感信息会被遮蔽',
      ),
    },
    truth: {
      description: t(
        "also hold the profile's versions, facts, dependencies, scripts and paths against the repository",
        '同时将 Profile 中的版本、事实、依赖、脚本和路径与仓库核对',
      ),
    },
    check: {
      only: 'cli',
      description: t(
        'hold the claims against the repository, and exit with 1 if one is stale',
        '核对各项声明，存在过时的声明时以 1 退出',
      ),
    },
  },
  run({ project, local, truth, check }, { files, cwd, language }): Promise<ConfigReport> {
    const target = determineProject(files, cwd, { project });
    requireSoundConfig(files, target, CONFIG, cwd);
    if (local) requireSoundConfig(files, target, LOCAL_CONFIG, cwd);
    return Promise.resolve(configReport(files, target, { cwd, language, local, truth: truth === true || check }));
  },
  format: configText,
  failed: ({ profileTrustState }, { check }) => check === true && profileTrustState === 'drift-detected',
});
