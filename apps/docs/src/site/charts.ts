import type { MarkdownRenderer } from "vitepress";

type Token = ReturnType<MarkdownRenderer["parse"]>[number];
type Escape = (text: string) => string;

const DIRECTIVE = /^<!--\s*chart:\s*(.+?)\s*(;\s*log\s*)?-->\s*$/;

/** The plain text of each cell of the table that starts at a token, with the header as the first row. */
function readTable(tokens: readonly Token[], start: number): string[][] {
  const rows: string[][] = [];
  for (let at = start; tokens[at].type !== "table_close"; at++) {
    const { type, children } = tokens[at];
    if (type === "tr_open") rows.push([]);
    if (children) rows.at(-1)?.push(children.map(({ content }) => content).join(""));
  }
  return rows;
}

function figureOf(cell: string): number {
  return Number.parseFloat(cell.replaceAll(",", ""));
}

/** From a figure to its share of the width. A logarithmic axis starts at the power of ten below the least figure. */
function scaleOf(figures: readonly number[], isLog: boolean): (figure: number) => number {
  const positive = figures.filter((figure) => figure > 0);
  const most = Math.max(...positive);
  if (!isLog) return (figure) => figure / most;
  const start = Math.ceil(Math.log10(Math.min(...positive))) - 1;
  return (figure) => (Math.log10(figure) - start) / (Math.log10(most) - start);
}

function chart(
  [header, ...rows]: readonly string[][],
  series: readonly string[],
  isLog: boolean,
  text: Escape,
): string {
  const columns = series.map((name) => {
    if (header.includes(name)) return header.indexOf(name);
    throw new Error(
      `a chart names the column '${name}', but its table has ${header.map((each) => `'${each}'`).join(", ")}`,
    );
  });
  const scale = scaleOf(
    rows.flatMap((row) => columns.map((column) => figureOf(row[column]))),
    isLog,
  );
  const bar = (cell: string, i: number): string => {
    const share = figureOf(cell) > 0 ? scale(figureOf(cell)) : 0;
    return `<div class="bar series-${i}" style="--share:${share.toFixed(3)}">${text(cell)}</div>`;
  };
  const groups = rows.map(
    (row) => `<span>${text(row[0])}</span><div>${columns.map((column, i) => bar(row[column], i)).join("")}</div>`,
  );
  const keys = series.map((name, i) => `<span class="key series-${i}">${text(name)}</span>`);
  const caption = `<figcaption>${keys.join("")}${isLog ? "<span>logarithmic scale</span>" : ""}</figcaption>`;
  const label = text(`A bar chart of ${series.join(", ")}, from the table below`);
  return `<figure class="chart" role="img" aria-label="${label}">${caption}<div class="rows">${groups.join("")}</div></figure>\n`;
}

/** Draws a table as bars where `<!-- chart: COLUMN, COLUMN -->` stands above it. `; log` after the columns sets the axis. */
export function charts(md: MarkdownRenderer): void {
  md.core.ruler.push("charts", ({ tokens }) => {
    for (const [at, token] of tokens.entries()) {
      const [, series, log] = (token.type === "html_block" && DIRECTIVE.exec(token.content)) || [];
      if (!series) continue;
      if (tokens[at + 1]?.type !== "table_open") throw new Error(`no table follows the chart of ${series}`);
      token.content = chart(readTable(tokens, at + 1), series.split(/\s*,\s*/), !!log, md.utils.escapeHtml);
    }
  });
}
