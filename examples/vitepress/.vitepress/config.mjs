export default {
  title: "VitePress example",
  // Without this, Vue takes the tags for its own components and drops them.
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag.startsWith("ash-") } } },
  // These stand in a sentence, even at the start of a line.
  markdown: { component: { inlineTags: ["ash-knob", "ash-value", "ash-when", "ash-claim", "ash-try"] } },
};
