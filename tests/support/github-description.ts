import fs from 'node:fs';

interface Schema {
  type?: string;
  nullable?: boolean;
  enum?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
}

/** A request has to be whole. An answer may leave fields out, but has none that GitHub's lacks. */
function faultsOf(value: unknown, schema: Schema, at: string, isWhole: boolean): string[] {
  if (value === null) return schema.nullable ? [] : [`${at} is null`];
  const type = Array.isArray(value) ? 'array' : Number.isInteger(value) ? 'integer' : typeof value;
  if (schema.type && type !== schema.type) return [`${at} is no ${schema.type}`];
  if (schema.enum && !schema.enum.includes(value)) return [`${at} is not in its enum`];
  if (Array.isArray(value))
    return value.flatMap((item) => faultsOf(item, schema.items ?? {}, `${at}[]`, isWhole));
  const { properties, required = [] } = schema;
  if (!properties) return [];
  return [
    ...required.filter((key) => isWhole && !(key in Object(value))).map((key) => `${at} lacks ${key}`),
    ...Object.entries(Object(value)).flatMap(([key, inner]) =>
      properties[key]
        ? faultsOf(inner, properties[key], `${at}.${key}`, isWhole)
        : [`${at} has no field ${key}`],
    ),
  ];
}

export interface Exchange {
  method: string;
  /** As in the description, below `/repos/{owner}/{repo}`. */
  route: string;
  query: URLSearchParams;
  body?: unknown;
  status: number;
  answer?: unknown;
}

const file = process.env.DESKHAND_GITHUB_DESCRIPTION;
const paths = file && JSON.parse(fs.readFileSync(file, 'utf8')).paths;

/** Where an exchange departs from GitHub's OpenAPI description. `npm run test:forge` provides that, which is 80 MB. */
export function departuresOf({ method, route, query, body, status, answer }: Exchange): string[] {
  if (!paths) return [];
  const name = `${method} ${route}`;
  const operation = paths[`/repos/{owner}/{repo}${route}`]?.[method.toLowerCase()];
  if (!operation?.responses[status]) return [`${name} has no answer ${status}`];
  const schemaOf = (part?: { content?: Record<string, { schema: Schema }> }) =>
    part?.content?.['application/json'].schema ?? {};
  return [
    ...[...query.keys()]
      .filter((key) => !operation.parameters.some((one) => one.name === key && one.in === 'query'))
      .map((key) => `${name} takes no ${key}`),
    ...(body ? faultsOf(body, schemaOf(operation.requestBody), name, true) : []),
    ...(status < 300
      ? faultsOf(answer, schemaOf(operation.responses[status]), `The answer to ${name}`, false)
      : []),
  ];
}
