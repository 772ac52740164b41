export const tax = (price) => price * 19;
