// The faults of the open page that axe-core does not look for, in words.
() => {
  const faults = new Map();
  const all = (selector) => [...document.querySelectorAll(selector)];
  const fault = (what, element) => faults.has(what) || faults.set(what, element.outerHTML.slice(0, 100));
  const root = document.documentElement;
  for (const folded of all("details")) folded.open = true;

  if (root.scrollWidth > root.clientWidth) faults.set("too wide", `${root.scrollWidth} px`);
  for (const landmark of ["body > header", "header nav", "body > footer", "h1"]) {
    if (all(landmark).length !== 1) faults.set("not exactly one", landmark);
  }
  for (const element of all("[id]")) {
    if (document.getElementById(element.id) !== element) fault("an id repeats", element);
  }
  for (const group of all("fieldset:not(:has(legend)), :is(form, [role=group]):not([aria-label], [aria-labelledby])")) {
    fault("a group has no name", group);
  }
  for (const drawing of all("svg:not([role=img] svg, [role=img], [aria-hidden=true])")) {
    fault("a drawing has no description", drawing);
  }
  for (const table of all("table:not(:has(thead th))")) fault("no column headers", table);
  // axe lets a small target pass if it has room around it, and does not take a cell for one.
  for (const target of all(".chart td, .tools > *, .choices input, .masthead nav a")) {
    const { width, height } = target.getBoundingClientRect();
    if (width && Math.min(width, height) < 24) fault("too small to touch", target);
  }

  // axe cannot tell what lies behind a drawing's text. In a plot it is the page. WCAG 2, level AA.
  const light = (colour) => {
    const [red, green, blue] = colour.match(/[\d.]+/g).map((value) => value / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const paper = light(getComputedStyle(document.body).backgroundColor);
  for (const text of all("svg:not(.painted) text")) {
    const ratio = light(getComputedStyle(text).fill) / paper;
    if (Math.max(ratio, 1 / ratio) < 4.5) fault("faint text in a drawing", text);
  }
  return [...faults].map((each) => each.join(": "));
}
