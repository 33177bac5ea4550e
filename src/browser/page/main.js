// The frame of the page, and the screen that its address names.

import { banner, dismissComplaint, watch } from "./connection.js";
import { announcer, fill, html, iconButton } from "./dom.js";
import { gamesScreen } from "./games.js";
import { playScreen } from "./play.js";
import { playersScreen, uploadOthers } from "./players.js";
import { retryScreen } from "./retry.js";
import { reviewScreen } from "./review.js";
import { dropOnSetup } from "./setup.js";
import { upload } from "./upload.js";
import { language, words } from "./words.js";

const tabs = {
  play: html("a", { href: "#play" }, words.play),
  games: html("a", { href: "#games" }, words.review),
  retry: html("a", { href: "#retry" }, words.retry),
  players: html("a", { href: "#players" }, words.players),
};
const playRoute = { tab: tabs.play, screen: playScreen };
/** A screen stops all that it does when its signal is aborted. */
const routes = new Map([
  ["#games", { tab: tabs.games, screen: gamesScreen }],
  ["#review", { tab: tabs.games, screen: reviewScreen }],
  ["#retry", { tab: tabs.retry, screen: retryScreen }],
  ["#players", { tab: tabs.players, screen: playersScreen }],
]);
const main = html("main", { tabindex: -1 });
const otherLanguage = language === "ru" ? { code: "en", name: "English" } : { code: "ru", name: "Русский" };
const languageLink = html(
  "a",
  { class: "button quiet", lang: otherLanguage.code, title: otherLanguage.name },
  otherLanguage.code.toUpperCase(),
);
let visit = new AbortController();

function showScreen() {
  visit.abort();
  dismissComplaint();
  visit = new AbortController();
  const { tab, screen } = routes.get(location.hash.replace(/\/.*/, "")) ?? playRoute;
  for (const link of Object.values(tabs)) link.ariaCurrent = link === tab ? "page" : null;
  document.title = `${tab.textContent} · ${words.ladya}`;
  languageLink.href = `?lang=${otherLanguage.code}${location.hash}`;
  fill(main, html("h1", { class: "unseen" }, tab.textContent), screen(visit.signal));
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (localStorage.getItem("theme") ?? system) === "dark" ? "light" : "dark";
  if (theme === system) localStorage.removeItem("theme");
  else localStorage.setItem("theme", theme);
  document.documentElement.dataset.theme = theme;
}

document.documentElement.lang = language;
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
const brand = html(
  "span",
  { class: "brand" },
  html("img", { src: "favicon.svg", alt: "" }),
  html("b", {}, words.ladya),
);
const navigation = html("nav", {}, ...Object.values(tabs));
const themeButton = iconButton("theme", words.theme, switchTheme);
document.body.append(html("header", {}, brand, navigation, languageLink, themeButton), banner, main, announcer);

addEventListener("hashchange", () => {
  showScreen();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
});
// The second click of a double click would act again, or on whatever the first has put under the pointer.
addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest("button, .switch");
    if (event.detail < 2 || !control || control.closest(".stepper")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  if (document.querySelector("dialog[open]")) dropOnSetup(files);
  else if (tabs.players.ariaCurrent) uploadOthers(files);
  else upload(files);
});
showScreen();
watch();
