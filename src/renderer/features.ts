import { appearance } from './features/appearance.js';
import { commands } from './features/commands.js';
import { configBanner } from './features/config-banner.js';
import { configEditor } from './features/config-editor.js';
import { contextMenu } from './features/context-menu.js';
import { dropping } from './features/dropping.js';
import { find } from './features/find.js';
import { keys } from './features/keys.js';
import { modes } from './features/modes.js';
import { linkTarget } from './features/link-target.js';
import { palette } from './features/palette.js';
import { paneBadges } from './features/pane-badges.js';
import { screenReader } from './features/screen-reader.js';
import { scripting } from './features/scripting.js';
import { scrollbar } from './features/scrollbar.js';
import { tabProgress } from './features/tab-progress.js';
import { tabPrompts } from './features/tab-prompts.js';
import { themePicker } from './features/theme-picker.js';
import { timestamps } from './features/timestamps.js';
import type { ViewFeature } from './ui/window-ui.js';

/** Each runs once, in this order, before the page first renders. */
export const FEATURES: ViewFeature[] = [
  appearance,
  keys,
  palette,
  tabPrompts,
  contextMenu,
  timestamps,
  commands,
  tabProgress,
  scrollbar,
  paneBadges,
  find,
  modes,
  screenReader,
  linkTarget,
  dropping,
  configBanner,
  configEditor,
  themePicker,
  scripting,
];
