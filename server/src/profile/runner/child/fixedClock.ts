const FIXED_TIME = Date.UTC(2026, 0, 1);

/** Stops `Date` for a profile's tests, so that a prompt which tells the time is the same on every run. */
export function fixClock(): void {
  Date.now = () => FIXED_TIME;
  globalThis.Date = new Proxy(Date, {
    construct: (real, values, target) =>
      Reflect.construct(real, values.length > 0 ? values : [FIXED_TIME], target) as Date,
    apply: (real) => new real(FIXED_TIME).toString(),
  });
}
