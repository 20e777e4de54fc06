// The files that the user chose or dropped. None of them is read here.

/** Files by their paths, which start with the name of the folder that was chosen. */
export type Chosen = Map<string, File>;

/** Git's store is large, and no part of the mod. */
const GIT = ".git";

export function fromInput(files: Iterable<File>): Chosen {
  const named = [...files].map((file) => [file.webkitRelativePath || file.name, file] as const);
  return new Map(named.filter(([path]) => !path.split("/").includes(GIT)));
}

export async function fromDrop(transfer: DataTransfer): Promise<Chosen> {
  // The entries can only be had while the event is being handled.
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return fromInput(transfer.files);
  const chosen: Chosen = new Map();
  await Promise.all(entries.map((entry) => gather(entry, chosen)));
  return chosen;
}

/** The folders and files at the top. */
export function topNames(chosen: Chosen): string[] {
  return [...new Set([...chosen.keys()].map((path) => path.split("/", 1).join()))].sort();
}

async function gather(entry: FileSystemEntry, chosen: Chosen): Promise<void> {
  if (entry.isFile) {
    const file = new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    chosen.set(entry.fullPath.slice(1), await file);
  } else if (entry.name !== GIT) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // A folder is listed in batches, up to an empty one.
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
        reader.readEntries(resolve, reject),
      );
      if (batch.length === 0) break;
      await Promise.all(batch.map((inner) => gather(inner, chosen)));
    }
  }
}
