import { saveFontChoice } from '../../../config/editing/choose-font.js';
import type { LiveConfig } from '../../../config/loading/live.js';
import { parseOverride } from '../../../config/loading/overrides.js';
import { valueAt } from '../../../config/loading/validate.js';
import { didYouMean, foldName } from '../../../config/suggest.js';
import { installedFontFamilies, monospaceFamilies } from '../../../platform/installed-fonts.js';
import type { App } from '../../app.js';
import type { AppWindow } from '../../windows/app-window.js';

/** Previews font families in every window, and writes the choice to the config file. */
export class FontChooser {
  /** What the open picker offers. */
  private offered: string[] | undefined;

  constructor(
    private readonly app: App,
    private readonly live: LiveConfig,
  ) {}

  preview(family: string): void {
    if (this.offered?.includes(family)) this.apply(family);
  }

  async choose(window: AppWindow, given?: string): Promise<void> {
    const { live } = this;
    const family = await (given === undefined ? this.ask(window) : this.installed(given));
    try {
      if (family === undefined) return;
      saveFontChoice(live.loaded, family);
      // The choice is newer than any `-o font.family`, which would otherwise hide it.
      live.options.overrides = live.options.overrides?.filter(
        (override) => valueAt(parseOverride(override), ['font', 'family']) === undefined,
      );
      await live.reload();
    } finally {
      this.apply(live.config.font.family);
    }
  }

  private apply(family: string): void {
    const { loaded, config } = this.live;
    this.app.configure({ ...loaded, config: { ...config, font: { ...config.font, family } } });
  }

  private async installed(wanted: string): Promise<string> {
    const { platform } = process;
    const families = [
      ...(await monospaceFamilies(platform)),
      ...((await installedFontFamilies(platform)) ?? []),
    ];
    const family = families.find((each) => foldName(each) === foldName(wanted));
    if (family === undefined) throw new Error(`There is no font "${wanted}"${didYouMean(wanted, families)}`);
    return family;
  }

  private async ask(window: AppWindow): Promise<string | undefined> {
    const listed = await this.app.input.hold(window, () => monospaceFamilies(process.platform));
    const { family } = this.live.config.font;
    const current = listed.find((each) => foldName(each) === foldName(family)) ?? family;
    const offered = (this.offered = [...new Set([...listed, current])]);
    const chosen = await window
      .call('pickFont', offered, current)
      .catch(this.app.log.unlessClosed('picking a font'));
    if (this.offered === offered) this.offered = undefined;
    return offered.find((each) => each === chosen);
  }
}
