import { defineClientComponent, type Theme } from "vitepress";
import DefaultTheme from "vitepress/theme";
import "./site.css";

export default {
  extends: DefaultTheme,
  enhanceApp({ app }) {
    const playground = import.meta.env.SSR
      ? () => null
      : defineClientComponent(() => import("../../src/playground/components/ThePlayground.vue"));
    app.component("ThePlayground", playground);
  },
} satisfies Theme;
