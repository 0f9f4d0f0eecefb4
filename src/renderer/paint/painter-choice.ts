import type { Config } from '../../config/schema.js';
import { messageOf } from '../../protocol/channel.js';
import { CanvasPainter } from './canvas-painter.js';
import type { Painter } from './draw-list.js';
import type { PainterInfo } from './scene.js';

export interface PainterRequest {
  renderer: Config['renderer'];
  translucent: boolean;
  /** Called with each new painter. The old one is disposed of afterwards. */
  onChange(painter: Painter): void;
  onProblem(message: string): void;
}

/** A device that fails more often than this within a minute is given up. Losses after sleep are further apart. */
const MAX_FAILURES = 3;
const FAILURE_WINDOW_MS = 60_000;
/** A GPU process needs a moment to start again. */
const RETRY_MS = 500;
const RETRIES = 10;

/** Without it, each frame would be read back from the GPU. Chromium reports that as a WebGL caveat. */
function hasGpuCompositing(): boolean {
  const probe = new OffscreenCanvas(1, 1).getContext('webgl', { failIfMajorPerformanceCaveat: true });
  probe?.getExtension('WEBGL_lose_context')?.loseContext();
  return probe !== null;
}

async function usableAdapter(anyWillDo: boolean): Promise<GPUAdapter> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'low-power' });
  if (!adapter) throw new Error('there is no WebGPU adapter');
  if (anyWillDo) return adapter;
  if (adapter.info.isFallbackAdapter) throw new Error('the only WebGPU adapter is software');
  if (!hasGpuCompositing()) throw new Error('GPU compositing is off');
  return adapter;
}

/** Keeps a working painter. The canvas draws whenever WebGPU is not ready, so nothing waits for a GPU. */
export class PainterChoice {
  info: PainterInfo = { name: 'canvas', reason: 'WebGPU is starting' };
  private painter?: Painter;
  private failures: number[] = [];
  private disposed = false;

  constructor(readonly request: PainterRequest) {}

  /** Resolves once there is a painter: the one asked for, if one was. */
  async start(): Promise<void> {
    const { renderer } = this.request;
    if (renderer === 'webgpu') return this.tryWebGpu();
    this.useCanvas(renderer === 'canvas' ? 'renderer = "canvas"' : this.info.reason);
    if (renderer === 'auto') void this.tryWebGpu();
  }

  dispose(): void {
    this.disposed = true;
    this.painter?.dispose();
  }

  private use(painter: Painter, info: PainterInfo): void {
    if (this.disposed) return painter.dispose();
    const old = this.painter;
    [this.painter, this.info] = [painter, info];
    this.request.onChange(painter);
    old?.dispose();
  }

  private useCanvas(reason: string): void {
    if (this.painter instanceof CanvasPainter) this.info = { name: 'canvas', reason };
    else this.replaceCanvas(reason);
  }

  private replaceCanvas(reason: string): void {
    const painter: Painter = new CanvasPainter(this.request.translucent, () => {
      if (this.painter === painter) this.replaceCanvas(this.info.reason);
    });
    this.use(painter, { name: 'canvas', reason });
  }

  private async tryWebGpu(retries = 0): Promise<void> {
    const { renderer, translucent, onProblem } = this.request;
    try {
      const adapter = await usableAdapter(renderer === 'webgpu');
      const { WebGpuPainter } = await import('./webgpu-painter.js');
      const painter: Painter = await WebGpuPainter.create(adapter, translucent, (reason) => {
        if (this.painter === painter) this.recover(`the GPU device was lost: ${reason}`);
      });
      const { vendor, architecture } = adapter.info;
      this.use(painter, { name: 'webgpu', reason: `the adapter is ${vendor} ${architecture}`.trim() });
    } catch (error) {
      const reason = messageOf(error);
      this.useCanvas(reason);
      if (retries > 0) this.trySoon(retries - 1);
      else if (renderer === 'webgpu')
        onProblem(`WebGPU is not available (${reason}), so the canvas draws instead.`);
    }
  }

  private recover(reason: string): void {
    if (this.disposed) return;
    this.useCanvas(reason);
    const now = performance.now();
    this.failures = [...this.failures.filter((time) => now - time < FAILURE_WINDOW_MS), now];
    if (this.failures.length <= MAX_FAILURES) this.trySoon(RETRIES);
  }

  private trySoon(retries: number): void {
    setTimeout(() => this.disposed || this.tryWebGpu(retries), RETRY_MS);
  }
}
