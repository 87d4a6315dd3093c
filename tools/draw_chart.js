// Draws docs/performance.svg from the tables of docs/performance.md, so that each figure is written once.
//
//   node tools/draw_chart.js
import { readFileSync, writeFileSync } from 'node:fs';

/** @typedef {{left: number, top: number, width: number, height: number}} Frame */

const docs = new URL('../docs/', import.meta.url);
const lines = readFileSync(new URL('performance.md', docs), 'utf8').split('\n');
const colors = { ink: '#22272e', faint: '#68717d', grid: '#e3e6ea', time: '#c2402a', memory: '#2a6fb0' };

/**
 * The rows of the table whose header starts so, each as its cells.
 * @param {string} header
 */
function tableUnder(header) {
  const start = lines.findIndex((line) => line.startsWith(header));
  if (start < 0) throw new Error(`performance.md has no table that starts with "${header}"`);
  const rows = lines.slice(start + 2, lines.indexOf('', start));
  return rows.map((row) => row.split('|').slice(1, -1).map((cell) => cell.trim()));
}

/** @param {string} cell */
function numberIn(cell) {
  return Number(cell.replaceAll(',', ''));
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function element(name, attributes, content = '') {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => `${key}="${typeof value === 'number' ? Number(value.toFixed(1)) : value}"`,
  );
  return `<${name} ${pairs.join(' ')}>${content}</${name}>`;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {string} words
 */
function label(x, y, words, anchor = 'start', fill = colors.faint) {
  return element('text', { x, y, 'text-anchor': anchor, fill }, words);
}

/**
 * @param {Frame} frame
 * @param {string} words
 */
function title(frame, words) {
  return element('text', { x: frame.left, y: frame.top - 18, 'font-size': 15, 'font-weight': 600 }, words);
}

/** @param {Frame} frame */
function speedupBars(frame) {
  const rows = tableUnder('| work | Sunder, ms |');
  const [namesWidth, figuresWidth] = [170, 190];
  const scale = (frame.width - namesWidth - figuresWidth) / Math.max(...rows.map((row) => numberIn(row[3])));
  const pitch = frame.height / rows.length;
  const bars = rows.flatMap(([work, ours, baseline, ratio], index) => {
    const [x, y, width] = [frame.left + namesWidth, frame.top + index * pitch, numberIn(ratio) * scale];
    return [
      label(x - 10, y + 13, work, 'end', colors.ink),
      element('rect', { x, y, width, height: 18, rx: 2, fill: colors.time }),
      label(x + width + 8, y + 13, `${Math.round(numberIn(ratio))}×`, 'start', colors.ink),
      label(x + width + 42, y + 13, `${ours} ms against ${baseline}`),
    ];
  });
  return [title(frame, 'Times faster than manifold-3d, on one thread'), ...bars];
}

/**
 * Places values on an axis of logarithms, between whole powers of ten.
 * @param {number[]} values
 * @param {number} start
 * @param {number} length
 */
function logAxis(values, start, length) {
  const low = Math.floor(Math.log10(Math.min(...values)));
  const high = Math.ceil(Math.log10(Math.max(...values)));
  return {
    ticks: Array.from({ length: high - low + 1 }, (_, step) => 10 ** (low + step)),
    place: (/** @type {number} */ value) => start + (length * (Math.log10(value) - low)) / (high - low),
  };
}

/**
 * @param {Frame} frame
 * @param {string} measure the table's first column
 * @param {string} heading
 */
function growthLines(frame, measure, heading) {
  const rows = tableUnder(`| ${measure} | time, ms |`).map((row) => row.map(numberIn));
  const [left, right, bottom] = [frame.left + 48, frame.left + frame.width, frame.top + frame.height];
  const across = logAxis(rows.map(([size]) => size), left, right - left);
  const up = logAxis(rows.flatMap((row) => row.slice(1)), bottom, -frame.height);
  const written = (/** @type {number} */ tick) => tick.toLocaleString('en');

  const parts = [title(frame, heading), label((left + right) / 2, bottom + 38, measure, 'middle')];
  for (const tick of up.ticks) {
    const y = up.place(tick);
    parts.push(element('line', { x1: left, y1: y, x2: right, y2: y, stroke: colors.grid }));
    parts.push(label(left - 8, y + 4, written(tick), 'end'));
  }
  parts.push(...across.ticks.map((tick) => label(across.place(tick), bottom + 19, written(tick), 'middle')));

  for (const [index, [name, color]] of [['time, ms', colors.time], ['peak memory, MB', colors.memory]].entries()) {
    const points = rows.map((row) => [across.place(row[0]), up.place(row[index + 1])]);
    const path = points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');
    parts.push(element('polyline', { points: path, fill: 'none', stroke: color, 'stroke-width': 2 }));
    parts.push(...points.map(([cx, cy]) => element('circle', { cx, cy, r: 3, fill: color })));
    parts.push(label(left + 8, frame.top + 16 + 15 * index, name, 'start', color));
  }
  return parts;
}

const size = { width: 880, height: 590 };
const parts = [
  element('rect', { ...size, rx: 8, fill: '#fff' }),
  ...speedupBars({ left: 28, top: 54, width: 824, height: 208 }),
  ...growthLines({ left: 28, top: 322, width: 370, height: 210 }, 'triangles', 'A ring to 32 pieces'),
  ...growthLines({ left: 466, top: 322, width: 370, height: 210 }, 'pieces', 'A stone wall, with rough cracks'),
];
const style = { 'font-family': 'system-ui, sans-serif', 'font-size': 12, fill: colors.ink };
const root = { xmlns: 'http://www.w3.org/2000/svg', viewBox: `0 0 ${size.width} ${size.height}`, ...style };
writeFileSync(new URL('performance.svg', docs), `${element('svg', root, `\n${parts.join('\n')}\n`)}\n`);
