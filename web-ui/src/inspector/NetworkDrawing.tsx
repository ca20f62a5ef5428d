import { t } from "../language/translate";

const WIDTH = 200;
const HEIGHT = 104;
const MIDDLE = 45;
const SPACING = 11;
const MAX_DOTS = 8;
const MAX_CAPTIONS = 7;

/** Columns of dots, one for each layer. A wide layer gets more dots, but by its logarithm. */
export function NetworkDrawing({ widths }: { widths: number[] }) {
  const layers = widths.map((width, index) => {
    const dots = Math.min(width, MAX_DOTS, Math.max(4, Math.round(Math.log2(width))));
    return {
      width,
      x: 16 + (index * (WIDTH - 32)) / (widths.length - 1),
      ys: Array.from({ length: dots }, (_, dot) => MIDDLE + (dot - (dots - 1) / 2) * SPACING),
      hidden: index > 0 && index < widths.length - 1,
    };
  });
  const links = layers.flatMap((from, index) => {
    const to = layers[index + 1];
    return to
      ? from.ys.flatMap((start) => to.ys.map((end) => `M${from.x} ${start}L${to.x} ${end}`))
      : [];
  });
  return (
    <svg
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={t("A network with layers of {widths}", { widths: widths.join(", ") })}
      display="block"
    >
      <path d={links.join("")} stroke="var(--strong-line)" strokeWidth={0.5} />
      {layers.map(({ width, x, ys, hidden }) => (
        <g key={x} fill={hidden ? "var(--model)" : "var(--table)"}>
          {ys.map((y) => (
            <circle key={y} cx={x} cy={y} r={3.6} />
          ))}
          {layers.length <= MAX_CAPTIONS && (
            <text x={x} y={HEIGHT - 4} textAnchor="middle" fontSize={11} fill="var(--muted)">
              {width}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}
