import type { LegendEntry } from '../export/picture.js';

/** What a chart's colours mean. */
export const ChartKey = ({ legend }: { legend: LegendEntry[] }) => (
  <p class="note chart-key">
    {legend.map(({ text, color }) => (
      <span key={text} style={color && { '--swatch': color }}>
        {text}
      </span>
    ))}
  </p>
);
