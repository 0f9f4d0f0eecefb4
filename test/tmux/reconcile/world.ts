// A user, the reconciler and a model of tmux, with a link between them that the test moves a message at a time.
import {
  answered,
  NO_MEMORY,
  reconnected,
  release,
  showingAll,
  willRetry,
} from '../../../src/tmux/reconcile/memory.js';
import { reconcile } from '../../../src/tmux/reconcile/reconcile.js';
import type { Fate, Memory, OurPane, Outcome, Request } from '../../../src/tmux/reconcile/types.js';
import type { SessionState } from '../../../src/tmux/state.js';
import type { Stage } from '../../../src/workspace/geometry.js';
import { type Direction, type Layout, mapPanes, panesOf } from '../../../src/workspace/layout.js';
import { addSplit, addTab, EMPTY_WORKSPACE, removePane } from '../../../src/workspace/workspace.js';
import { ModelTmux, splitsOf } from './model.js';

const STAGE: Stage = {
  width: 1600,
  height: 1600,
  cell: { width: 8, height: 16 },
  padding: { x: 4, y: 4 },
  farPadding: { x: 4, y: 4 },
  balanced: false,
  gap: 1,
};
const MOST_MESSAGES = 600;

type InFlight = { state: SessionState } | { request: Request; outcome?: Outcome };

/** Such as `1|(2/3)`. */
export function sketch(layout: Layout, isInner = false): string {
  if (typeof layout === 'number') return String(layout);
  const text = layout.parts.map((part) => sketch(part.layout, true)).join(layout.axis === 'row' ? '|' : '/');
  return isInner ? `(${text})` : text;
}

export class World {
  tmux: ModelTmux;
  workspace = EMPTY_WORKSPACE;
  memory: Memory = NO_MEMORY;
  readonly panes = new Map<number, OurPane>();
  /** Every request that has reached tmux. */
  readonly requests: Request[] = [];
  /** Panes of ours that were reported to have ended. */
  readonly gone: number[] = [];
  /** Which of ours each of tmux's panes was made for or shown in, by the test's own account. */
  readonly owners = new Map<number, number>();
  readonly fates = new Map<number, Fate>();
  /** Panes that were killed although the user had not closed them. */
  readonly wronged: number[] = [];
  mayOpenAll = true;
  isLocal = true;
  inFlight: InFlight | undefined;
  private nextPaneId = 100;

  constructor(isNew = false) {
    this.tmux = new ModelTmux({ server: 'first', isNew });
  }

  get tabs() {
    return this.workspace.windows.flatMap(({ tabs }) => tabs);
  }

  get shown() {
    return this.tabs.flatMap(({ layout }) => panesOf(layout));
  }

  /** Both sides, in tmux's ids. */
  get picture() {
    const inTmuxIds = (layout: Layout) => mapPanes(layout, (id) => this.memory.bindings.get(id) ?? -1);
    return {
      tabs: this.tabs.map(({ layout }) => sketch(inTmuxIds(layout))),
      windows: this.tmux.windows.map((window) => sketch(splitsOf(window))),
    };
  }

  newPane(pane: Omit<OurPane, 'id'> = {}) {
    const id = this.nextPaneId++;
    this.panes.set(id, { ...pane, id });
    return id;
  }

  newTab(pane?: Omit<OurPane, 'id'>, window = this.workspace.windows.at(0)?.id) {
    const id = this.newPane(pane);
    this.workspace = addTab(this.workspace, { layout: id }, { window });
    return id;
  }

  split(from: number, direction: Direction = 'right', pane: Omit<OurPane, 'id'> = { from, follows: true }) {
    const id = this.newPane(pane);
    this.workspace = addSplit(this.workspace, from, direction, id);
    return id;
  }

  withhold(id: number) {
    this.workspace = removePane(this.workspace, id);
  }

  release(id: number, fate: Fate) {
    this.fates.set(id, fate);
    this.memory = release(this.memory, this.panes.get(id)!, fate);
    this.forget(id);
  }

