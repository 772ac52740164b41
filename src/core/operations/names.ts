import type { z } from 'zod';

/** The list of each feature's operations, which its `contract.ts` adds. That is what types `invoke`. */
export interface FeatureOperations {}

type Declared = FeatureOperations[keyof FeatureOperations][number];

export type OperationName = Declared['name'];

type Named<Name extends OperationName> = Extract<Declared, { name: Name }>;

export type InputOf<Name extends OperationName> = z.input<Named<Name>['input']>;
export type ValueOf<Name extends OperationName> = Required<Awaited<ReturnType<Named<Name>['run']>>>['value'];
