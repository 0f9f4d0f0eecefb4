import fc from 'fast-check';
import { expect, test } from 'vitest';
import { panesOf } from '../../src/workspace/layout.js';
import { putBack } from '../../src/workspace/put-back.js';
import * as model from '../../src/workspace/workspace.js';

const shapeOf = ({ windows }) =>
  windows
    .toSorted((a, b) => a.id - b.id)
    .map(({ id, tabs }) => [id, tabs.map((tab) => [tab.id, tab.layout])]);
const panesIn = ({ windows }) => windows.flatMap(model.panesOfWindow);

const step = fc.tuple(fc.constantFrom('left', 'right', 'up', 'down', 'tab', 'window'), fc.nat(20));
function grow(workspace, [how, pick], id) {
  const beside = panesIn(workspace)[pick % panesIn(workspace).length];
  if (how === 'window' || beside === undefined) return model.addTab(workspace, { layout: id });
  if (how !== 'tab') return model.addSplit(workspace, beside, how, id);
  return model.addTab(workspace, { layout: id }, { window: model.locatePane(workspace, beside).window.id });
}

const closing = fc.tuple(fc.constantFrom('pane', 'tab', 'window'), fc.nat(20));
function close(workspace, [scope, pick]) {
  const pane = panesIn(workspace)[pick % panesIn(workspace).length];
  const { window, tab } = model.locatePane(workspace, pane);
  const panes = { pane: [pane], tab: tab.focusOrder, window: model.panesOfWindow(window) }[scope];
  return [panes.reduce(model.removePane, workspace), { window, panes }];
}

test('undoing closes in reverse gives the same workspace, and after other changes loses no pane', () => {
  const steps = fc.array(step, { minLength: 1, maxLength: 12 });
  const property = fc.property(
    steps,
    fc.array(closing, { maxLength: 5 }),
    fc.array(step, { maxLength: 3 }),
    (made, closings, since) => {
      const start = made.reduce((all, each, at) => grow(all, each, at + 1), model.EMPTY_WORKSPACE);
      let rest = start;
      const stack = [];
      for (const each of closings)
        if (rest.windows.length > 0) [rest, stack[stack.length]] = close(rest, each);
      const undoAll = (from) =>
        stack.reduceRight((all, closed) => putBack(all, closed, all.windows[0]?.id), from);
      expect(shapeOf(undoAll(rest))).toEqual(shapeOf(start));

      const end = undoAll(since.reduce((all, each, at) => grow(all, each, 100 + at), rest));
      expect(panesIn(end).sort()).toEqual([...panesIn(start), ...since.map((_, at) => 100 + at)].sort());
      for (const { layout, focusOrder } of end.windows.flatMap(({ tabs }) => tabs))
        expect(focusOrder.toSorted()).toEqual(panesOf(layout).sort());
    },
  );
  fc.assert(property, { seed: 2, numRuns: 500 });
});

test('a pane whose tab has changed goes back beside its neighbour, and has the focus', () => {
  const start = model.addSplit(model.addTab(model.EMPTY_WORKSPACE, { layout: 1 }), 1, 'up', 2);
  const changed = model.addSplit(model.removePane(start, 2), 1, 'right', 3);
  const [tab] = putBack(changed, { window: start.windows[0], panes: [2] }, 1).windows[0].tabs;
  expect(tab.layout).toMatchObject({
    axis: 'row',
    parts: [{ layout: start.windows[0].tabs[0].layout }, { layout: 3 }],
  });
  expect(model.focusedPane(tab)).toBe(2);
});
