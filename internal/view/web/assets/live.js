// What a served page does beyond a report: it keeps itself up to date, copies
// SQL, and keeps its forms and its address alike.
"use strict";

const refreshEvery = 2000;

// refresh replaces a part with what its data-live address gives, if that has changed.
// The longer that takes, the longer it rests, so that a large batch does not keep Postgres busy.
async function refresh(part, previous) {
  const began = performance.now();
  let text = previous;
  if (!document.hidden) {
    const headers = part.dataset.version ? { "If-None-Match": part.dataset.version } : {};
    const response = await fetch(part.dataset.live, { headers, cache: "no-store" }).catch(() => null);
    const body = await response?.text().catch(() => null);
    document.querySelector("#outage").hidden = body != null;
    if (body != null && response.status !== 304) {
      text = body;
      part.dataset.version = response.headers.get("ETag") ?? "";
    }
  }
  if (text !== previous) replace(part, text);
  setTimeout(refresh, Math.max(refreshEvery, 2 * (performance.now() - began)), part, text);
}

// replace keeps the focus, and the gallery where it is for whoever has scrolled to it.
function replace(part, html) {
  const galleryTop = () => part.querySelector("#gallery")?.getBoundingClientRect().top;
  const [focused, top] = [part.contains(document.activeElement) && document.activeElement.href, galleryTop()];
  part.innerHTML = html;
  [...part.querySelectorAll("a")].find((link) => link.href === focused)?.focus({ preventScroll: true });
  if (scrollY > 0 && top < innerHeight / 2) scrollBy(0, (galleryTop() ?? top) - top);
}

// A part with an empty version is not whole yet.
for (const part of document.querySelectorAll("[data-live]")) {
  setTimeout(refresh, part.dataset.version === "" ? 0 : refreshEvery, part);
}

// A thumbnail that failed is asked for again.
setInterval(() => {
  for (const image of document.images) {
    if (!document.hidden && image.complete && image.naturalWidth === 0) image.setAttribute("src", image.getAttribute("src"));
  }
}, refreshEvery);

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const text = button.previousElementSibling;
    getSelection().selectAllChildren(text); // all that a page can do where it has no clipboard
    const copied = await navigator.clipboard?.writeText(text.textContent).then(() => true, () => false);
    button.textContent = copied ? "Copied" : "Selected";
  });
}

for (const form of document.forms) {
  addEventListener("pageshow", ({ persisted }) => persisted && form.reset()); // after Back, it would hold the filter that led away
  form.addEventListener("formdata", ({ formData }) => {
    const filled = [...formData].filter(([, value]) => value !== "");
    new Set(formData.keys()).forEach((name) => formData.delete(name));
    filled.forEach(([name, value]) => formData.append(name, value));
  });
}
