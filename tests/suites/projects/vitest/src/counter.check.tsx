// @vitest-environment jsdom
import { cleanup, fireEvent, render, screen } from '@testing-library/react';
import { useState } from 'react';
import { afterEach, expect, test } from 'vitest';
import { rate } from '~/rates';

function Counter() {
  const [count, setCount] = useState(0);
  return <button onClick={() => setCount(count + rate())}>Count {count}</button>;
}

afterEach(cleanup);

test('counts a click, with no mock from another file', async () => {
  render(<Counter />);
  fireEvent.click(screen.getByRole('button'));
  expect((await screen.findByRole('button')).textContent).toBe('Count 1');
});
test('fails on purpose: no such element', () => expect(render(<Counter />).getByRole('link')).toBeDefined());
