import * as z from 'zod';
import { valueAt, type JsonPath } from './json';

/** What a schema asks of this value, once defaults, optionality and the choice of shape are set aside. */
export function schemaFor(schema: z.core.$ZodType, value: unknown): z.core.$ZodType {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault || schema instanceof z.ZodOptional) {
    return schemaFor(schema.unwrap(), value);
  }
  if (!(schema instanceof z.ZodDiscriminatedUnion)) {
    // A plain union is a number or an object, in that order.
    return schema instanceof z.ZodUnion ? schema.options[Number(typeof value === 'object')] : schema;
  }
  const key = schema.def.discriminator;
  const chosen = (option: z.core.$ZodType): boolean =>
    option instanceof z.ZodObject && option.shape[key].value === valueAt(value, [key]);
  return schema.options.find(chosen) ?? schema;
}

/** The keys that the object at a path may have. */
export function keysAt(schema: z.core.$ZodType, json: unknown, path: JsonPath): string[] {
  const here = schemaFor(schema, json);
  if (path.length === 0) return here instanceof z.ZodObject ? Object.keys(here.shape) : [];
  const [key, ...rest] = path;
  const inner = here instanceof z.ZodArray ? here.element : (here as z.ZodObject).shape[key];
  return keysAt(inner, valueAt(json, [key]), rest);
}
