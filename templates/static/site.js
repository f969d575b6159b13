// What every page shares: printing, and filling in translated messages.
"use strict";

document.documentElement.classList.add("script");

const upcard = {
  /** A translated message with its %(name)s places filled. */
  fill: (message, values) => message.replace(/%\((\w+)\)s/g, (_, name) => values[name]),
};

// A print button decides what is marked `printed`, until that print is over.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-print]");
  if (!button) return;
  const usual = document.querySelector(".printed");
  const wanted = button.dataset.print === "chart" ? button.closest(".chart") : null;
  const mark = (from, to) => {
    from?.classList.remove("printed");
    to?.classList.add("printed");
  };
  mark(usual, wanted);
  addEventListener("afterprint", () => mark(wanted, usual), { once: true });
  print();
});
