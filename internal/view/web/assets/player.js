// Plays a route over its picture. The server has replayed it already: the film
// (picture.Film) says what each move changes, so no rule is stated here.
"use strict";

const headings = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0], "↖": [-1, -1], "↗": [1, -1], "↙": [-1, 1], "↘": [1, 1] };

// frameAt returns where the player is after some moves, and what has changed.
function frameAt(film, moves) {
  const frame = { used: new Set(), pushed: new Map() };
  let done = 0;
  for (const event of film.events) {
    if (event.move > moves) break;
    Object.assign(frame, event);
    event.uses.forEach((mark) => frame.used.add(mark));
    if (event.push) frame.pushed.set(event.push.mark, event.push);
    done = event.move;
  }
  for (; done < moves; done++) {
    const [right, down] = headings[film.moves[done]];
    frame.column += right;
    frame.row += down;
  }
  return frame;
}

function addPlayer(figure) {
  const film = JSON.parse(figure.dataset.film);
  const part = (selector) => figure.querySelector(selector);
  const [stage, walker, slider, play] = [".stage", ".walker", "[type=range]", "[data-play]"].map(part);
  const last = film.moves.length;
  const jumps = new Set(film.events.filter((event) => event.jumps).map((event) => event.move));
  const tick = Math.min(200, Math.max(30, 20000 / last)); // a long route takes about 20 seconds, however long it is
  let timer = 0;
  let shown = 0;

  function show(moves) {
    slider.value = moves;
    moves = slider.valueAsNumber;
    const frame = frameAt(film, moves);
    stage.classList.toggle("gliding", Math.abs(moves - shown) === 1 && !jumps.has(Math.max(moves, shown)));
    shown = moves;
    walker.setAttribute("cx", (frame.column + 0.5) * film.scale + film.inset);
    walker.setAttribute("cy", (frame.row + 0.5) * film.scale + film.inset);
    stage.classList.toggle("playing", moves > 0 && moves < last);
    for (const mark of stage.querySelectorAll("[data-cell]")) {
      mark.classList.toggle("used", frame.used.has(Number(mark.dataset.cell)));
      const push = frame.pushed.get(Number(mark.dataset.cell));
      mark.style.translate = push ? `${push.columns * film.scale}px ${push.rows * film.scale}px` : "";
      mark.classList.toggle("flipped", "gate" in mark.dataset && (frame.flipped >> mark.dataset.gate & 1) === 1);
    }
    const place = `row ${frame.row + 1}, column ${frame.column + 1}`;
    part("output").textContent = [`Move ${moves} of ${last}`, place, frame.hand].filter(Boolean).join(" · ");
    centreOnWalker(stage);
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
    part("output").ariaLive = "polite";
  }

  function start() {
    const stride = Math.ceil(last * tick / 20000);
    if (slider.valueAsNumber === last) show(0);
    play.textContent = "Pause";
    part("output").ariaLive = "off";
    timer = setInterval(() => {
      show(slider.valueAsNumber + stride);
      if (slider.valueAsNumber === last) pause();
    }, tick);
  }

  function seek(moves) {
    pause();
    show(moves);
  }

  play.addEventListener("click", () => (timer ? pause() : start()));
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  for (const button of figure.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => seek(slider.valueAsNumber + Number(button.dataset.step)));
  }
  walker.addEventListener("transitionend", () => centreOnWalker(stage));
  stage.style.setProperty("--tick", `${tick}ms`);
  show(0);
}

function centreOnWalker(stage) {
  const walker = stage.querySelector(".walker")?.getBoundingClientRect();
  const box = stage.getBoundingClientRect();
  if (walker) {
    stage.scrollBy(walker.x + walker.width / 2 - box.x - box.width / 2, walker.y + walker.height / 2 - box.y - box.height / 2);
  }
}

// markScale lets marks that are larger than their cells grow until they can be read, and again once their cells are that large.
function markScale(picture, width) {
  const legible = 26; // pixels
  const { markSize, cellSize } = picture.querySelector(".marks").dataset;
  const pixels = markSize * width / picture.viewBox.baseVal.width;
  return Math.min(1, Math.max(legible / pixels, cellSize / markSize));
}

// addZoom enlarges a picture about the player or, with none, about the middle of what shows.
function addZoom(figure) {
  const stage = figure.querySelector(".stage");
  const picture = stage.firstElementChild;
  let zoom = 1;
  for (const button of figure.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => {
      const factor = Math.min(64, Math.max(1, zoom * button.dataset.zoom)) / zoom;
      const width = picture.getBoundingClientRect().width * factor;
      const left = (stage.scrollLeft + stage.clientWidth / 2) * factor - stage.clientWidth / 2;
      const top = (stage.scrollTop + stage.clientHeight / 2) * factor - stage.clientHeight / 2;
      zoom *= factor;
      stage.classList.toggle("zoomed", zoom > 1);
      stage.style.setProperty("--mark-scale", markScale(picture, width));
      picture.style.width = zoom > 1 ? `${width}px` : "";
      stage.scrollTo(left, top);
      centreOnWalker(stage);
    });
  }
}

// addTabs shows one of a level's pictures at a time.
function addTabs(level) {
  const tabs = [...level.querySelectorAll("[data-tab]")];
  const figures = level.querySelectorAll("figure");
  const choose = (chosen) => tabs.forEach((tab, i) => {
    tab.ariaPressed = tab === chosen;
    figures[i].hidden = tab !== chosen;
  });
  tabs.forEach((tab) => tab.addEventListener("click", () => choose(tab)));
  choose(tabs[0]);
}

document.querySelectorAll("figure[data-film]").forEach(addPlayer);
document.querySelectorAll("figure:has(.stage)").forEach(addZoom);
document.querySelectorAll(".pictures").forEach(addTabs);
document.querySelectorAll("[data-scripted]").forEach((part) => (part.hidden = false));
