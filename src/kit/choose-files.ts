/** Opens the browser's own chooser. Empty if the user cancels. */
export async function chooseFiles(kind: 'multiple' | 'webkitdirectory'): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', [kind]: true });
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  return [...(input.files ?? [])];
}
