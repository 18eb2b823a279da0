import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ANSWER, copyRepository, emptyProject, run, scratchFolder } from "./projects.ts";

const scratch = scratchFolder();

test("the command installs from the git URL", async () => {
  const repository = join(scratch, "repository");
  await copyRepository(repository);
  const project = emptyProject(join(scratch, "project"));
  await run(project, `npm install --global --install-links --prefer-offline --prefix=prefix git+file://${repository}`);
  rmSync(repository, { recursive: true });

  writeFileSync(join(project, "answer.mlir"), ANSWER);
  expect(await run(project, "prefix/bin/terrace run answer.mlir")).toBe("42\n");
  await run(project, "prefix/bin/terrace compile answer.mlir -o answer.js");
  writeFileSync(join(project, "main.js"), 'import start from "./answer.js"; (await start()).exports.main();');
  expect(await run(project, "node main.js")).toBe("42\n");
});
