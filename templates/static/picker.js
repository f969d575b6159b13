// The picker. It looks games up in upcard.grid, and knows nothing of blackjack.
"use strict";

{
  const picker = document.querySelector(".picker");
  const form = picker.querySelector("form");
  const figure = picker.querySelector(".chart");
  const messages = picker.dataset;
  const { grid, fill } = upcard;
  /** The height of columns that stand two abreast. */
  const stacked = ([left = 0, right = 0, ...below]) => Math.max(left, right) + (below.length && stacked(below));
  const all = (selector, within = picker) => [...within.querySelectorAll(selector)];
  const axes = all("[data-axis]").map(({ dataset }) => all(`input[name="${dataset.axis}"]`));
  const rows = all("tr[data-row]");
  const languageLinks = all("a.language", document);
  const pageTitle = document.title;
  let shown = null;

  /** The game that the controls spell. Games are listed with the last axis changing fastest. */
  const chosenGame = async () => {
    const choices = axes.map((inputs) => inputs.findIndex((input) => input.checked));
    const rules = choices.map((choice, axis) => axes[axis][choice]).filter((input) => input.value);
    const { rows, edge, bestEdge } = await upcard.games.chart(upcard.games.find(rules.map((input) => input.value).join(" ")));
    return {
      tokens: rules.map((input) => input.value),
      words: rules.map((input) => input.title),
      chart: rows,
      chartEdge: `${(100 * edge).toFixed(4)}%`,
      bestEdge: `${(100 * bestEdge).toFixed(4)}%`,
    };
  };

  const writeFacts = (game, within) => {
    const facts = {
      rules: game.tokens.join(" "),
      words: game.words.join(" · "),
      "chart-edge": game.chartEdge,
      "best-edge": game.bestEdge,
    };
    for (const place of all("[data-show]", within)) place.textContent = facts[place.dataset.show];
  };

  const drawChart = (game, before) => {
    for (const row of rows) {
      const codes = game.chart.get(row.dataset.row);
      const earlier = before?.chart.get(row.dataset.row);
      row.hidden = !codes;
      all("td", row).forEach((cell, column) => {
        cell.textContent = codes?.[column] ?? "";
        cell.className = cell.textContent.charAt(0);
        cell.classList.toggle("changed", Boolean(before && codes) && codes[column] !== earlier?.[column]);
      });
    }
    const used = new Set([...game.chart.values()].flat());
    for (const entry of all("[data-code]")) entry.hidden = !used.has(entry.dataset.code);
    const heights = all(".panels > div").map((column) => all("caption, tr:not([hidden])", column).length);
    figure.style.setProperty("--lines", stacked(heights));
  };

  const reportChanges = (game, before) => {
    const count = all("td.changed").length;
    const hasSameRows = before?.chart.size === game.chart.size;
    const ofChart = count ? fill(messages.changed, { count }) : hasSameRows ? messages.unchanged : "";
    const changes = picker.querySelector(".changes");
    changes.classList.toggle("some", count > 0);
    changes.textContent = before ? `${ofChart} ${fill(messages.before, { edge: before.chartEdge })}` : "";
  };

  const asCsv = (game) => {
    const lines = rows.filter((row) => !row.hidden).map(({ dataset }) => [dataset.row, ...game.chart.get(dataset.row)]);
    return [["hand", ...grid.families[0].columns], ...lines].map((line) => `${line.join(",")}\n`).join("");
  };

  /** The page's blank drawing, filled in, with the rows that this game lacks closed up. */
  const asSvg = (game) => {
    const svg = picker.querySelector("template").content.querySelector("svg").cloneNode(true);
    const step = Number(svg.dataset.step);
    const columns = all(".column", svg);
    const height = (end) => step * stacked(columns.slice(0, end).map((column) => column.children.length));
    const frame = svg.getAttribute("height") - height();
    writeFacts(game, svg);
    for (const row of all("[data-row]", svg)) {
      const codes = game.chart.get(row.dataset.row);
      if (!codes) row.remove();
      else all("g", row).forEach((cell, column) => {
        cell.setAttribute("class", codes[column][0]);
        cell.lastChild.textContent = codes[column];
      });
    }
    const top = Number(columns[0].getAttribute("transform").match(/(\d+)\)/)[1]);
    for (const [at, column] of columns.entries()) {
      column.setAttribute("transform", column.getAttribute("transform").replace(/\d+\)/, `${top + height(at - (at % 2))})`));
      [...column.children].forEach((line, place) => line.setAttribute("transform", `translate(0 ${step * place})`));
    }
    svg.setAttribute("height", frame + height());
    svg.setAttribute("viewBox", `0 0 ${svg.getAttribute("width")} ${frame + height()}`);
    return new XMLSerializer().serializeToString(svg);
  };

  const offer = (game, ending, type, text) => {
    const link = picker.querySelector(`[data-download="${ending}"]`);
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([text], { type }));
    link.download = `${game.tokens.join("-").replace(":", "-").toLowerCase()}.${ending}`;
  };

  const fragment = (game) => `#${game.tokens.join("-")}`;

  const show = async (unknown = []) => {
    const game = await chosenGame();
    const notice = picker.querySelector('[role="alert"]');
    notice.hidden = !unknown.length;
    notice.textContent = unknown.length ? fill(messages.unknown, { tokens: unknown.join(" ").slice(0, 60) }) : "";
    writeFacts(game, picker);
    drawChart(game, shown);
    reportChanges(game, shown);
    offer(game, "csv", "text/csv", asCsv(game));
    offer(game, "svg", "image/svg+xml", asSvg(game));
    for (const link of all("[data-game]")) link.hidden = link.dataset.game !== game.tokens.join(" ");
    for (const link of languageLinks) link.hash = fragment(game);
    if (shown || location.hash) document.title = `${game.tokens.join(" ")} · ${pageTitle}`;
    shown = game;
  };

  /** A link lists tokens in any order and letter case. Rules that it leaves out take their first setting. */
  const followLink = () => {
    const isAnchor = document.getElementById(location.hash.slice(1));
    if (isAnchor && shown) return;
    const text = location.hash.slice(1).replace(/%3A/gi, ":").toUpperCase();
    const unknown = [];
    form.reset();
    for (const token of isAnchor ? [] : text.split(/%20|%2C|[-+,]/).filter(Boolean)) {
      const input = axes.flat().find(({ value }) => value === token);
      if (input) input.checked = true;
      else unknown.push(token);
    }
    show(unknown);
  };

  form.addEventListener("change", async () => {
    await show();
    history.replaceState(null, "", fragment(shown));
  });
  addEventListener("hashchange", followLink);
  followLink();
}
