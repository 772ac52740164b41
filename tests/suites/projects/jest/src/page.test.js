/** @jest-environment jsdom */

test('has a document', () => {
  document.body.innerHTML = '<button>Buy</button>';
  const onClick = jest.fn();
  window.addEventListener('click', onClick);
  document.querySelector('button').click();
  expect(onClick).toHaveBeenCalledTimes(1);
});
test('sees nothing of another file', () => {
  expect([globalThis.leak, Math.leak]).toEqual([undefined, undefined]);
  globalThis.leak = Math.leak = true;
});
test("fails on purpose: Node's own globals are absent", () => setImmediate(() => {}));
