/** The input of `save_skill` for a skill with one more file. */
export function skillWith(text: string, name = 'greet') {
  const file = (path: string, content: string) => ({ path, bytes: new TextEncoder().encode(content) });
  return {
    files: [
      file('SKILL.md', `---\nname: ${name}\ndescription: Greets.\n---\n${text}\n`),
      file('words.txt', text),
    ],
  };
}