  showAll() {
    this.memory = showingAll(this.memory);
  }

  /** Whatever is on its way, in either direction, is lost. */
  drop() {
    this.inFlight = undefined;
    this.memory = reconnected(this.memory);
  }

  restartServer() {
    this.drop();
    this.owners.clear();
    this.tmux = new ModelTmux({ server: `after ${this.tmux.state.server}`, isNew: true });
  }

  /** Moves one message. Returns false once there is nothing to ask, and nothing more to show. */
  tick(refuses = false): boolean {
    const { inFlight } = this;
    this.inFlight = undefined;
    if (!inFlight) this.inFlight = { state: structuredClone(this.tmux.state) };
    else if ('state' in inFlight) return this.plan(inFlight.state);
    else if (inFlight.outcome) this.hear(inFlight.request, inFlight.outcome);
    else
      this.inFlight = {
        ...inFlight,
        outcome: refuses ? { isRefused: true } : this.deliver(inFlight.request),
      };
    return true;
  }

  /** Until a request of this type has been sent, and has not yet arrived. */
  untilSent(type: Request['type']) {
    const isSent = () => this.inFlight && 'request' in this.inFlight && this.inFlight.request.type === type;
    while (!isSent()) if (!this.tick()) throw new Error(`No ${type} was sent.`);
  }

  settle() {
    // The first round may have begun with a state that is out of date.
    for (let messages = 0, rounds = 0; rounds < 2; rounds += this.tick() ? 0 : 1)
      if (++messages > MOST_MESSAGES) throw new Error('It does not converge.');
    return this.picture;
  }

  private forget(id: number) {
    this.panes.delete(id);
    this.withhold(id);
  }

  private deliver(request: Request) {
    this.requests.push(request);
    const isHolder = (pane: number) => this.everHolder === pane && !this.owners.has(pane);
    if (request.type === 'kill')
      this.wronged.push(
        ...request.panes.filter(
          (pane) => this.fates.get(this.owners.get(pane)!) !== 'end' && !isHolder(pane),
        ),
      );
    const outcome = this.tmux.run(request);
    if (request.type === 'make' && outcome.landing) this.owners.set(outcome.landing.pane, request.pane);
    return outcome;
  }

  private everHolder: number | undefined;

  private hear(request: Request, outcome: Outcome) {
    this.memory = answered(this.memory, request, outcome);
    if (request.type === 'make' && outcome.isRefused && !willRetry(this.memory, request))
      this.forget(request.pane);
    this.bind();
  }

  private bind() {
    for (const [id, pane] of this.memory.bindings) {
      this.owners.set(pane, id);
      if (this.panes.has(id))
        this.panes.set(id, { id, bound: { server: this.memory.session!.server, pane } });
    }
  }

  private plan(tmux: SessionState) {
    const { workspace, nextPaneId, mayOpenAll, isLocal } = this;
    this.everHolder = tmux.windows.find(({ isHolder }) => isHolder)?.panes[0].id;
    const window = workspace.windows.at(0)?.id;
    const step = reconcile(this.memory, {
      workspace,
      tmux,
      nextPaneId,
      mayOpenAll,
      isLocal,
      panes: [...this.panes.values()],
      stages: new Map(workspace.windows.map(({ id }) => [id, STAGE])),
      home: { window, stage: STAGE, isMeasured: true },
      frontWindow: window,
    });
    this.memory = step.memory;
    for (const [id, pane] of this.panes)
      this.panes.set(id, step.remade.includes(id) ? { id } : { ...pane, takesAny: false });
    if (step.type === 'ask') this.inFlight = { request: step.request };
    else {
      this.workspace = step.workspace;
      step.opened.forEach(() => this.newPane());
      this.gone.push(...step.gone);
      for (const id of step.gone) this.panes.delete(id);
    }
    this.bind();
    return step.type === 'ask' || step.hasMore;
  }
}
