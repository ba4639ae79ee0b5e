/** What scripts/site/scripts.mjs gives the scripts as it bundles them. */
declare module "ashlab:build" {
  /** The hashed files of each wasm, by its name. */
  export const ASSETS: Record<string, { glue: string; wasm: string }>;
  /** The hashed script that runs an author's engine. */
  export const ENGINE_WORKER: string;
  /** The folders of locales/, English first. */
  export const LANGUAGES: string[];
  /** loader.toml and site.toml, by language. */
  export const LOADER_WORDING: Record<string, Record<string, string>>;
  export const SITE_WORDING: Record<string, Record<string, string>>;
  /** In the npm package, the URL that the user's bundler gave each file. */
  export const PACKAGE_FILES: Record<string, string> | null;
}

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.py" {
  const text: string;
  export default text;
}
