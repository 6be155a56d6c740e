export const TIERS = ['profile-lite', 'profile-standard', 'profile-closed-loop'] as const;
export type Tier = (typeof TIERS)[number];

export const README = 'README.md';
export const PROJECT_INFO = '01-项目信息.md';
export const ARCHITECTURE = '02-架构约束.md';
export const CODE_STYLE = '03-代码风格.md';
export const TESTING = '04-测试规范.md';
export const RELEASE = '05-发布规范.md';
/** Another name for `RELEASE`: either one meets a need for the other. */
export const DELIVERY = '05-交付发布规范.md';
export const INVENTORY = '06-功能清单.md';
export const USER_DOCS = '07-用户文档与契约规范.md';

const LITE = [README, PROJECT_INFO, ARCHITECTURE, CODE_STYLE];

/** The standard files, in the order in which they are searched for a tier or an inventory source. */
export const STANDARD_FILES = [...LITE, TESTING, RELEASE, DELIVERY, INVENTORY, USER_DOCS];

export const REQUIRED_BY: Readonly<Record<Tier, readonly string[]>> = {
  'profile-lite': LITE,
  'profile-standard': [...LITE, TESTING, RELEASE],
  'profile-closed-loop': [...LITE, TESTING, RELEASE, INVENTORY, USER_DOCS],
};

/** The files that are in each tier's catalog even when no README lists them. */
export const CATALOGUED_BY: Readonly<Record<Tier, readonly string[]>> = {
  'profile-lite': LITE,
  'profile-standard': [...LITE, TESTING, RELEASE, DELIVERY, INVENTORY],
  'profile-closed-loop': STANDARD_FILES,
};
