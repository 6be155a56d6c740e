/** Stand-ins for the exports of host modules that we do not have. */
import { host } from './host';

const names = new WeakMap<object, string>();

/** Called or turned into a string, it gives its placeholder. Its members are itself, so `x.y()` does too. */
export function standIn(name: string): unknown {
  const text = (): string => host().placeholder(name);
  const self: object = new Proxy(function () {}, {
    apply: text,
    construct: () => self,
    get(target, key) {
      if (key === Symbol.toPrimitive) return text;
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
