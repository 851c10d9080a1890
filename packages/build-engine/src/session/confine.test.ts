import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach, expect, it, vi } from "vitest";
import { commandRefusal, placePath } from "./confine.ts";

const home = realpathSync(mkdtempSync(join(tmpdir(), "confine-")));
const [root, userRoot] = [join(home, "checkouts/1"), join(home, "my app")];
const bounds = { root, userRoot, cwd: join(root, "web") };
for (const folder of [bounds.cwd, userRoot]) mkdirSync(folder, { recursive: true });
symlinkSync(userRoot, join(bounds.cwd, "out"));
symlinkSync(join(userRoot, "new.txt"), join(bounds.cwd, "dangling"));
symlinkSync(root, join(bounds.cwd, "top"));
symlinkSync("loop", join(bounds.cwd, "loop"));
beforeEach(() => vi.stubEnv("HOME", home));
afterAll(() => rmSync(home, { recursive: true }));

it.each([
  "a.ts",
  "new/deep/a.ts",
  "../a.ts",
  "..a",
  "top/a.ts",
  "@types/a.ts",
  "loop",
  ".github/a",
])("lets a file tool write %s", (path) =>
  expect(placePath(bounds, path)).toEqual({ path: join(bounds.cwd, path) }),
);

it.each([
  "../../2/a.ts",
  "~/.bashrc",
  "@~/.bashrc",
  "@../../a",
  "out/a.ts",
  "out/new/a.ts",
  "dangling",
  `file://${home}/a`,
  `${root}0/a`,
  "../.git/hooks/pre-commit",
])("refuses %s", (path) => expect(placePath(bounds, path)).toHaveProperty("refusal"));

it("takes a path in the user's folder for the same place in the checkout", () => {
  for (const path of [`${userRoot}/web/a.ts`, "~/my app/web/a.ts"])
    expect(placePath(bounds, path)).toEqual({ path: join(bounds.cwd, "a.ts") });
});

it("lets skills and a command's full output be read, but not written", () => {
  for (const path of [join(home, "skill/SKILL.md"), join(tmpdir(), "pi-bash-0a1b.log")]) {
    expect(placePath(bounds, path, [join(home, "skill")])).toEqual({ path });
    expect(placePath(bounds, path)).toHaveProperty("refusal");
  }
});

it.each([
  `cd "${userRoot}" && npm run clean`,
  `rm ${userRoot.replace(" ", "\\ ")}/.env`,
  "rm -rf ~/'my app'/data",
  'cp a "$HOME/my app/"',
  `node -e "fs.rmSync('${userRoot}/a')"`,
  "echo x >out/a.txt",
  "echo x > dangling",
  "git push",
  "npm test && git -C . push origin main",
  "gh pr create",
])("stops %s", (command) => expect(commandRefusal(bounds, command)).toBeDefined());

it.each([
  "npm run clean && rm -rf data",
  `ls ${root}/web ~/.npm ..`,
  `ls "${userRoot}-old"`,
  "git stash push && git checkout .",
  "gh issue view 3",
])("runs %s", (command) => expect(commandRefusal(bounds, command)).toBeUndefined());

it("tells a checkout from the user's folder when it is inside it", () => {
  const nested = { ...bounds, userRoot: home };
  expect(commandRefusal(nested, `cat ${root}/a`)).toBeUndefined();
  expect(commandRefusal(nested, `cat ${home}/a`)).toBeDefined();
});
