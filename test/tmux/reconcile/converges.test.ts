import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mapPanes } from '../../../src/workspace/layout.js';
import { choices, namesOf, OUR_EDITS, THEIR_EDITS } from './edits.js';
import { splitsOf } from './model.js';
import { sketch, World } from './world.js';

const SEED = { seed: 28, numRuns: 300 };

const ours = fc.record({ ours: namesOf(OUR_EDITS), choice: choices });
const theirs = fc.record({ theirs: namesOf(THEIR_EDITS), choice: choices });
const messages = fc.record({ messages: fc.integer({ min: 1, max: 12 }) });
const mishap = <T extends string>(...kinds: T[]) => fc.record({ mishap: fc.constantFrom(...kinds) });
const often = <T>(arbitrary: fc.Arbitrary<T>, weight: number) => ({ arbitrary, weight });
const anyEvent = fc.oneof(
  often(ours, 8),
  often(theirs, 5),
  often(messages, 10),
  often(mishap('drop', 'drop', 'refusal', 'refusal', 'refusal', 'showAll', 'restart'), 4),
);
const storyOf = <T>(event: fc.Arbitrary<T>) => fc.array(event, { maxLength: 80, size: 'max' });

function play(story: (typeof anyEvent extends fc.Arbitrary<infer T> ? T : never)[], isNew: boolean) {
  const world = new World(isNew);
  world.newTab({ takesAny: true });
  // Until then the pane that tmux has is not the user's to close.
  if (!isNew) world.settle();
  for (const event of story) {
    if ('ours' in event) {
      if (world.shown.length > 0) OUR_EDITS[event.ours](world, event.choice);
    } else if ('theirs' in event) {
      if (world.tmux.panes.length > 0) world.tmux.run(THEIR_EDITS[event.theirs](world.tmux, event.choice));
    } else if ('messages' in event) for (let n = 0; n < event.messages; n++) world.tick();
    else if (event.mishap === 'drop') world.drop();
    else if (event.mishap === 'restart') world.restartServer();
    else if (event.mishap === 'showAll') world.showAll();
    else world.tick(true);
  }
  return world;
}

/** Each tab as we have it, and as tmux has the window that it agrees with. */
function bothSides({ workspace, memory, tmux }: World) {
  const tabs = workspace.windows.flatMap((window) => window.tabs);
  return {
    ours: tabs.map(({ layout, name, zoomed, focusOrder }) => ({
      layout: sketch(mapPanes(layout, (id) => memory.bindings.get(id) ?? -1)),
      name,
      zoomed: Boolean(zoomed),
      focus: memory.bindings.get(focusOrder[0]),
    })),
    theirs: tabs.map(({ focusOrder }) => {
      const window = tmux.windowWith(memory.bindings.get(focusOrder[0])!);
      return {
        layout: sketch(splitsOf(window)),
        name: window.name,
        zoomed: window.zoomed,
        focus: window.activePane,
      };
    }),
  };
}

test('whatever happens on both sides, they come to agree, and only what the user closed is killed', () => {
  fc.assert(
    fc.property(storyOf(anyEvent), fc.boolean(), (story, isNew) => {
      const world = play(story, isNew);
      world.settle();
      expect(world.wronged).toEqual([]);
      expect(new Set(world.shown).size).toBe(world.shown.length);
      // A pane that tmux refused to break out stays in its window, unseen.
      if (world.memory.stuck.length === 0) expect(bothSides(world).ours).toEqual(bothSides(world).theirs);
      for (const { tabs } of world.workspace.windows) {
        const places = tabs.map(({ id }) =>
          world.tmux.windows.findIndex((each) => each.id === world.memory.agreed.get(id)?.window),
        );
        expect(places).toEqual(places.toSorted((a, b) => a - b));
      }

      const [asked, workspace] = [world.requests.length, world.workspace];
      world.settle();
      expect([world.requests.length, world.workspace]).toEqual([asked, workspace]);

      // Nothing that runs is lost from sight for good.
      for (const id of [...world.panes.keys()]) if (!world.shown.includes(id)) world.release(id, 'leave');
      world.showAll();
      world.settle();
      const hidden = world.tmux.windows.flatMap(({ isHolder, panes }) =>
        isHolder ? [] : panes.map(({ id }) => id),
      );
      expect(world.shown.map((id) => world.memory.bindings.get(id))).toEqual(expect.arrayContaining(hidden));
    }),
    SEED,
  );
});

test('with no other client, delays and drops change nothing of what the user did', () => {
  const event = fc.oneof(often(ours, 5), often(messages, 5), often(mishap('drop'), 1));
  fc.assert(
    fc.property(storyOf(event), fc.boolean(), (story, isNew) => {
      const world = play(story, isNew);
      world.settle();
      // The same edits, with tmux never heard from.
      const wished = play(
        story.filter((each) => 'ours' in each),
        isNew,
      );
      const describe = ({ workspace }: World) =>
        workspace.windows.map(({ tabs, activeTab }) => ({
          activeTab,
          tabs: tabs.map(({ id, layout, name, zoomed, focusOrder }) => [
            id,
            sketch(layout),
            name,
            Boolean(zoomed),
            focusOrder[0],
          ]),
        }));
      expect(describe(world)).toEqual(describe(wished));
      expect(bothSides(world).ours).toEqual(bothSides(world).theirs);
      const closed = [...world.owners]
        .filter(([, id]) => world.fates.get(id) === 'end')
        .map(([pane]) => pane);
      expect(world.tmux.panes.toSorted()).toEqual(
        [...world.owners.keys()].filter((pane) => !closed.includes(pane)).toSorted(),
      );
    }),
    SEED,
  );
});
