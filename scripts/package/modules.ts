import { dirname, relative } from "node:path";
import * as esbuild from "esbuild";
import { vendorName } from "./vendor.ts";

/**
 * Compiles each source to a JavaScript file of its own, so that a user's bundler can leave out whole
 * files. Returns the libraries that they import, which they will look for in dist/vendor/.
 */
export async function compileModules(sources: string[]): Promise<string[]> {
  const libraries = new Set<string>();

  function compiledAddress({ path, importer }: esbuild.OnResolveArgs): string {
    if (path.startsWith("node:")) return path;
    if (path.startsWith(".")) return path.replace(/\.tsx?$/, ".js");
    libraries.add(path);
    const vendor = relative(dirname(importer), "vendor").replaceAll("\\", "/");
    return `${vendor}/${vendorName(path)}.js`;
  }

  await esbuild.build({
    entryPoints: sources,
    outbase: ".",
    outdir: "dist",
    // Nothing is bundled, but esbuild lets a plugin rewrite imports only in this mode.
    bundle: true,
    plugins: [{
      name: "compiled-addresses",
      setup(build): void {
        build.onResolve(
          { filter: /./ },
          (request) =>
            request.kind === "entry-point"
              ? undefined
              : { path: compiledAddress(request), external: true },
        );
      },
    }],
    format: "esm",
    platform: "neutral",
    target: "es2022",
    jsx: "automatic",
    jsxImportSource: "preact",
    logLevel: "warning",
  });
  return [...libraries].sort();
}
