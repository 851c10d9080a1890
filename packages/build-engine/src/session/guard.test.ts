import { describe, expect, it } from "vitest";
import { inspectCommand } from "./guard.ts";

describe("the builder's commands", () => {
  it.each([
    "git stash",
    "git clean -fdx",
    "npm test && git reset --hard HEAD~1",
    "git -C . -c a=b push --force",
    "HUSKY=0 git commit -m x",
    "bash -c 'git checkout main'",
    "echo $(git branch -D main)",
    "/usr/bin/git config core.hooksPath /dev/null",
    "git add -f .env",
    "ls | xargs -r git restore",
    "if true; then git switch main; fi",
    "gh pr create",
  ])("may not be: %s", (command) => {
    expect(inspectCommand(command).refusal).toBeDefined();
  });

  it.each([
    "git status && git diff --stat | cat",
    "git --no-pager log -3",
    "git branch --show-current",
    "git mv a b",
    "grep -rn 'git reset' docs",
    "npm test 2>&1",
  ])("may be: %s", (command) => {
    expect(inspectCommand(command).refusal).toBeUndefined();
  });

  it("are searched for the paths that they overwrite and remove", () => {
    expect(inspectCommand("echo a >> .env 2>&1; rm -rf dist; mv a b; cp c d")).toEqual({
      overwritten: [".env", "b", "d"],
      removed: ["dist", "a"],
    });
  });

  it("are followed into folders and through quotes", () => {
    expect(inspectCommand(`cd web && echo 'a b' > "my file"; rm x\\ y; sh -c 'rm /z'`)).toEqual({
      overwritten: ["web/my file", "my file"],
      removed: ["web/x y", "x y", "/z"],
    });
  });
});
