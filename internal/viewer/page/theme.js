// The light and dark themes. The page follows the system's setting until the user chooses the other.

import { restyle } from "./board.js";
import { preference } from "./stored.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const choice = preference("localStorage", "theme");

export function isDark() {
  const chosen = choice.get();
  return chosen ? chosen === "dark" : systemIsDark.matches;
}

export function watchTheme() {
  systemIsDark.addEventListener("change", apply);
  apply();
}

export function toggleTheme() {
  const dark = !isDark();
  if (dark === systemIsDark.matches) choice.set("");
  else choice.set(dark ? "dark" : "light");
  apply();
}

function apply() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  restyle();
}
