// What every page shares: messages, loading, keeping, the reader's place, and printing.
"use strict";

document.documentElement.classList.add("script");

const upcard = {
  /** A translated message with its %(name)s places filled. */
  fill: (message, values) => message.replace(/%\((\w+)\)s/g, (_, name) => values[name]),

  /** A number to so many decimals, with commas, and with no minus on a zero. */
  fixed: (value, decimals, sign = "negative") =>
    value.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals, signDisplay: sign }),

  /** A new element with some properties. */
  element: (tag, properties) => Object.assign(document.createElement(tag), properties),

  /** Make the other languages' links lead to the same game or section. */
  linkLanguages() {
    for (const link of document.querySelectorAll("a.language")) link.hash = location.hash;
  },

  /** The address of the folder that holds the scripts. */
  folder: new URL(".", document.currentScript.src),

  /** What the files of `games/` hold, by their names, once they have run. */
  parts: {},

  /** Run a script of that folder. Data comes this way, as a page opened from a file may fetch nothing. */
  run: (name) =>
    new Promise((resolve, reject) => {
      const script = upcard.element("script", { src: new URL(name, upcard.folder) });
      script.onload = resolve;
      script.onerror = () => reject(new Error(`${name} did not load`));
      document.head.append(script);
    }),

  /** Keep a JSON value in the browser, for this site alone. A browser may refuse, which does no harm. */
  keep(name, value) {
    try {
      localStorage.setItem(`${upcard.folder.pathname}${name}`, JSON.stringify(value));
    } catch {}
  },

  /** The value kept under a name, or null. */
  kept(name) {
    try {
      return JSON.parse(localStorage.getItem(`${upcard.folder.pathname}${name}`));
    } catch {
      return null;
    }
  },
};

addEventListener("DOMContentLoaded", upcard.linkLanguages);
addEventListener("hashchange", upcard.linkLanguages);

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-reload]")) location.reload();
  // Following the skip link would put its own fragment in place of the reader's.
  if (event.target.closest(".skip")) {
    event.preventDefault();
    document.querySelector("main").focus();
  }
});

// The picker, the trainer or the planner has a `data-state`, and fails with any script that it needs.
addEventListener("error", ({ target }) => {
  if (target.dataset && "needed" in target.dataset) document.querySelector("[data-state]")?.setAttribute("data-state", "failed");
}, { capture: true });

// Folded tables print open.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  const unfold = (isOpen) => folded.forEach((each) => (each.open = isOpen));
  unfold(true);
  addEventListener("afterprint", () => unfold(false), { once: true });
});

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
