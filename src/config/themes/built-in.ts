export interface BuiltInTheme {
  name: string;
  /** Who made the palette, and under which licence. */
  credit: string;
  /** Foreground, background, cursor and selection background. */
  base: string;
  /** ANSI colours 0 to 7. */
  normal: string;
  /** ANSI colours 8 to 15. */
  bright: string;
}

export const CANDELA_DARK: BuiltInTheme = {
  name: 'Candela Dark',
  credit: 'Candela, MIT',
  base: 'dcd9d2 16171c f5b95f 363c4e',
  normal: '2a2c35 f0757a 8fc77f e8bd6d 74a9f0 c99aec 68c6cc c5c3bd',
  bright: '7f8392 ff959a abdf9b fad68e 98c2ff dfb7fb 8edfe3 f7f5f0',
};

export const CANDELA_LIGHT: BuiltInTheme = {
  name: 'Candela Light',
  credit: 'Candela, MIT',
  base: '2c2d34 fbf9f4 b5620a d6dff0',
  normal: '2c2d34 b92d3a 2f7128 875c00 1f5cbd 8740b3 0b6e78 b9b6ae',
  bright: '6c6f7b cc3844 357f2d 976800 2c6cd3 9a50c8 0f7d88 e9e6de',
};

export const BUILT_IN_THEMES: readonly BuiltInTheme[] = [CANDELA_DARK, CANDELA_LIGHT];
