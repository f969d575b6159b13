// "Ask why": choosing a cell of a chart shows the values that the page carries for it.
"use strict";

for (const panel of document.querySelectorAll(".why:not(.ready)")) {
  panel.classList.add("ready");
  const chart = panel.closest(".chart");
  const explanations = JSON.parse(panel.querySelector("script").textContent);
  const rows = [...chart.querySelectorAll("tbody tr")];
  const part = (selector) => panel.querySelector(selector);
  const cells = (row) => [...row.querySelectorAll("td")];
  let chosen = null;

  const open = (cell) => {
    chosen?.removeAttribute("aria-selected");
    chosen = cell;
    cell?.setAttribute("aria-selected", "true");
    panel.classList.toggle("open", Boolean(cell));
    part(".answer").hidden = part(".close").hidden = !cell;
  };

  const explain = (cell) => {
    const row = cell.parentElement;
    const table = row.closest("table");
    const head = table.rows[0].cells[cell.cellIndex];
    const column = head.dataset.column ?? head.textContent;
    const { values = [], cost, longer } = explanations[`${row.dataset.row}/${column}`] ?? {};
    for (const entry of part("dl").children) entry.hidden = true;
    const names = values.map(([action, value], place) => {
      const entry = part(`[data-action="${action}"]`);
      entry.hidden = false;
      entry.lastChild.textContent = value;
      part("dl").insertBefore(entry, part("dl").children[place]);
      return entry.firstChild.textContent;
    });
    const hand = row.cells[0].getAttribute("aria-label");
    part(".verdict strong").textContent = upcard.fill(panel.dataset.against, { hand, upcard: head.ariaLabel ?? column });
    part(".verdict span").textContent = values.length ? "" : panel.dataset.never;
    if (cost) part(".verdict span").textContent = upcard.fill(panel.dataset.cost, { action: names[1], cost });
    part(".longer").hidden = !longer;
    // Each table is one stop for Tab, at the cell last chosen.
    table.querySelector('[tabindex="0"]').tabIndex = -1;
    cell.tabIndex = 0;
    open(cell);
    // Scrolling to a cell then leaves it clear of the answer.
    cell.style.scrollMarginBottom = `${panel.offsetHeight + 24}px`;
    cell.scrollIntoView({ block: "nearest" });
  };

  const neighbour = (cell, key) => {
    const row = rows.indexOf(cell.parentElement);
    const column = cell.cellIndex - 1;
    const [toRow, toColumn] = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      Home: [row, 0],
      End: [row, cells(rows[row]).length - 1],
      Enter: [row, column],
      " ": [row, column],
    }[key] ?? [];
    if (toRow === undefined) return null;
    return (rows[toRow] && cells(rows[toRow])[toColumn]) ?? cell;
  };

  const choose = (cell) => {
    cell.focus({ preventScroll: true });
    explain(cell);
  };

  const close = () => {
    chosen?.focus({ preventScroll: true });
    open(null);
  };

  for (const cell of rows.flatMap(cells)) cell.tabIndex = -1;
  for (const table of chart.querySelectorAll("table")) {
    table.setAttribute("role", "grid");
    table.querySelector("td").tabIndex = 0;
    table.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && explain(target));
    table.addEventListener("click", ({ target }) => target.matches("td") && choose(target));
    table.addEventListener("keydown", (event) => {
      const next = !event.altKey && !event.metaKey && neighbour(event.target, event.key);
      if (!next) return;
      event.preventDefault();
      choose(next);
    });
  }
  chart.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  part(".close").addEventListener("click", close);
}
