// Runs in the page. It matches as /free-catalog does: anywhere in a name, or from the start of a tag.
const box = document.querySelector("input");
const rows = [...document.querySelectorAll("tbody tr")];

function filter() {
  const words = box.value.toLowerCase().match(/\S+/g) ?? [];
  for (const row of rows) {
    const { text, tags } = row.dataset;
    row.hidden = !words.every((word) => text.includes(word) || tags.includes(` ${word}`));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  document.querySelector("output").textContent = `${shown} of ${rows.length} models`;
}

box.addEventListener("input", filter);
filter();
