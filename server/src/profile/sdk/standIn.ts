/** Stand-ins for the exports of host modules that we do not have. */
import { host } from './host';

const names = new WeakMap<object, string>();

const PLACEHOLDER_START = '[host-only: ';

export function placeholderText(name: string): string {
  return `${PLACEHOLDER_START}${name}]`;
}

/**
 * Makes a stand-in, which gives its placeholder when it is called or turned into a string. Each of its members is the
 * stand-in itself, so `x.y()` works too, and spreading it gives the stand-in as the one item.
 */
export function standIn(name: string): unknown {
  const text = (): string => host().placeholder(name);
  const self: object = new Proxy(function () {}, {
    apply: text,
    construct: () => self,
    get(target, key) {
      if (key === Symbol.toPrimitive) return text;
      if (key === Symbol.iterator) return () => [self].values();
      if (key === 'prototype') return Reflect.get(target, key) as unknown;
      return typeof key === 'symbol' || key === 'then' ? undefined : self;
    },
  });
  names.set(self, name);
  return self;
}

export function standInName(value: unknown): string | undefined {
  return typeof value === 'function' ? names.get(value) : undefined;
}

/** The text of a stand-in, whether or not it was called. Undefined for any other value. */
export function standInText(value: unknown): string | undefined {
  if (typeof value === 'string') return value.startsWith(PLACEHOLDER_START) ? value : undefined;
  const name = standInName(value);
  return name === undefined ? undefined : host().placeholder(name);
}
