import { t, type Contribution } from './contribution';

export const preview: Contribution = {
  configuration: {
    properties: {
      'agentContracts.profile.tokenizer': {
        type: 'string',
        enum: ['estimate', 'o200k'],
        enumDescriptions: [
          t(
            'Four ASCII characters, or one other character, count as a token.',
            '每 4 个 ASCII 字符或 1 个其他字符算作 1 个 token。',
          ),
          t(
            "Exact for OpenAI's o200k_base encoding. Other models differ.",
            '按 OpenAI 的 o200k_base 编码精确计数，其他模型会有出入。',
          ),
        ],
        default: 'estimate',
        description: t('How the profile preview counts tokens.', 'Profile 预览统计 token 的方式。'),
      },
    },
  },
};
