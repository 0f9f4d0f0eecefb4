import { nativeTheme } from 'electron';
import { allUserThemes, saveThemeChoice } from '../../../config/editing/choose-theme.js';
import type { LiveConfig } from '../../../config/loading/live.js';
import { parseOverride } from '../../../config/loading/overrides.js';
import type { Config } from '../../../config/schema.js';
import { didYouMean, foldName } from '../../../config/suggest.js';
import { activeThemeName, resolveTheme, themeNames } from '../../../config/themes/theme.js';
import type { AppWindow } from '../../windows/app-window.js';
import type { App } from '../../app.js';

/** Previews themes in every window, and writes the choice to the config file. */
export class ThemeChooser {
  /** While the picker is open. */
  private picking?: { themes: Config['themes']; theme?: string };

  constructor(
    private readonly app: App,
    private readonly live: LiveConfig,
  ) {}

  /** Gives the app the config in force, under the theme being previewed. */
  apply(): void {
    const { loaded, config } = this.live;
    this.app.configure({ ...loaded, config: { ...config, ...this.picking } });
  }

  preview(name: string): void {
    if (!this.picking) return;
    this.picking.theme = name;
    this.apply();
  }

  async choose(window: AppWindow, given?: string): Promise<void> {
    const themes = allUserThemes({ ...this.live.loaded, config: this.live.config });
    const names = themeNames(Object.keys(themes));
    const picking = (this.picking = { themes });
    try {
      const wanted = given ?? (await this.ask(window, names, themes));
      if (wanted === undefined) return;
      const name = names.find((each) => foldName(each) === foldName(wanted));
      if (name === undefined) throw new Error(`There is no theme "${wanted}"${didYouMean(wanted, names)}`);
      await this.save(name);
    } finally {
      if (this.picking === picking) this.picking = undefined;
      this.apply();
    }
  }

  private ask(window: AppWindow, names: string[], themes: Config['themes']): Promise<string | undefined> {
    const current = foldName(activeThemeName(this.live.config, nativeTheme.shouldUseDarkColors));
    const choices = names.map((name) => ({
      name,
      theme: resolveTheme({ theme: name, themes, colors: {} }, true),
      current: foldName(name) === current,
    }));
    return window.call('pickTheme', choices).catch(this.app.log.unlessClosed('picking a theme'));
  }

  private async save(name: string): Promise<void> {
    const { live } = this;
    saveThemeChoice(live.loaded, name, nativeTheme.shouldUseDarkColors);
    // The choice is newer than any `-o theme`, which would otherwise hide it.
    live.options.overrides = live.options.overrides?.filter(
      (override) => !('theme' in parseOverride(override)),
    );
    await live.reload();
  }
}
