/** Text that Markdown shows as it is, but for what stands between backticks. */
export function prose(text: string): string {
  return text.replace(/`[^`]*`|[\\*_[\]<]/g, (match) => (match.length > 1 ? match : `\\${match}`));
}

export function code(text: string): string {
  return `\`${text}\``;
}

export function fence(language: string, text: string): string {
  return `~~~${language}\n${text}\n~~~`;
}

/** Nothing, if there are no rows. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return rows.length === 0 ? "" : [header, header.map(() => "---"), ...rows].map(line).join("\n");
}

/** Joins the blocks that are not empty. */
export function blocks(...parts: readonly (string | undefined | false)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function byName<Item extends { readonly name: string }>(items: Iterable<Item> = []): Item[] {
  return [...items].sort((a, b) => a.name.localeCompare(b.name, "en"));
}
