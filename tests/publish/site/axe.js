// What axe-core finds wrong with the open page: WCAG 2.2 at level AA, and its best practices.
async () => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  // axe takes its time over each element. It is spared the strokes of plots, and rows like one before.
  const looks = new Set();
  const isRepeat = (row) => {
    const parts = new Set(all("*", row).map((part) => `${part.tagName}.${part.className}.${part.tabIndex}`));
    const look = [row.closest("figure, details")?.className, row.hidden, ...[...parts].sort()].join();
    return looks.size === looks.add(look).size && row.previousElementSibling;
  };
  const spared = [...all("tbody tr, .entry").filter(isRepeat), ...all("svg[aria-hidden=true] > *")];
  const marks = spared.map(() => new Comment());
  spared.forEach((element, place) => element.replaceWith(marks[place]));
  const { violations } = await axe.run({
    rules: { "target-size": { enabled: true } },
    resultTypes: ["violations"],
    preload: false,
  });
  marks.forEach((mark, place) => mark.replaceWith(spared[place]));
  return violations.map(({ id, nodes: [first] }) => `${id}: ${first.html.slice(0, 200)} ${first.failureSummary}`);
}
