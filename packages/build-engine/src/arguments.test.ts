import { describe, expect, it } from "vitest";
import { parseArguments } from "./arguments.ts";

describe("/build's arguments", () => {
  it("takes gates in any quoting, and the rest as it was typed", () => {
    const typed = `--gate "npm test" --yes --gate='a "b"' --gate make --gate "c \\"d\\"" Fix  it's --yes`;
    expect(parseArguments(typed)).toEqual({
      verb: "start",
      yes: true,
      gates: ["npm test", 'a "b"', "make", 'c "d"'],
      request: "Fix  it's --yes",
    });
  });

  it("reads a verb only when it stands alone", () => {
    expect(parseArguments("check").verb).toBe("check");
    expect(parseArguments("check the parser").verb).toBe("start");
    expect(parseArguments("").verb).toBe("status");
    expect(parseArguments("resume --yes")).toEqual({ verb: "resume", yes: true });
    expect(parseArguments("-- --force is broken").request).toBe("--force is broken");
  });

  it("takes a build's name after a verb", () => {
    expect(parseArguments("merge build/x")).toEqual({ verb: "merge", name: "build/x" });
    expect(parseArguments("resume x --yes")).toEqual({ verb: "resume", name: "x", yes: true });
    expect(parseArguments("steer 2 Use tabs")).toEqual({ verb: "steer", text: "2 Use tabs" });
    for (const request of ["merge the parsers", "list users", "-- diff viewer", "挨拶を追加して"])
      expect(parseArguments(request).verb).toBe("start");
  });

  it.each([
    ["stauts", '"stauts" is not one of'],
    ["--yes Status?", "is not one of"],
    ["discard --force", "Expected /build"],
    ["steer", "Say what to tell"],
    ["--yes", "Say what to build"],
    ["--yess Do it", "Expected /build"],
    ['--gate "npm test Do it', "Expected /build"],
    ["--yes cancel", "Expected /build"],
    ["--gate make resume", "Expected /build"],
    ['--gate "" Do it', "must not be empty"],
    ['--gate "true\u001b[2K" Do it', "one plain line"],
    ["x".repeat(20_001), "over the limit"],
  ])("refuses bad input, case %#", (typed, message) => {
    expect(() => parseArguments(typed)).toThrow(message);
  });
});
