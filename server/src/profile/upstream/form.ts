/** The fields of a settings form. */
import { t, type Text } from '../../core/language';

export interface ComponentInfo {
  readonly description: Text;
  /** The JSON Schema types of the properties that it can edit. */
  readonly fits: readonly string[];
}

const SCALARS = ['string', 'number', 'integer', 'boolean'];

const TABLE = {
  text: { fits: ['string'], description: t('One line of text.', '单行文本。') },
  textarea: { fits: ['string'], description: t('Several lines of text.', '多行文本。') },
  'resource-preset': {
    fits: ['string'],
    description: t("A file of the profile's home.", 'Profile home 中的一个文件。'),
  },
  number: { fits: ['number', 'integer'], description: t('A number.', '数字。') },
  switch: { fits: ['boolean'], description: t('On or off.', '开关。') },
  select: { fits: SCALARS, description: t('One option from a drop-down list.', '下拉单选。') },
  combobox: { fits: SCALARS, description: t('One option from a searchable list.', '可搜索的下拉单选。') },
  radio: { fits: SCALARS, description: t('One option, with all in view.', '单选按钮。') },
  checkbox: { fits: ['array'], description: t('Any number of options.', '多选。') },
} satisfies Record<string, ComponentInfo>;

export type ComponentName = keyof typeof TABLE;

export const COMPONENTS: Readonly<Record<ComponentName, ComponentInfo>> = TABLE;

/** The components whose value must be among the field's `options`. */
export const WITH_OPTIONS: readonly string[] = ['select', 'combobox', 'radio', 'checkbox'];

export const FIELD_PATH = /^[A-Za-z0-9_-]+$/;
export const REQUIRED_FIELD_KEYS = ['path', 'component', 'label'] as const;
