// What a served page does beyond a report: it keeps its counts up to date,
// copies SQL, and leaves empty fields out of its address.
"use strict";

const refreshEvery = 2000;

// refresh replaces a part with what its data-live address gives, and keeps the focus.
async function refresh(part, previous) {
  const outage = document.querySelector("#outage");
  let text = previous;
  if (!document.hidden) {
    const response = await fetch(part.dataset.live).catch(() => null);
    const body = await response?.text().catch(() => null);
    outage.hidden = body != null;
    text = body ?? previous;
  }
  if (text !== previous) {
    const focused = part.contains(document.activeElement) && document.activeElement.href;
    part.innerHTML = text;
    [...part.querySelectorAll("a")].find((link) => link.href === focused)?.focus({ preventScroll: true });
  }
  setTimeout(refresh, refreshEvery, part, text);
}

for (const part of document.querySelectorAll("[data-live]")) {
  setTimeout(refresh, refreshEvery, part);
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const text = button.previousElementSibling;
    getSelection().selectAllChildren(text); // all that a page can do where it has no clipboard
    const copied = await navigator.clipboard?.writeText(text.textContent).then(() => true, () => false);
    button.textContent = copied ? "Copied" : "Selected";
  });
}

for (const form of document.forms) {
  form.addEventListener("formdata", ({ formData }) => {
    const filled = [...formData].filter(([, value]) => value !== "");
    new Set(formData.keys()).forEach((name) => formData.delete(name));
    filled.forEach(([name, value]) => formData.append(name, value));
  });
}
