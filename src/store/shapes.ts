// The parts that most tables' shapes are made of.
import { z } from 'zod';

export const text = z.string();
export const time = z.number();
export const link = text.nullable();
export const edits = z.record(text, time);
