const [search, count, results, contents] = ["search", "count", "results", "contents"].map((id) =>
  document.getElementById(id),
);
const entries = [...results.children].map((item) => ({
  item,
  name: item.firstChild.textContent.toLowerCase(),
  text: item.textContent.toLowerCase(),
}));

// An entry must have every word. Those with the words in a short name come first.
function showMatches() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const hasAll = (text) => words.every((word) => text.includes(word));
  const rank = (entry) => (hasAll(entry.name) ? entry.name.length : 1000);
  const found = entries.filter((entry) => hasAll(entry.text)).sort((left, right) => rank(left) - rank(right));
  results.replaceChildren(...found.map((entry) => entry.item));
  contents.hidden = words.length > 0;
  results.hidden = !contents.hidden;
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
