const search = /** @type {HTMLInputElement} */ (element("search"));
const count = element("count");
const results = element("results");
const contents = element("contents");

const entries = [...results.children].map((item) => ({
  item,
  name: lowerText(item.firstChild),
  text: lowerText(item),
}));

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Node | null} node */
function lowerText(node) {
  return node?.textContent?.toLowerCase() ?? "";
}

/** Shows the entries that have every word. Those with the words in a short name come first. */
function showMatches() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {string} text */
  const hasAll = (text) => words.every((word) => text.includes(word));
  /** @param {(typeof entries)[number]} entry */
  const rank = (entry) => (hasAll(entry.name) ? entry.name.length : Number.MAX_SAFE_INTEGER);
  const found = entries.filter((entry) => hasAll(entry.text)).sort((left, right) => rank(left) - rank(right));
  results.replaceChildren(...found.map((entry) => entry.item));
  contents.hidden = words.length > 0;
  results.hidden = words.length === 0;
  count.textContent = results.hidden ? "" : `${found.length} found`;
}

search.addEventListener("input", showMatches);
document.addEventListener("keydown", (event) => {
  if (event.target === search && event.key === "Enter" && !results.hidden) {
    results.querySelector("a")?.click();
  } else if (event.target !== search && event.key === "/") {
    event.preventDefault();
    search.select();
  }
});
search.value ||= new URLSearchParams(location.search).get("search") ?? "";
showMatches();
