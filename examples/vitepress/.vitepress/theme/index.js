import { withBase } from "vitepress";
import DefaultTheme from "vitepress/theme";
import { onMounted } from "vue";

export default {
  extends: DefaultTheme,
  setup() {
    // The page must not change before Vue has taken it over.
    onMounted(() => import(/* @vite-ignore */ withBase("/ashlab/embed.js")));
  },
};
