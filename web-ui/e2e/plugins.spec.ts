import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { chain, expect, READ_IRIS, test } from "./fixtures";
import { type Opflow, PROJECT } from "./Opflow";

const SOURCE = "src/main/java/plugin/CapValues.java";

/** What `opflow new-plugin` writes, built with the tools that its pom names. */
class Project {
  private readonly folder: string;
  private readonly pom: string;

  constructor(private readonly opflow: Opflow) {
    this.folder = join(mkdtempSync(join(opflow.workspace, "project-")), "cap");
    const command = ["new-plugin", this.folder, "--workspace", opflow.workspace];
    execFileSync(join(PROJECT, "opflow"), command, { stdio: "pipe" });
    this.pom = readFileSync(join(this.folder, "pom.xml"), "utf8");
  }

  change(edit: (source: string) => string): void {
    const file = join(this.folder, SOURCE);
    writeFileSync(file, edit(readFileSync(file, "utf8")));
  }

  install(): void {
    const [javac, sdk] = ["javac", "sdk"].map(
      (name) => this.pom.match(`<opflow.${name}>(.*)</`)?.[1] ?? "",
    );
    const run = (tool: string, ...words: string[]) =>
      execFileSync(tool, words, { cwd: this.folder });
    run(javac, "-cp", join(sdk, "opflow-api.jar"), "-d", "classes", SOURCE);
    const contents = ["-C", "classes", ".", "-C", "src/main/resources", "."];
    run(join(dirname(javac), "jar"), "cf", "cap.jar", ...contents);
    copyFileSync(join(this.folder, "cap.jar"), join(this.opflow.workspace, "plugins/cap.jar"));
  }
}

test.afterEach(({ opflow }) => {
  for (const jar of ["cap.jar", "broken.jar"])
    rmSync(join(opflow.workspace, "plugins", jar), { force: true });
});

test("a plugin takes its placeholder's place in an open editor, and is replaced", async ({
  editor,
  opflow,
  page,
}) => {
  const flow = chain({
    read: READ_IRIS,
    cap: ["cap", { column: "petal_length", quantile: 0.5 }],
    describe: ["describe"],
  });
  await editor.open(flow);
  await editor.select("cap");
  await expect(editor.node("cap")).toContainText('The operator "cap" is not installed');
  await expect(editor.settings).toContainText("petal_length");
  await expect(editor.wires).toHaveCount(2);
  await page.keyboard.press("ArrowDown");
  await expect.poll(async () => (await editor.saved()).layout).not.toEqual(flow.layout);
  expect((await editor.saved()).nodes).toEqual(flow.nodes);

  const project = new Project(opflow);
  project.install();
  await expect(editor.operator("Cap large values")).toBeVisible();
  await expect(editor.settings).toContainText("Lowers the largest values");
  await expect(editor.field("Quantile")).toHaveValue("0.5");
  await editor.button("Run all").click();
  await expect(editor.node("describe")).toContainText("ms");

  project.change((source) =>
    source
      .replace('"arrow-bar-to-down"', '"no-such-icon", version = 2')
      .replace("double quantile", "double share")
      .replace("settings.quantile()", "settings.share()")
      .replace(
        /\}\s*$/,
        `public void migrate(int version, java.util.Map<String, Object> settings) {
           settings.put("share", settings.remove("quantile"));
         }}`,
      ),
  );
  project.install();
  await expect(editor.node("cap")).toContainText("Stale: operator changed");
  await expect(editor.field("Share")).toHaveValue("0.5");
  expect((await editor.saved()).nodes).toEqual(flow.nodes);

  await editor.operator("Cap large values").click();
  await expect(editor.nodes).toHaveCount(4);
  expect((await editor.saved()).nodes).toMatchObject({
    cap: { version: 2, settings: { column: "petal_length", share: 0.5 } },
    "cap-2": { version: 2 },
  });

  opflow.write("plugins/broken.jar", "half a download");
  await page.getByRole("button", { name: "1 left out" }).click();
  await expect(page.getByRole("dialog")).toContainText("broken.jarIt is not a jar");

  await editor.button("Language").click();
  await page.getByRole("menuitem", { name: "简体中文" }).click();
  await expect(editor.operator("限制过大的值")).toBeVisible();
});
