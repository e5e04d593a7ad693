const filter = document.querySelector("input");
const groups = [...document.querySelectorAll(".group")].map((element) => ({
  element,
  more: element.querySelector(".more"),
  entries: [...element.querySelectorAll(".entry")].map((entry) => ({
    entry,
    text: `${element.querySelector("h3")?.textContent ?? ""} ${entry.textContent}`.toLowerCase(),
  })),
}));

filter.parentElement.hidden = false;
filter.addEventListener("input", () => {
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  let total = 0;
  for (const { element, more, entries } of groups) {
    let matches = 0;
    for (const { entry, text } of entries) {
      entry.hidden = !words.every((word) => text.includes(word));
      matches += !entry.hidden;
    }
    element.hidden = !matches;
    // Opening thousands of entries at each key would make typing slow.
    if (more) more.open = words.length > 0 && matches <= 200;
    total += matches;
  }
  document.querySelector("output").textContent = words.length ? `${total} shown` : "";
});
addEventListener("beforeprint", () => {
  for (const entry of document.querySelectorAll(".group > details.entry")) entry.open = true;
});
