// Bundles the playground, with the package as it is in dist/, into a static site.
import { cp } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';

const inPackage = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const copies = {
  'index.html': 'playground/index.html',
  'style.css': 'playground/style.css',
  'draco': 'node_modules/three/examples/jsm/libs/draco/gltf',
  'basis': 'node_modules/three/examples/jsm/libs/basis',
};

export async function buildSite(folder) {
  await esbuild.build({
    entryPoints: [inPackage('playground/main.ts')],
    outdir: folder,
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    // The playground's own tsconfig.json points at the package's source, so that it can be checked without a build.
    tsconfigRaw: {},
  });
  for (const [to, from] of Object.entries(copies)) await cp(inPackage(from), `${folder}/${to}`, { recursive: true });
}

/** To this computer alone. Without a port, it takes a free one. Gives its URL, and a function that stops it. */
export async function serveSite(folder, port) {
  const context = await esbuild.context({});
  const served = await context.serve({ servedir: folder, host: '127.0.0.1', port });
  return { url: `http://127.0.0.1:${served.port}/`, stop: () => context.dispose() };
}
