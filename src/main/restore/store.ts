import { statSync } from 'node:fs';
import { join } from 'node:path';
import { readChecked, removeEntries, setAside } from '../../pane/saving/files.js';
import { isUnfinished, writeAtomically, writeAtomicallySync } from '../../platform/atomic-file.js';
import { formatWorkspace, HISTORY_NAME, parseWorkspace, type SavedWindow } from './format.js';

const FILE = 'workspace.json';
const HISTORIES = 'history';
const MAX_FILE_BYTES = 32 * 1024 * 1024;

export interface Found {
  windows: SavedWindow[];
  notice?: string;
  /** What is there must not be written over. */
  untouchable?: boolean;
}

/** The folder of the saved workspace. Panes write their own histories in it. */
export class WorkspaceStore {
  private readonly file: string;
  private readonly histories: string;
  private written: string | undefined;

  constructor(private readonly directory: string) {
    this.file = join(directory, FILE);
    this.histories = join(directory, HISTORIES);
  }

  historyFolder(name: string): string {
    return join(this.histories, name);
  }

  /** Throws, and changes nothing that is sound, if the file cannot be read for now. */
  read(): Found {
    const windows = readChecked(this.file, MAX_FILE_BYTES, (bytes) =>
      parseWorkspace(new TextDecoder().decode(bytes)),
    );
    if (windows === 'damaged') return this.setAside();
    if (windows !== 'newer') return { windows: windows === 'missing' ? [] : windows };
    const notice = `A newer Candela saved ${this.file}. It is left as it is, so these windows will not be saved.`;
    return { windows: [], notice, untouchable: true };
  }

  /** Also removes the histories that are no longer in use. With no window, the next start is a fresh one. */
  async write(windows: SavedWindow[], isInUse: (history: string) => boolean): Promise<void> {
    const text = formatWorkspace(windows);
    if (text !== this.written) {
      if (this.written === undefined) await removeEntries(this.directory, isUnfinished);
      if (windows.length > 0) await writeAtomically(this.file, text);
      else await removeEntries(this.directory, (name) => name === FILE);
      this.written = text;
    }
    await removeEntries(this.histories, (name) => HISTORY_NAME.test(name) && !isInUse(name));
  }

  /** For a process that will not run another turn. */
  writeNow(windows: SavedWindow[]): void {
    if (windows.length > 0) writeAtomicallySync(this.file, formatWorkspace(windows));
    this.written = undefined;
  }

  /** Removes what was set aside, too. */
  async remove(what: 'history' | 'all'): Promise<void> {
    this.written = undefined;
    await removeEntries(this.directory, (name) => what === 'all' || name.startsWith(HISTORIES));
  }

  private setAside(): Found {
    if (statSync(this.histories, { throwIfNoEntry: false })) setAside(this.histories);
    return {
      windows: [],
      notice: `The saved workspace is damaged, and was set aside as ${setAside(this.file)}`,
    };
  }
}
