export default {
  title: "VitePress example",
  // Without this, Vue takes the tags for its own components and drops them.
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag.startsWith("ash-") } } },
};
