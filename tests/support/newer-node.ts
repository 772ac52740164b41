function withResolvers<T>() {
  const made = {} as PromiseWithResolvers<T>;
  made.promise = new Promise((resolve, reject) => Object.assign(made, { resolve, reject }));
  return made;
}

function groupBy<Key, T>(items: Iterable<T>, keyOf: (item: T) => Key) {
  const groups = new Map<Key, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

// Every supported browser has these, and Node 20 does not.
if (!Object.hasOwn(Promise, 'withResolvers')) Object.assign(Promise, { withResolvers });
if (!Object.hasOwn(Map, 'groupBy')) Object.assign(Map, { groupBy });
