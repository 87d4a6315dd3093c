// Builds the playground into playground/dist, which any web server can host, and serves it here.
import { fileURLToPath } from 'node:url';
import { buildSite, serveSite } from './site.js';

const folder = fileURLToPath(new URL('../playground/dist', import.meta.url));
await buildSite(folder);
const { url } = await serveSite(folder, process.env.PORT ? Number(process.env.PORT) : undefined);
console.log(`The playground is at ${url} until you press Ctrl+C.`);
