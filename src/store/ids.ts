export const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;

/** The UUIDs in a text. */
export function idsIn(text: string): string[] {
  return text.match(UUID) ?? [];
}

/** When an id was made, which is what it starts with. NaN for a key that is no id. */
export function timeOfId(id: string): number {
  return idsIn(id)[0] === id ? parseInt(id.replace('-', '').slice(0, 12), 16) : NaN;
}
