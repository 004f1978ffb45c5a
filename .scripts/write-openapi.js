import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { TestTable } from '../sync-server/testing/test-table.ts';

const filepath = 'docs/openapi.json';
const table = await TestTable.open();
const { body } = await table.app.inject('/api/v1/openapi.json');
await table.close();
writeFileSync(filepath, await format(body, { ...(await resolveConfig(filepath)), filepath }));
