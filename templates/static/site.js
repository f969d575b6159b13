// What every page shares: printing, and filling in translated messages.
"use strict";

document.documentElement.classList.add("script");

const upcard = {
  /** A translated message with its %(name)s places filled. */
  fill: (message, values) => message.replace(/%\((\w+)\)s/g, (_, name) => values[name]),

  /** The address of the folder that holds the scripts. */
  folder: new URL(".", document.currentScript.src),

  /** Run a script of that folder. Data comes this way, as a page opened from a file may fetch nothing. */
  run: (name) =>
    new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: new URL(name, upcard.folder) });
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
