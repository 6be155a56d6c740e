/** Stand-ins for the exports of host modules that we do not have. */
import { host } from './host';

const names = new WeakMap<object, string>();

const PLACEHOLDER_START = '[host-only: ';

export function placeholderText(name: string): string {
  return `${PLACEHOLDER_START}${name}]`;
}

/**
 * Called or turned into a string, it gives its placeholder. Its members are itself, so `x.y()` does too, and so is the
 * one item that it spreads into.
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
