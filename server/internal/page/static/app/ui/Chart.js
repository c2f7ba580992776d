import { useEffect, useRef, useState } from 'preact/hooks';
import { useEvent } from '../hooks.js';
import { html } from '../html.js';

const colours = ['accent', 'review', 'good', 'violet', 'bad', 'muted'];
const shapes = ['circle', 'rect', 'triangle', 'rectRot', 'star', 'crossRot'];

const mostNamed = 30;

/**
 * details are the points' tooltips, and names are written beside them.
 * @typedef {{type: ChartPlan['type'], label: string, labels?: string[], series: Series[], percent?: boolean}} Figures
 * @typedef {Figures & {axis?: string, details?: string[], names?: string[]}} Props
 */

/** A plug-in that writes each point's name, unless that would cover another. @param {string[]} names @param {string} colour */
const naming = (names, colour) => ({
  id: 'names',
  /** @param {import('chart.js').Chart} chart */
  afterDatasetsDraw(chart) {
    const { ctx, chartArea } = chart;
    /** @type {{left: number, right: number, y: number}[]} */
    const written = [];
    ctx.save();
    Object.assign(ctx, { fillStyle: colour, font: '12px sans-serif', textAlign: 'left', textBaseline: 'middle' });
    chart.getDatasetMeta(0).data.forEach(({ x, y }, i) => {
      const { width } = ctx.measureText(names[i]);
      const left = x + 8 + width > chartArea.right ? x - 8 - width : x + 8;
      const right = left + width;
      if (written.some((other) => left < other.right && other.left < right && Math.abs(other.y - y) < 12)) return;
      written.push({ left, right, y });
      ctx.fillText(names[i], left, y);
    });
    ctx.restore();
  },
});

/** @param {HTMLCanvasElement} canvas @param {Props} props @returns {any} */
function configOf(canvas, { type, labels, series, percent, axis, details, names }) {
  /** A canvas knows no CSS variables. @param {string} token */
  function resolve(token) {
    canvas.style.color = `var(--${token})`;
    return getComputedStyle(canvas).color;
  }
  const [text, grid] = [resolve('muted'), resolve('line')];
  const datasets = series.map(({ label, data, colour }, i) => {
    const color = resolve(colour ?? colours[i % colours.length]);
    return { label, data, backgroundColor: color, borderColor: color, pointStyle: shapes[i % shapes.length], pointRadius: data.length > 100 ? 1 : 4, borderWidth: type === 'bar' ? 0 : 2, borderRadius: 3, maxBarThickness: 40, spanGaps: true, clip: false };
  });
  const whole = series.every(({ data }) => data.every(Number.isInteger));
  const allZero = series.every(({ data }) => !data.some(Boolean));
  const wholeAcross = series.every(({ data }) => data.every((point) => typeof point === 'object' && Number.isInteger(point?.x)));
  /** @typedef {{dataIndex: number}} Point */
  const callbacks = {
    ...(details && { label: (/** @type {Point} */ point) => details[point.dataIndex] }),
    ...(names && { title: (/** @type {Point[]} */ points) => points.map((point) => names[point.dataIndex]) }),
  };
  return {
    type,
    data: { labels, datasets },
    plugins: names && names.length <= mostNamed ? [naming(names, text)] : [],
    options: {
      animation: false,
      maintainAspectRatio: false,
      color: text,
      plugins: {
        legend: { position: 'bottom', labels: { usePointStyle: true, boxHeight: 8 } },
        tooltip: { callbacks },
      },
      scales: {
        x: {
          offset: type !== 'scatter', grid: { display: false }, border: { color: grid },
          ticks: { color: text, ...(wholeAcross && { precision: 0 }) },
          title: { display: Boolean(axis), text: axis, color: text },
        },
        y: {
          grid: { color: grid }, border: { display: false }, ...(allZero && { min: 0 }), ...(percent && { min: 0, max: 100 }),
          ticks: { color: text, maxTicksLimit: 6, ...(whole && { precision: 0 }), ...(percent && { callback: (/** @type {number} */ n) => `${n}%` }) },
        },
      },
    },
  };
}

/** Its figures must stand beside it as text too. @param {Props} props */
export function Chart(props) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const [theme, setTheme] = useState(0);
  useEvent('theme', () => setTheme(theme + 1));
  useEffect(() => {
    const drawn = import('chart.js/auto').then(() => {
      // This build of the library sets a global and exports nothing.
      const Library = /** @type {typeof import('chart.js').Chart} */ (Reflect.get(window, 'Chart'));
      return canvas.current && new Library(canvas.current, configOf(canvas.current, props));
    });
    return () => void drawn.then((chart) => chart?.destroy());
  }, [JSON.stringify(props), theme]);
  return html`<div class="chart"><canvas ref=${canvas} role="img" aria-label=${props.label} /></div>`;
}
