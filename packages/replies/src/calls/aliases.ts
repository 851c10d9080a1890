// The names that other agents give to tools and to their arguments, as `plainName` writes them.
// Each list holds names for one thing. A name is mended only to a tool or a field in the request.

const groups = (...lists: string[]): string[][] => lists.map((list) => list.split(" "));

export const TOOL_ALIASES = groups(
  "read readfile viewfile view openfile cat fileread readtextfile getfilecontents",
  "write writefile createfile writetofile filewrite savefile",
  "edit editfile strreplace strreplaceeditor strreplacebasededittool replace replaceinfile replacestringinfile searchreplace searchandreplace multiedit fileedit",
  "bash shell sh terminal exec execute run runcommand runshellcommand runshell runbash executecommand executebash executeshell execcommand shellcommand runterminalcmd runterminalcommand runinterminal containerexec",
  "grep grepsearch searchfilecontent ripgrep rg",
  "find glob findfiles filesearch",
  "ls listdir listdirectory listfiles",
);

export const PATH_NAMES =
  "path filepath file filename absolutepath targetfile relativepath dirpath directory dir".split(
    " ",
  );
export const COMMAND_NAMES = "command cmd script shellcommand bashcommand commandline".split(" ");

export const ARGUMENT_ALIASES = [
  PATH_NAMES,
  COMMAND_NAMES,
  ...groups(
    "content contents text filetext filecontent filecontents data body",
    "oldtext oldstring oldstr old search find oldcontent searchtext",
    "newtext newstring newstr new replace replacement newcontent replacetext",
    "edits changes replacements",
    "offset startline linestart fromline",
    "limit maxlines numlines linecount nlines maxresults",
    "pattern regex query",
  ),
];

/** Fields of other agents' tools that can be left out without changing what a call does. */
export const IDLE_ARGUMENTS = new Set(
  "description explanation reason justification instruction instructions thought title".split(" "),
);

export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** Those of `known` that `name` may stand for: the same but for its style, or else its aliases. */
export function meanings(name: string, known: string[], aliases: string[][]): string[] {
  const plain = plainName(name);
  const same = known.filter((each) => plainName(each) === plain);
  if (same.length > 0) return same;
  const group = aliases.find((names) => names.includes(plain)) ?? [];
  return known.filter((each) => group.includes(plainName(each)));
}
