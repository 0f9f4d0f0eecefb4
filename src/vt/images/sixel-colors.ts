export const REGISTER_COUNT = 1024;

/** The VT340's sixteen colours, as percentages of red, green and blue. */
// prettier-ignore
const VT340 = [
  [0, 0, 0], [20, 20, 80], [80, 13, 13], [20, 80, 20], [80, 20, 80], [20, 80, 80], [80, 80, 20], [53, 53, 53],
  [26, 26, 26], [33, 33, 60], [60, 26, 26], [33, 60, 33], [60, 33, 60], [33, 60, 60], [60, 60, 33], [80, 80, 80],
];

function byteOf(percent: number): number {
  return Math.round((Math.min(percent, 100) * 255) / 100);
}

/** An opaque pixel as it lies in memory, from percentages. */
export function rgbPixel(red: number, green: number, blue: number): number {
  return 0xff000000 | (byteOf(blue) << 16) | (byteOf(green) << 8) | byteOf(red);
}

/** DEC's hues start at blue: red is at 120 degrees and green at 240. */
export function hlsPixel(hue: number, lightness: number, saturation: number): number {
  const light = Math.min(lightness, 100);
  const reach = (Math.min(saturation, 100) / 100) * Math.min(light, 100 - light);
  const channel = (peak: number): number => {
    const distance = Math.abs(((hue - peak + 540) % 360) - 180);
    return light + reach * Math.max(-1, Math.min(1, (90 - distance) / 30));
  };
  return rgbPixel(channel(120), channel(240), channel(0));
}

export function defaultRegisters(): Int32Array {
  const registers = new Int32Array(REGISTER_COUNT).fill(rgbPixel(0, 0, 0));
  registers.set(VT340.map(([red, green, blue]) => rgbPixel(red, green, blue)));
  return registers;
}
