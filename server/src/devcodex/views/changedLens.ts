import type { CodeLens, Document } from '../../core/features';
import { t } from '../../core/language';
import { basename, dirname } from '../../core/paths';
import { addressOf } from '../model/layout/places';
import { targetLabel } from '../model/layout/target';
import { partsOf, sourceIdOf } from '../plans/sources';
import { planAgainCommand } from '../rules/state/subject';
import { activitiesIn } from './activity';
import { joined } from './nodes';

/** A lens for each project that uses this file and whose latest read of it is stale. */
export function changedLenses({ files, file }: Document): CodeLens[] {
  const home = addressOf(dirname(file.path))?.home;
  const name = basename(file.path);
  const id = sourceIdOf(name);
  return (home === undefined ? [] : activitiesIn(files, home)).flatMap(({ target, receipts }) => {
    const [latest] = receipts.flatMap(({ sources, record }) => {
      const read = sources.find((each) => each.sourceId === id && (each.satisfied || each.freshness === 'stale'));
      return read ? [{ isStale: read.freshness === 'stale', plan: record.plan }] : [];
    });
    if (!target || !latest?.isStale || !partsOf(files, target, name).some(({ path }) => path === file.path)) return [];
    const isShared = dirname(file.path) !== target.own.folder;
    const title = joined(t('changed since the agent read it', 'Agent 读取后已有变化'), isShared && targetLabel(target));
    return [{ ...planAgainCommand(target, latest.plan), title, span: file.line(0) }];
  });
}
