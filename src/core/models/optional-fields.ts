/**
 * What a request can do without, as paths in its body. A step through a list stands for each of its items. Inner
 * fields come first, since an error about one also names the field around it.
 */
const OPTIONAL = [
  'reasoning.summary',
  'thinking.display',
  'tools.strict',
  'tools.eager_input_streaming',
  'messages.tool_calls.extra_content',
  'messages.reasoning_content',
  'messages.reasoning_details',
  'messages.reasoning_text',
  'messages.reasoning',
  'messages.content.cache_control',
  'input.phase',
  'cache_control',
  'system.cache_control',
  'stream_options',
  'prompt_cache_key',
  'tool_stream',
  'include',
  'store',
  'reasoning_effort',
  'enable_thinking',
  'output_config',
  'reasoning',
  'thinking',
  'max_tokens',
  'max_completion_tokens',
  'max_output_tokens',
];

function has(value: unknown, [key, ...rest]: string[]): boolean {
  if (key === undefined) return value !== undefined;
  if (Array.isArray(value)) return value.some((item) => has(item, [key, ...rest]));
  return typeof value === 'object' && value !== null && has((value as Record<string, unknown>)[key], rest);
}

function without(value: unknown, [key = '', ...rest]: string[]): unknown {
  if (Array.isArray(value)) return value.map((item) => without(item, [key, ...rest]));
  if (typeof value !== 'object' || value === null || !(key in value)) return value;
  return {
    ...value,
    [key]: rest.length > 0 ? without((value as Record<string, unknown>)[key], rest) : undefined,
  };
}

export function withoutFields(body: object, paths: string[] = []): object {
  const optional = paths.filter((path) => OPTIONAL.includes(path));
  return optional.reduce((rest, path) => without(rest, path.split('.')) as object, body);
}

/** The optional fields of a body that a text names. */
export function fieldsNamedIn(text: string, body: object): string[] {
  // OpenAI's words for a model without reasoning.
  const said = text.replace(/encrypted content|include_usage/gi, (words) =>
    /usage/.test(words) ? 'stream_options' : 'include',
  );
  return OPTIONAL.filter((path) => {
    const keys = path.split('.');
    // Of the two fields named reasoning, the one in messages is meant only where the text says so.
    if (path === 'messages.reasoning' && has(body, ['reasoning']) && !/messages/.test(said)) return false;
    return new RegExp(`(?<!\\w)${keys.at(-1)}(?!\\w)`, 'i').test(said) && has(body, keys);
  });
}
