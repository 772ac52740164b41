/** A project small enough to read in a minute. It has one planted bug: the discount is taken off twice. */
export const SAMPLE_FILES: Record<string, string> = {
  'README.md': `# Sample shop

Works out what a basket costs. One test fails, because the code has a bug.

Things to ask Deskhand:

- Explain this project.
- Find the bug that the tests point to, and fix it.
- Add free shipping for orders of 50.00 or more.
- Show a discount on the shop's page in green, and look at the result.

The page is index.html. It shows in the side panel, under App.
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
  'index.html': `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <meta name="viewport" content="width=device-width" />
  <title>Sample shop</title>
  <style>
    body { max-width: 26rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif; }
    label { display: flex; justify-content: space-between; padding: 0.6rem 0; border-bottom: 1px solid #ddd; }
    input { width: 4rem; font: inherit; }
    footer { margin-top: 1rem; font-size: 1.4rem; font-weight: 600; }
  </style>
  <header><h1>Sample shop</h1></header>
  <form>
    <div id="products"></div>
    <label>Discount in percent <input name="discount" type="number" min="0" max="100" value="10" /></label>
  </form>
  <footer>Total with shipping: <output></output></footer>
  <script type="module" src="src/page.js"></script>
</html>
`,
  'src/page.js': `import { total } from './basket.js';

const form = document.querySelector('form');
const money = (cents) => (cents / 100).toFixed(2);
const csv = await (await fetch('data/products.csv')).text();
const products = csv.trim().split('\\n').slice(1).map((line) => line.split(','));

for (const [sku, name, cents] of products) {
  const label = document.createElement('label');
  const field = Object.assign(document.createElement('input'), { name: sku, type: 'number', min: 0, value: 1 });
  label.append(name + ', ' + money(cents), field);
  document.querySelector('#products').append(label);
}

form.oninput = () => {
  const items = products.map(([sku, , cents]) => ({ cents: Number(cents), quantity: Number(form[sku].value) }));
  document.querySelector('output').value = money(total(items, Number(form.discount.value)));
};
form.oninput();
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
