// A click on a heading sorts its table. Empty cells go last.
for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => {
    const isNumber = heading.classList.contains("number");
    const order = heading.getAttribute("aria-sort");
    const rises = order ? order === "descending" : !isNumber;
    const text = (row) => row.cells[heading.cellIndex].textContent;
    const compare = (a, b) => (isNumber ? a - b : a.localeCompare(b, "en", { numeric: true }));
    const body = heading.closest("table").tBodies[0];
    const rows = [...body.rows].sort((a, b) => !text(a) - !text(b) || (rises ? 1 : -1) * compare(text(a), text(b)));
    body.append(...rows);
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", rises ? "ascending" : "descending");
  });
}

// A filter keeps the rows that hold every word typed. A number must be a whole cell, so that 10 does not find 100.
for (const filter of document.querySelectorAll("input[data-table]")) {
  const rows = [...document.getElementById(filter.dataset.table).tBodies[0].rows];
  filter.addEventListener("input", () => {
    const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const row of rows) {
      const cells = [...row.cells].map((cell) => cell.textContent.toLowerCase());
      row.hidden = !words.every((word) => cells.some((cell) => (isNaN(word) ? cell.includes(word) : cell === word)));
    }
    filter.nextElementSibling.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows`;
  });
}
