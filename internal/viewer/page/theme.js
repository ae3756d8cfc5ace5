// The light and dark themes. The page follows the system's setting until the user chooses the other.

import { restyle } from "./board.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function isDark() {
  const chosen = localStorage.getItem("theme");
  return chosen ? chosen === "dark" : systemIsDark.matches;
}

export function watchTheme() {
  systemIsDark.addEventListener("change", apply);
  apply();
}

export function toggleTheme() {
  const dark = !isDark();
  if (dark === systemIsDark.matches) localStorage.removeItem("theme");
  else localStorage.setItem("theme", dark ? "dark" : "light");
  apply();
}

function apply() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  restyle();
}
