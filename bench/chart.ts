const COLORS = ['#e8a33d', '#6a8caf', '#7fa886', '#a58bb5', '#b0b5bb'];
const BAR = 13;
const LEFT = 80;
const BARS_WIDTH = 560;

/** A grouped bar chart as SVG, readable on light and dark pages. `values[series][group]`. */
export function barChart(title: string, groups: string[], series: string[], values: number[][]): string {
  const scale = BARS_WIDTH / Math.max(...values.flat());
  const groupHeight = BAR * (series.length + 1);
  const bar = (x: number, y: number, width: number, index: number, label: string): string =>
    `<rect x="${x}" y="${y}" width="${width}" height="${BAR - 2}" fill="${COLORS[index]}"/>` +
    `<text x="${x + width + 5}" y="${y + 10}">${label}</text>`;
  const legend = series.map((name, index) =>
    bar(LEFT + (BARS_WIDTH / series.length) * index, 30, BAR, index, name),
  );
  const rows = groups.flatMap((name, group) => {
    const top = 56 + group * groupHeight;
    const bars = values.map((row, index) =>
      bar(LEFT, top + index * BAR, Math.round(row[group] * scale), index, row[group].toFixed(0)),
    );
    return [
      `<text x="${LEFT - 10}" y="${top + groupHeight / 2 - 3}" text-anchor="end">${name}</text>`,
      ...bars,
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${LEFT + BARS_WIDTH + 50}" height="${56 + groups.length * groupHeight}" font-family="sans-serif" font-size="12" fill="#808891">`,
    `<text x="${LEFT}" y="16" font-size="14" font-weight="bold">${title}</text>`,
    ...legend,
    ...rows,
    '</svg>\n',
  ].join('\n');
}
