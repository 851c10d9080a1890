import { readBytes } from "@pi-thrift/extension-kit/files";
import { fileOf, withLf } from "@pi-thrift/extension-kit/pi/tools";

const MAX_FILE_BYTES = 2 * 2 ** 20;

/** The file that an edit names, as the edit tool sees it. Undefined if it cannot be read. */
export function editedText(input: Record<string, unknown>, cwd: string): string | undefined {
  const path = fileOf({ name: "edit", arguments: input }, cwd);
  try {
    const text = path && readBytes(path, MAX_FILE_BYTES)?.toString();
    return text ? withLf(text).replace(/^\uFEFF/, "") : undefined;
  } catch {
    // The edit's own error says what is wrong with the path.
    return undefined;
  }
}
