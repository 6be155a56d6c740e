import { deadlineMs, type Inspector, type Layout, type PresentFamily, type RoleSupport } from '../service/agents';
import type { Language } from '../service/basics';

/** The family that has roles. */
export type RoleFamily = PresentFamily & { readonly roles: RoleSupport };

/** The engine, loaded on first use: most hooks find that nothing has changed, and never need it. */
export class Engine {
  #inspector: Promise<Inspector> | undefined;
  #firstSearch: Promise<Layout> | undefined;

  constructor(
    readonly project: string,
    readonly cwd: string,
    readonly language: Language,
  ) {}

  inspector(): Promise<Inspector> {
    return (this.#inspector ??= import('../service').then(({ inspectorFor }) =>
      inspectorFor(this.project, this.cwd, this.language, deadlineMs()),
    ));
  }

  /** One hook searches at most once. */
  search(): Promise<Layout> {
    return (this.#firstSearch ??= this.inspector().then((inspector) => inspector.search()));
  }

  async families(layout: Layout): Promise<PresentFamily[]> {
    return (await this.inspector()).familiesIn(layout);
  }

  async roleFamily(layout: Layout): Promise<RoleFamily | undefined> {
    const families = await this.families(layout);
    return families.flatMap((each) => (each.support.roles ? [{ ...each, roles: each.support.roles }] : []))[0];
  }
}
