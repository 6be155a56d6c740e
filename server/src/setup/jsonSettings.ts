import { jsonComments, parseJson, propertyAt, spanOf, type JsonNode } from '../core/json/document';
import { addMissing, appendItems, nested, removeMember } from '../core/json/edits';
import { t } from '../core/language';
import { applyEdits, replace, type TextEdit } from '../core/text/edits';
import { TextFile } from '../core/text/textFile';
import { settingsInvalid } from './invalid';

const EXPECTED = { object: t('an object', '对象'), array: t('a list', '数组') };

/** One version of a host's JSON file. A change gives the next version, and leaves every other byte. */
export class JsonSettings {
  readonly root: JsonNode;
  readonly #file: TextFile;

  /** Refuses a text that does not parse. An empty one is an empty object. */
  constructor(
    private readonly name: string,
    text: string,
  ) {
    this.#file = new TextFile(name, text.trim() === '' ? '{}\n' : text);
    const { root, fault } = parseJson(this.text, { comments: true });
    if (fault) throw settingsInvalid(name, this.#lineOf(fault.span.start), fault.reason);
    if (root?.type !== 'object')
      throw settingsInvalid(name, 1, t('it must be one JSON object', '内容应为一个 JSON 对象'));
    this.root = root;
  }

  get text(): string {
    return this.#file.text;
  }

  /** Refuses a value of another type, on the way too. */
  find(type: 'object' | 'array', ...path: string[]): JsonNode | undefined {
    const parent = path.length > 1 ? this.find('object', ...path.slice(0, -1)) : this.root;
    const node = propertyAt(parent, ...path.slice(-1))?.value;
    if (!node || node.type === type) return node;
    const key = path.join('.');
    throw settingsInvalid(
      this.name,
      this.#lineOf(node.offset),
      t(`${key} must be ${EXPECTED[type].en}`, `${key} 应为${EXPECTED[type].zh}`),
    );
  }

  /** Adds the keys that it lacks, at every depth. */
  adding(wanted: Readonly<Record<string, unknown>>): JsonSettings {
    return this.#with(...addMissing(this.#file, this.root, wanted));
  }

  appending(path: string[], item: unknown): JsonSettings {
    const list = this.find('array', ...path);
    return list ? this.#with(appendItems(this.#file, list, [item])) : this.adding(nested(path, [item]));
  }

  replacing(node: JsonNode, value: unknown): JsonSettings {
    return this.#with(replace(spanOf(node), JSON.stringify(value)));
  }

  /** Removes an item or a property, with each list and object that held nothing else. */
  removing(member: JsonNode): JsonSettings {
    const container = member.parent;
    const outer = container?.parent;
    if (!outer || container.children?.length !== 1 || this.#hasComment(container)) {
      return this.#with(removeMember(this.#file, member));
    }
    return this.removing(outer.type === 'property' ? outer : container);
  }

  #hasComment(node: JsonNode): boolean {
    const { start, end } = spanOf(node);
    return jsonComments(this.text.slice(start, end)).length > 0;
  }

  #with(...edits: TextEdit[]): JsonSettings {
    return new JsonSettings(this.name, applyEdits(this.#file, edits));
  }

  #lineOf(offset: number): number {
    return this.#file.positionAt(offset).line + 1;
  }
}
