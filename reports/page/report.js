(() => {
  "use strict";
  const charts = JSON.parse(document.getElementById("charts").textContent);
  const status = document.getElementById("status");
  // Each figure keeps its first picture, which is what is saved and printed.
  const figures = [...document.querySelectorAll("figure")].map((element) => {
    const plot = element.querySelector(".plot");
    return { element, plot, id: element.dataset.id, picture: plot.querySelector("svg"), live: null };
  });

  function download(blob, name) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(blob);
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }

  async function save(figure, format) {
    const text = new XMLSerializer().serializeToString(figure.picture);
    if (format === "svg") {
      download(new Blob([text], { type: "image/svg+xml" }), figure.id + ".svg");
      return;
    }
    const scale = 4; // sharp in print
    const image = new Image();
    image.src = "data:image/svg+xml;charset=utf-8," + encodeURIComponent(text);
    await image.decode();
    const canvas = document.createElement("canvas");
    canvas.width = image.width * scale;
    canvas.height = image.height * scale;
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((blob) => download(blob, figure.id + ".png"), "image/png");
  }

  // A tooltip is built from text nodes, so that no name is ever read as HTML.
  function tooltip(lines) {
    const box = document.createElement("div");
    box.className = "tooltip";
    lines.forEach((line, i) => {
      const row = box.appendChild(document.createElement("div"));
      row.textContent = line;
      row.style.fontWeight = i === 0 ? "bold" : "normal";
    });
    return box;
  }

  function enliven(figure) {
    const { option, tips } = charts[figure.id];
    const { width, height } = figure.picture.viewBox.baseVal;
    figure.live = document.createElement("div");
    figure.live.style.height = height + "px";
    figure.plot.replaceChildren(figure.live);
    const chart = echarts.init(figure.live, null, { renderer: "svg", width: figure.live.clientWidth || width });
    const type = option.series?.[0]?.type;
    // Dots are counted on from one series to the next; other series share their places.
    const before = (item) => (type === "scatter" ? option.series.slice(0, item.seriesIndex).flatMap((s) => s.data).length : 0);
    const linesOf = (item) => (item && tips[before(item) + item.dataIndex]) ?? [];
    option.tooltip = {
      trigger: type === "heatmap" || type === "scatter" ? "item" : "axis",
      confine: true,
      axisPointer: { type: type === "bar" ? "shadow" : "line" },
      formatter: (items) => tooltip(linesOf([items].flat().find((item) => item.seriesType === type))),
    };
    chart.setOption(option);
    new ResizeObserver(() => figure.live.clientWidth && chart.resize({ width: "auto" })).observe(figure.plot);
  }

  function enlivenAll() {
    figures.forEach(enliven);
    status.textContent = "Point at a chart for its details.";
  }

  // Numbers sort by value and words as people count. Rows without a value stay last.
  function sortBy(table, head) {
    const column = head.cellIndex;
    const sign = head.ariaSort === "ascending" ? -1 : 1;
    const words = new Intl.Collator("en", { numeric: true }).compare;
    const numbers = (a, b) => (a === undefined || b === undefined ? (a === undefined) - (b === undefined) : sign * (a - b));
    const order = head.classList.contains("number")
      ? (a, b) => numbers(a.dataset.value, b.dataset.value)
      : (a, b) => sign * words(a.textContent, b.textContent);
    const rows = [...table.tBodies[0].rows].sort((a, b) => order(a.cells[column], b.cells[column]));
    rows.forEach((row) => row.classList.remove("opens"));
    table.tBodies[0].append(...rows);
    table.querySelectorAll("th").forEach((other) => (other.ariaSort = null));
    head.ariaSort = sign > 0 ? "ascending" : "descending";
  }

  for (const head of document.querySelectorAll(".sortable th")) {
    Object.assign(head, { tabIndex: 0, title: "Sort" });
    head.addEventListener("click", () => sortBy(head.closest("table"), head));
    head.addEventListener("keydown", ({ key }) => key === "Enter" && head.click());
  }

  document.querySelector(".cross")?.addEventListener("click", ({ target, currentTarget: table }) => {
    if (!target.matches("td[title]")) {
      return;
    }
    const [row, column] = [target.parentElement.cells[0], table.tHead.rows[0].cells[target.cellIndex]];
    const { before, after, seeds } = table.dataset;
    const command = (first, second) =>
      Object.assign(document.createElement("code"), { textContent: `${before} --agent ${first.dataset.spec} --agent ${second.dataset.spec} ${after}` });
    const commands = before ? ["\n", command(row, column), "\n", command(column, row)] : [];
    document.getElementById("pair").replaceChildren(`${row.title} against ${column.title}: ${target.title}, under ${seeds} (--seed)`, ...commands);
  });

  for (const figure of figures) {
    for (const button of figure.element.querySelectorAll("[data-save]")) {
      button.addEventListener("click", () => save(figure, button.dataset.save));
    }
  }
  addEventListener("beforeprint", () => figures.forEach((f) => f.plot.replaceChildren(f.picture)));
  addEventListener("afterprint", () => figures.forEach((f) => f.plot.replaceChildren(f.live ?? f.picture)));

  const button = document.getElementById("interactive");
  button?.addEventListener("click", () => {
    const script = document.createElement("script");
    script.integrity = button.dataset.integrity;
    script.crossOrigin = "anonymous";
    script.src = button.dataset.src;
    script.onload = () => {
      button.hidden = true;
      enlivenAll();
    };
    script.onerror = () => {
      script.remove();
      button.disabled = false;
      status.textContent = "ECharts could not be loaded. Offline, write the report with --echarts FILE.";
    };
    button.disabled = true;
    status.textContent = "Loading ECharts…";
    document.head.append(script);
  });

  document.querySelectorAll(".tools").forEach((tools) => (tools.hidden = false));
  if (window.echarts) {
    enlivenAll();
  }
})();
