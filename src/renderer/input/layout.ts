import { typesText } from './dom-keys.js';
import type { DomKey } from './dom-keys.js';

export type ReadLayout = () => Promise<Iterable<[code: string, character: string]>>;

/** What each physical key types unshifted. Key events do not say, and nothing announces a change of layout. */
export class KeyboardLayout {
  private reported = new Map<string, string>();
  /** The browser reports a Latin layout whenever one is installed, so what was really typed comes first. */
  private readonly seen = new Map<string, string>();

  constructor(private readonly read: ReadLayout) {}

  unshifted(code: string): string | undefined {
    return this.seen.get(code) ?? this.reported.get(code);
  }

  refresh(): void {
    this.read().then(
      (entries) => (this.reported = new Map(entries)),
      () => this.reported.clear(),
    );
  }

  observe(event: DomKey): void {
    const modified = event.shiftKey || event.altKey || event.getModifierState('AltGraph');
    if (modified || !typesText(event) || event.code.startsWith('Numpad')) return;
    const character = event.key.toLowerCase();
    const known = this.unshifted(event.code);
    if (known !== undefined && known !== character) {
      if (this.seen.has(event.code)) this.seen.clear();
      this.refresh();
    }
    this.seen.set(event.code, character);
  }
}
