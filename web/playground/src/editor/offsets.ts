/** Findings count the bytes of UTF-8, and the editor counts JavaScript's characters. */
export function characterOffsets(text: string): (byte: number) => number {
  const offsets: number[] = [];
  let offset = 0;
  for (const character of text) {
    const point = character.codePointAt(0) ?? 0;
    const bytes = point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
    for (let byte = 0; byte < bytes; byte++) offsets.push(offset);
    offset += character.length;
  }
  return (byte) => offsets[byte] ?? text.length;
}
