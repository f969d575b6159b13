// The accessibility faults of the open page, in words.
() => {
  const faults = new Set();
  const all = (selector) => [...document.querySelectorAll(selector)];
  const fault = (what, element) => faults.add(`${what}: ${element.outerHTML.slice(0, 100)}`);
  const root = document.documentElement;
  for (const folded of all("details")) folded.open = true;

  if (root.scrollWidth > root.clientWidth) faults.add(`the page is ${root.scrollWidth} px wide`);
  if (!root.lang || !document.title) faults.add("no language or title");
  for (const landmark of ["body > header", "header > nav", "main", "body > footer", "h1"]) {
    if (all(landmark).length !== 1) faults.add(`not exactly one ${landmark}`);
  }

  let level = 0;
  for (const heading of all("h1, h2, h3, h4")) {
    if (heading.tagName[1] > level + 1) fault("a heading skips a level", heading);
    level = Number(heading.tagName[1]);
  }

  const ids = new Set();
  for (const element of all("[id]")) {
    if (ids.has(element.id)) fault("an id repeats", element);
    ids.add(element.id);
  }

  const nameOf = (element) =>
    element.getAttribute("aria-label") ??
    document.getElementById(element.getAttribute("aria-labelledby"))?.textContent ??
    element.labels?.[0]?.textContent ??
    (element.matches("fieldset") ? element.querySelector("legend")?.textContent : null) ??
    (element.matches("a, button, summary, th") ? element.textContent : "");
  for (const element of all("a, button, summary, th, input:not([hidden]), fieldset, form, nav, [role=img], [role=group]")) {
    if (!nameOf(element).trim()) fault("no name", element);
  }
  for (const image of all("img:not([alt]), svg:not([role=img] svg)")) fault("no description", image);
  for (const table of all("table:not(:has(thead th))")) fault("no column headers", table);
  for (const box of all(".scroll:not([tabindex='0'])")) fault("the keyboard cannot scroll", box);
  for (const target of all(".chart td, .tools > *, .choices input, .masthead nav a")) {
    const { width, height } = target.getBoundingClientRect();
    if (width && Math.min(width, height) < 24) fault("too small to touch", target);
  }

  // WCAG 2 contrast, at level AA for small text.
  const light = (colour) => {
    const [red, green, blue] = colour.match(/[\d.]+/g).map((value) => value / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  const kindsOfCell = new Set();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    const kindOfCell = element.matches("td") && `${element.closest("table").className} ${element.className}`;
    if (!texts.currentNode.data.trim() || kindsOfCell.has(kindOfCell) || !element.checkVisibility()) continue;
    if (kindOfCell) kindsOfCell.add(kindOfCell);
    const style = getComputedStyle(element);
    const ratio = light(element instanceof SVGElement ? style.fill : style.color) / light(behind(element));
    if (Math.max(ratio, 1 / ratio) < 4.5) fault("low contrast", element);
  }
  return [...faults].slice(0, 10);
}
