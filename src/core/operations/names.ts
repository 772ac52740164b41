import type { z } from 'zod';

/** Every operation, by name. Each feature's `contract.ts` adds its own, which is what types `invoke`. */
export interface Operations {}

interface Declared {
  name: string;
  input: z.ZodType;
}

export type ByName<List extends readonly Declared[]> = { [One in List[number] as One['name']]: One };

export type OperationName = keyof Operations;
export type InputOf<Name extends OperationName> = z.input<Operations[Name]['input']>;
export type ValueOf<Name extends OperationName> = Required<
  Awaited<ReturnType<Operations[Name]['run']>>
>['value'];
