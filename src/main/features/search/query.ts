import * as z from 'zod';
import { MAX_QUERY_LENGTH } from '../../../protocol/find.js';

export const patternQuery = z.object({
  text: z.string().max(MAX_QUERY_LENGTH),
  regex: z.boolean(),
  matchCase: z.boolean(),
});
