import type { CDPSession, Page } from "../../web-ui/node_modules/@playwright/test";
import { installProbe } from "./probe.mts";

/** Times what a user does, and prints a row and saves a picture for each step. */
export class Stopwatch {
  private constructor(
    private readonly page: Page,
    private readonly devtools: CDPSession,
    private readonly shape: string,
  ) {}

  static async on(page: Page, shape: string): Promise<Stopwatch> {
    await page.addInitScript(installProbe);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    console.log(`\n| ${shape} | Until painted | The page's own work | Longest freeze |`);
    console.log("|---|---:|---:|---:|");
    return new Stopwatch(page, devtools, shape);
  }

  /** From the start of an action until what the selector finds, and every chart, is painted. */
  async time(step: string, act: () => Promise<unknown>, selector: string): Promise<void> {
    await this.page.evaluate(() => window.probe.freezes.splice(0));
    const [start, workBefore] = [performance.now(), await this.work()];
    await act();
    const freezes = await this.page.evaluate(async (awaited) => {
      const isDrawn = (plot: Element) => plot.querySelector("[data-drawn]");
      const plots = () => [...document.querySelectorAll("[class*=_plot_]")];
      await window.probe.until(() => document.querySelector(awaited) && plots().every(isDrawn));
      await window.probe.painted();
      return window.probe.freezes;
    }, selector);
    const [end, workAfter] = [performance.now(), await this.work()];
    // A page that is loaded counts from zero again.
    const work = workAfter < workBefore ? workAfter : workAfter - workBefore;
    const times = [end - start, work, Math.max(0, ...freezes)];
    console.log(`| ${step} | ${times.map((time) => time.toFixed(0)).join(" | ")} |`);
    const picture = `${this.shape} ${step}`.replace(/\W+/g, "-");
    await this.page.screenshot({ path: `test-results/${picture}.png` });
  }

  /** The processor time of the page's thread so far, in milliseconds. */
  private async work(): Promise<number> {
    const { metrics } = await this.devtools.send("Performance.getMetrics");

    return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  }
}
