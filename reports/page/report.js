// The tables, the commands and the cross table.
(() => {
  "use strict";

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // Where a page may not write to the clipboard, the old way may still work, and else the text is left selected.
  async function copy(code) {
    try {
      await navigator.clipboard.writeText(code.textContent);
      return true;
    } catch {
      code.closest("details")?.setAttribute("open", "");
      getSelection().selectAllChildren(code);
      return document.execCommand("copy");
    }
  }

  function addCopyButton(holder) {
    const button = element("button", { type: "button", className: "copy" }, "Copy");
    button.addEventListener("click", async () => {
      button.textContent = (await copy(holder.querySelector("code"))) ? "Copied" : "Selected";
      setTimeout(() => (button.textContent = "Copy"), 2000);
    });
    holder.append(button);
    return holder;
  }

  // Numbers sort by value and words as people count. Rows without a value stay last.
  function sortBy(table, head, original) {
    const column = head.cellIndex;
    const sign = head.ariaSort === "ascending" ? -1 : 1;
    const words = new Intl.Collator("en", { numeric: true }).compare;
    const numbers = (a, b) => (a === undefined || b === undefined ? (a === undefined) - (b === undefined) : sign * (a - b));
    const order = head.classList.contains("number")
      ? (a, b) => numbers(a.dataset.value, b.dataset.value)
      : (a, b) => sign * words(a.textContent, b.textContent);
    const rows = [...original].sort((a, b) => order(a.cells[column], b.cells[column]));
    rows.forEach((row) => row.classList.remove("opens"));
    table.tBodies[0].append(...rows);
    table.querySelectorAll("th").forEach((other) => (other.ariaSort = null));
    head.ariaSort = sign > 0 ? "ascending" : "descending";
    nameLeads(table, rows.some((row, i) => row !== original[i]));
  }

  // Out of the order of rank, a lead is not on the next row, and says whom it is over.
  function nameLeads(table, reordered) {
    const lead = table.querySelector(".over")?.parentElement;
    if (lead) {
      table.classList.toggle("reordered", reordered);
      table.tHead.rows[0].cells[lead.cellIndex].textContent = reordered ? "Lead" : "Lead on next";
    }
  }

  function makeSortable(table) {
    const original = [...table.tBodies[0].rows];
    for (const head of table.querySelectorAll("th")) {
      Object.assign(head, { tabIndex: 0, title: "Sort" });
      head.addEventListener("click", () => sortBy(table, head, original));
      head.addEventListener("keydown", ({ key }) => key === "Enter" && head.click());
    }
  }

  function showPair(table, cell, { specs, forms, meetings }) {
    const row = cell.parentElement.cells[0];
    const column = table.tHead.rows[0].cells[cell.cellIndex];
    const mine = Number(row.dataset.agent);
    const theirs = Number(column.dataset.agent);
    const lines = [element("strong", {}, `${row.title} against ${column.title}: ${cell.title}`)];
    for (const [first, second, form, ...record] of meetings) {
      if (!((first === mine && second === theirs) || (first === theirs && second === mine))) {
        continue;
      }
      const { about, before, after } = forms[form];
      const own = first === mine ? record : record.reverse();
      lines.push(element("div", {}, `${own.join("–")} in seat ${first === mine ? 1 : 2} ${about}`));
      if (before) {
        const command = `${before} --agent ${specs[first]} --agent ${specs[second]} ${after}`.trim();
        lines.push(addCopyButton(element("p", { className: "command" }, element("code", {}, command))));
      }
    }
    document.getElementById("pair").replaceChildren(...lines);
  }

  // nextCell goes past the cells of agents that did not meet.
  function nextCell(table, cell, [down, right]) {
    let row = cell.parentElement.rowIndex;
    let column = cell.cellIndex;
    do {
      row += down;
      column += right;
      cell = table.rows[row]?.cells[column];
    } while (cell && !cell.matches("td[title]"));
    return cell;
  }

  // One cell at a time is a stop of the Tab key, and the arrow keys move it.
  function makeNavigable(table) {
    const games = JSON.parse(document.getElementById("cross-games").textContent);
    const directions = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
    let current = table.querySelector("td[title]");
    if (!current) {
      return;
    }
    const moveTo = (cell) => {
      const left = current;
      current = cell;
      cell.tabIndex = 0;
      cell.focus();
      showPair(table, cell, games);
      if (left !== cell) {
        left.removeAttribute("tabindex");
      }
    };
    current.tabIndex = 0;
    table.role = "grid";
    table.addEventListener("focusin", () => showPair(table, current, games));
    table.addEventListener("click", ({ target }) => target.matches("td[title]") && moveTo(target));
    table.addEventListener("keydown", (event) => {
      if (directions[event.key]) {
        event.preventDefault();
        moveTo(nextCell(table, current, directions[event.key]) ?? current);
      }
    });
  }

  document.querySelectorAll(".sortable").forEach(makeSortable);
  document.querySelectorAll(".cross").forEach(makeNavigable);
  document.querySelectorAll("tbody .watch, .command").forEach(addCopyButton);
  document.querySelectorAll(".tools").forEach((tools) => (tools.hidden = false));
})();
