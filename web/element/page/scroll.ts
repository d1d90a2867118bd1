function parentOf(element: Element): Element | null {
  const parent = element.assignedSlot ?? element.parentElement;
  return parent ?? (element.getRootNode() as Partial<ShadowRoot>).host ?? null;
}

/** The element, and all that it is in but the body and the page. */
function lineOf(element: Element | null): Element[] {
  return element && element !== document.body ? [element, ...lineOf(parentOf(element))] : [];
}

function scrolls(element: Element): boolean {
  // The body's overflow is the page's, unless the root has one of its own.
  const isPages =
    element === document.body && getComputedStyle(document.documentElement).overflowY === 'visible';
  if (isPages) return false;
  const mayScroll = /auto|scroll/.test(getComputedStyle(element).overflowY);
  return mayScroll && element.scrollHeight > element.clientHeight + 1;
}

/** That of its nearest ancestor which has one. */
function boxRound(element: Element): DOMRect | undefined {
  const parent = parentOf(element);
  if (parent && getComputedStyle(parent).display === 'contents') return boxRound(parent);
  return parent?.getBoundingClientRect();
}

/** An ordinary element pours as its middle rises between these shares of the view's height. */
const PASSAGE = { from: 0.75, to: 0.25 };

/**
 * How far the scrolling round an element has come, from 0 to 1. A sticky one goes by the box that it
 * sticks in, and a fixed one by the whole page. Both ends can always be reached.
 */
export function scrollProgress(element: Element): number {
  const line = lineOf(element);
  const inner = [...line.slice(1), document.body].find(
    (each) => each !== document.scrollingElement && scrolls(each),
  );
  const scroller = inner ?? document.scrollingElement ?? document.documentElement;
  const top = inner?.getBoundingClientRect().top ?? 0;
  const { scrollTop, scrollHeight, clientHeight: height } = scroller;

  const within = inner && line.includes(inner) ? line.slice(0, line.indexOf(inner)) : line;
  const positioned = (as: string) => within.find((each) => getComputedStyle(each).position === as);
  const sticky = positioned('sticky');
  const track = sticky && boxRound(sticky);
  const own = element.getBoundingClientRect();
  const middle = own.top + own.height / 2 - top;

  // The pixels that have been scrolled since it began, and those that are left before it ends.
  let [done, left] = [PASSAGE.from * height - middle, middle - PASSAGE.to * height];
  if (positioned('fixed')) [done, left] = [Infinity, Infinity];
  else if (track && track.height > height)
    [done, left] = [top - track.top, track.bottom - top - height];
  done = Math.min(done, scrollTop);
  left = Math.min(left, scrollHeight - height - scrollTop);
  // Scrolling is rounded to pixels, so its last one counts as the end.
  return left < 1 ? 1 : Math.max(done, 0) / (Math.max(done, 0) + left);
}
