export function double(price: number): string {
  return price * 2;
}
