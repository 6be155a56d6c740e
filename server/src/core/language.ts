export const LANGUAGES = ['en', 'zh-CN'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Something we say to a user. The engine carries both languages, and a door picks one. */
export interface Text {
  readonly en: string;
  readonly zh: string;
}

export type TextArguments = Readonly<Record<string, string | number | Text>>;

export function t(en: string, zh: string): Text {
  return { en, zh };
}

/** Picks one language of a text. A plain string, such as a name or the user's own text, is returned as it is. */
export function localize(text: Text | string, language: Language): string {
  if (typeof text === 'string') return text;
  return language === 'en' ? text.en : text.zh;
}

/** Builds a text from parts that are themselves texts. */
export function compose(build: (say: (text: Text | string) => string) => string): Text {
  return t(
    build((text) => localize(text, 'en')),
    build((text) => localize(text, 'zh-CN')),
  );
}

/** Fills each `{name}` that has an argument. Inserted values are never expanded again. */
export function fill(template: Text, values: TextArguments = {}): Text {
  return compose((say) =>
    say(template).replace(/\{(\w+)\}/g, (placeholder, name: string) => {
      const value = Object.hasOwn(values, name) ? values[name] : undefined;
      if (value === undefined) return placeholder;
      return typeof value === 'number' ? String(value) : say(value);
    }),
  );
}

export function listOf(items: readonly string[], most = Infinity): Text {
  const shown = items.length > most ? [...items.slice(0, most), '…'] : items;
  return t(shown.join(', '), shown.join('、'));
}

/** Joins items as "a, b or c". */
export function alternatives(items: readonly string[]): Text {
  const others = listOf(items.slice(0, -1));
  const last = items.at(-1) ?? '';
  return items.length < 2 ? t(last, last) : t(`${others.en} or ${last}`, `${others.zh} 或 ${last}`);
}

export function languageOf(locale: string | undefined): Language {
  return locale !== undefined && /^zh\b|^zh_/i.test(locale) ? 'zh-CN' : 'en';
}

export function localeLanguage(env: Readonly<Record<string, string | undefined>>): Language {
  const named = [env.LC_ALL, env.LC_MESSAGES, env.LANG].find(Boolean);
  // Windows sets none of these variables.
  return languageOf(named ?? (process.platform === 'win32' ? Intl.DateTimeFormat().resolvedOptions().locale : 'en'));
}
