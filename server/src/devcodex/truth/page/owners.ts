/** The words that put a path somewhere else than in this repository: in users' data, an installation, a container. */
import type { Span } from '../../../core/text/textFile';
import { headerOver, introductionsOf, wordsBefore } from './hedges';
import type { ProseLine } from './page';

const OTHER_PLACE = new RegExp(
  [
    '(?:用户|业务|目标|你的|使用方|使用者|消费方|下游|宿主|客户)的?(?:项目|应用|仓库|工作区)',
    '用户的\\p{Script=Han}{0,4}(?:目录|文件夹)|(?:用户|安装|部署)(?:数据)?目录',
    "\\b(?:your|user(?:['’]s|s['’])?|target|generated|consumer|downstream) (?:project|app|repo|workspace)",
    "\\buser(?:['’]s|s['’]) (?:\\w+ )?(?:data|folder|director)|\\binstall(?:ation)? (?:root|folder|director)",
  ].join('|'),
  'iu',
);
/** Right before the path: "in the novel's folder", "its own". `项目根目录下` and `本目录的` are this project. */
const OWNER_BEFORE =
  /(?:(?<![根本该此]|当前|项目|仓库|源码|测试)(?:目录|文件夹)(?:[下中内里]的?|的)|(?:容器|镜像|安装包|[a-z] )[内里]的?|(?:自己|各自|分发|自带|附带)的|\b(?:its|their|your) own)$/i;
/** "A workspace keeps its notes in …" is about any number of workspaces. */
const ANY_OWNER = /^(?:an?|each|every) .*\b(?:its|their)\b/i;
/** "Inside an installation, …" holds to the end of its sentence. */
const OPENING_PLACE = /^(?:(?:inside|within) (?:an?|each|every) |(?:在|in |inside |within )([^,，]*)[,，])/i;

export function namesOtherPlace(words: string): boolean {
  return OTHER_PLACE.test(words);
}

function opensElsewhere(sentence: string): boolean {
  const [opening, place] = OPENING_PLACE.exec(sentence) ?? [];
  return opening !== undefined && (place === undefined || namesOtherPlace(place));
}

/** Whether the path at `span` is said to start from some other folder than this project's. */
export function isElsewhere(line: ProseLine, span: Span): boolean {
  const before = wordsBefore(line, span);
  const sentence = (before.split(/[。;；|]|\. /).at(-1) ?? '').replace(/^[\s>*-]+/, '');
  const clause = sentence.split(/[,，]/).at(-1) ?? '';
  return (
    [clause, headerOver(line, span), ...introductionsOf(line)].some(namesOtherPlace) ||
    OWNER_BEFORE.test(clause) ||
    ANY_OWNER.test(sentence) ||
    opensElsewhere(sentence)
  );
}
