/** A project small enough to read in a minute. It has one planted bug: the discount is taken off twice. */
export const SAMPLE_FILES: Record<string, string> = {
  'README.md': `# Sample shop

Works out what a basket costs. One test fails, because the code has a bug.

Things to ask Deskhand:

- Explain this project.
- Find the bug that the tests point to, and fix it.
- Add free shipping for orders of 50.00 or more.
`,
  'AGENTS.md': `- Money is always a whole number of cents.
- Every change in behaviour needs a test in test/.
`,
  'package.json': `{
  "name": "sample-shop",
  "type": "module",
  "scripts": { "test": "node --test" }
}
`,
  'data/products.csv': `sku,name,cents
mug,Enamel mug,1200
pen,Brass pen,2450
pad,Dotted notepad,650
`,
  'src/basket.js': `const SHIPPING = 495;

export function subtotal(items) {
  return items.reduce((sum, item) => sum + item.cents * item.quantity, 0);
}

export function total(items, discountPercent = 0) {
  const discount = Math.round((subtotal(items) * discountPercent) / 100);
  const goods = subtotal(items) - discount;
  return goods - discount + SHIPPING;
}
`,
  'test/basket.test.js': `import assert from 'node:assert/strict';
import test from 'node:test';
import { total } from '../src/basket.js';

const items = [{ sku: 'mug', cents: 1200, quantity: 2 }];

test('adds shipping', () => {
  assert.equal(total(items), 2895);
});

test('takes a discount off the goods', () => {
  assert.equal(total(items, 10), 2655);
});
`,
};
