"use strict";

// unpack is the reverse of pack.go. It returns every distinct line, and for each step its number and the places of its lines.
async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"))).text();
  const lines = [];
  const steps = [];
  let previous = [];
  for (const row of text.trimEnd().split("\n")) {
    const [number, ...pieces] = JSON.parse(row);
    const ids = [];
    let lastEnd = 0;
    for (const piece of pieces) {
      if (typeof piece === "string") {
        ids.push(lines.push(piece) - 1);
      } else if (typeof piece === "number") {
        ids.push(lines.length - piece);
      } else {
        const from = lastEnd + piece[0];
        lastEnd = from + piece[1];
        for (let i = from; i < lastEnd; i++) {
          ids.push(previous[i]);
        }
      }
    }
    previous = Uint32Array.from(ids);
    steps.push({ number, ids: previous });
  }
  return { lines, steps };
}

async function start() {
  const [main, slider, back, on, spoken] = ["main", "#slider", "#back", "#on", "#spoken"].map((name) => document.querySelector(name));
  const { lines, steps } = await unpack(main.dataset.steps);
  let at = 0;

  function draw(index) {
    at = Math.max(0, Math.min(index, steps.length - 1));
    const scrolls = Array.from(main.querySelectorAll("ol"), (code) => code.scrollTop);
    main.innerHTML = Array.from(steps[at].ids, (id) => lines[id]).join("\n");
    main.querySelectorAll("ol").forEach((code, i) => showCurrentLine(code, scrolls[i] || 0));
    slider.value = at;
    slider.setAttribute("aria-valuetext", "step " + steps[at].number);
    back.disabled = at === 0;
    on.disabled = at === steps.length - 1;
    spoken.textContent = Array.from(main.querySelectorAll(".sentence"), (p) => p.textContent).join(" ");
  }

  function go(index) {
    draw(index);
    try {
      history.replaceState(null, "", "#" + steps[at].number);
    } catch {
      // A sandboxed frame may not change its address.
    }
  }

  function followAddress() {
    draw(steps.findIndex((step) => "#" + step.number === location.hash));
  }

  slider.max = steps.length - 1;
  slider.addEventListener("input", () => go(Number(slider.value)));
  back.addEventListener("click", () => go(at - 1));
  on.addEventListener("click", () => go(at + 1));
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", (event) => {
    const stride = event.shiftKey ? 10 : 1;
    const target = { ArrowLeft: at - stride, ArrowRight: at + stride, Home: 0, End: steps.length - 1 }[event.key];
    if (target !== undefined && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      go(target);
    }
  });
  followAddress();
  document.querySelector("nav").hidden = false;
  document.querySelector("#still").hidden = true;
}

// showCurrentLine keeps a listing where it was, unless its current line would then be out of sight.
function showCurrentLine(code, scrollTop) {
  const line = code.querySelector("[aria-current]");
  code.scrollTop = scrollTop;
  if (line && (line.offsetTop < scrollTop || line.offsetTop + line.offsetHeight > scrollTop + code.clientHeight)) {
    code.scrollTop = line.offsetTop - code.clientHeight / 2;
  }
}

start();
