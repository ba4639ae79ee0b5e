export default {
  title: "Docusaurus example",
  url: "https://example.org",
  baseUrl: "/",
  // Reads .md files as CommonMark. MDX would take the tags for JSX.
  markdown: { format: "detect" },
  clientModules: ["./load-ashlab.js"],
  plugins: ["@docusaurus/plugin-content-pages"],
  themes: ["@docusaurus/theme-classic"],
};
