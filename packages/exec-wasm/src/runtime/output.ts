const BUFFER_SIZE = 16_384;
/** The first lines are passed on as they end, so a program that reports its progress is seen to. */
const PROMPT_LINES = 100;
const PAUSE_MILLISECONDS = 20;

/** Gathers what a program prints into whole lines, and many lines into one write. */
export class Output {
  private text = "";
  private promptLines = PROMPT_LINES;
  private lastLineAt = 0;

  constructor(private readonly sink: (text: string) => void) {}

  write(text: string): void {
    this.text += text;
    if (!text.endsWith("\n")) {
      if (this.text.length > 64 * BUFFER_SIZE) this.flush();
      return;
    }
    const now = performance.now();
    if (now - this.lastLineAt > PAUSE_MILLISECONDS) this.promptLines = PROMPT_LINES;
    this.lastLineAt = now;
    if (this.promptLines-- > 0 || this.text.length > BUFFER_SIZE) this.flush();
  }

  flush(): void {
    const { text } = this;
    this.text = "";
    if (text) this.sink(text);
  }
}
