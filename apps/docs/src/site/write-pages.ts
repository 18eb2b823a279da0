import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Context } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { writeApiReference } from "./api-reference.ts";
import { APP, PAGES, REPOSITORY } from "./folders.ts";
import { opReference } from "./op-reference.ts";
import { passReference } from "./pass-reference.ts";

rmSync(PAGES, { recursive: true, force: true });
cpSync(join(REPOSITORY, "docs"), PAGES, { recursive: true });
cpSync(join(APP, "pages"), PAGES, { recursive: true });

const context = new Context(dialects);
mkdirSync(join(PAGES, "ops"));
for (const [name, text] of opReference(context)) writeFileSync(join(PAGES, "ops", `${name}.md`), text);
writeFileSync(join(PAGES, "passes.md"), passReference(context));
await writeApiReference(join(PAGES, "api"));
