// Search boxes that narrow a list which is already on the page.
"use strict";

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.filters) return;
  const words = target.value.toLowerCase().split(/\s+/);
  for (const row of document.querySelectorAll(target.dataset.filters)) {
    const text = `${row.textContent} ${row.dataset.words ?? ""}`.toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
    if (!row.hidden && target.value) row.closest("details")?.setAttribute("open", "");
  }
});
