"use strict";
// The page reads without this script. It adds the evidence panel, folding and a list of contents.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function highlight(report, mark) {
  for (const old of all(".mark[aria-current]", report)) old.removeAttribute("aria-current");
  if (!mark) return;
  for (const piece of all(`.mark[data-claims="${mark.dataset.claims}"]`, report)) piece.ariaCurrent = "true";
}

function choose(mark) {
  const report = mark.closest(".report");
  const panel = report.querySelector(".panel");
  for (const other of all(".choosing")) if (other !== report) close(other);
  const cards = mark.dataset.claims.split(" ").map((id) => {
    const card = document.getElementById(id).cloneNode(true);
    card.removeAttribute("id");
    card.querySelector(".back")?.remove();
    card.open = true;
    return card;
  });
  panel.querySelector(".chosen").replaceChildren(...cards);
  panel.hidden = false;
  panel.scrollTop = 0;
  report.classList.add("choosing");
  highlight(report, mark);
  if (!panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
  mark.scrollIntoView({ block: "nearest" });
}

function close(report) {
  const mark = report.querySelector(".mark[aria-current]");
  report.querySelector(".panel").hidden = true;
  report.classList.remove("choosing");
  highlight(report, null);
  return mark;
}

function move(report, step) {
  const marks = all(".mark", report).filter((mark) => mark.id || mark.ariaCurrent);
  const chosen = marks.findIndex((mark) => mark.ariaCurrent);
  const others = [...marks.slice(chosen), ...marks.slice(0, chosen)].filter((mark) => !mark.ariaCurrent);
  if (others.length) choose(others.at(step > 0 ? 0 : -1));
}

function follow(link) {
  const target = document.getElementById(link.getAttribute("href").slice(1));
  if (target.matches(".mark")) highlight(target.closest(".report"), target);
  else {
    all(".choosing").forEach(close);
    target.tabIndex = -1;
  }
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: target.matches(".mark") ? "center" : "start" });
}

document.addEventListener("click", (event) => {
  const control = event.target.closest('a[href^="#"], .tools button');
  if (!control) return;
  // In a notebook's frame, the browser would take "#id" for the notebook's own address.
  event.preventDefault();
  const report = control.closest(".report");
  if (control.matches(".mark")) choose(control);
  else if (control.matches("a")) follow(control);
  else if (control.dataset.move) move(report, Number(control.dataset.move));
  else close(report)?.focus();
});

document.addEventListener("keydown", (event) => {
  const report = document.querySelector(".choosing");
  if (!report || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.key === "Escape") close(report)?.focus();
  else if (event.key === "ArrowRight") move(report, 1);
  else if (event.key === "ArrowLeft") move(report, -1);
  else return;
  event.preventDefault();
});

const foldedForScreen = [];
addEventListener("beforeprint", () => {
  foldedForScreen.push(...all(".finding:not([open])"));
  for (const card of foldedForScreen) card.open = true;
});
addEventListener("afterprint", () => {
  for (const card of foldedForScreen.splice(0)) card.open = false;
});

// Sections are written as they are ready, so only the finished page can sum them up.
function contents(reports) {
  const entries = reports.map((report) => {
    const link = element("a", { href: `#${report.id}` }, report.querySelector("h1").textContent);
    return element("li", {}, link, " ", report.querySelector(".summary").textContent);
  });
  return element("nav", { className: "contents", ariaLabel: "Articles" }, element("ol", {}, ...entries));
}

function tally(cards) {
  const tiles = ["refuted", "disputed", "failed", "not-checked", "unverified", "supported"].flatMap((tone) => {
    const group = cards.filter((card) => card.classList.contains(tone));
    if (!group.length) return [];
    const box = element("input", { type: "checkbox", checked: true });
    box.onchange = () => group.forEach((card) => (card.parentElement.hidden = !box.checked));
    const number = element("strong", {}, group.length);
    return element("label", { className: `tile ${tone}` }, box, number, ` ${tone.replace("-", " ")}`);
  });
  return element("div", { className: "lone tally" }, ...tiles);
}

// The findings come unfolded for readers without scripts. Laying them all out would slow a long page.
document.documentElement.classList.add("folding");

document.addEventListener("DOMContentLoaded", () => {
  const [masthead, reports, lone] = [all(".masthead")[0], all(".report"), all(".lone .finding")];
  if (reports.length > 1) masthead.after(contents(reports));
  if (lone.length > 1) masthead.after(tally(lone));
  for (const cards of [lone, ...reports.map((report) => all(".finding", report))]) {
    for (const card of cards.slice(1)) card.open = false;
  }
  document.documentElement.classList.remove("folding");
});
