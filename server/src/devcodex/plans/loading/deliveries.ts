/** What a load adds to the receipt of its plan. */
import { sha256 } from '../../../core/digest';
import type { Span } from '../../../core/text/textFile';
import type { Delivery, OwnReceipt } from '../ownFile';
import type { Portion } from './budget';
import { covers, outermost } from './sectionLoad';

function joined(earlier: readonly Span[] = [], added: readonly Span[] = []): Span[] {
  return outermost([...earlier, ...added]).map(({ start, end }) => ({ start, end }));
}

/** A file's delivery with one more load added. Its spans stay valid, because a plan refuses a file that has changed. */
function deliveryAfter(earlier: Delivery | undefined, portion: Portion, loadedAt: string): Delivery {
  const { source, body, isWhole, sections } = portion;
  const whole = [{ start: 0, end: source.text.length }];
  const given = joined(earlier?.given, body === undefined ? [] : isWhole ? whole : sections?.given);
  const owed = joined(earlier?.owed, sections?.deferred).filter((span) => !given.some((each) => covers(each, span)));
  const isSettled = isWhole || (sections?.receipt.completion === 'complete' && owed.length === 0);
  return {
    file: source.path,
    digest: sha256(source.text),
    fullBytes: Buffer.byteLength(source.text),
    deliveredBytes: given.reduce((sum, span) => sum + Buffer.byteLength(source.slice(span)), 0),
    isDelivered: isSettled || earlier?.isDelivered === true,
    given,
    owed,
    loadedAt,
  };
}

export function receiptAfter(receipt: OwnReceipt, portions: readonly Portion[], loadedAt: string): OwnReceipt {
  const deliveries = new Map(receipt.deliveries.map((delivery) => [delivery.file, delivery]));
  for (const portion of portions) {
    const file = portion.source.path;
    if (portion.body === undefined && !portion.sections?.deferred.length) continue;
    deliveries.set(file, deliveryAfter(deliveries.get(file), portion, loadedAt));
  }
  return { ...receipt, deliveries: [...deliveries.values()] };
}
