// The figures. Each keeps its drawn picture, which is what is saved and printed, under a live chart.
(() => {
  "use strict";
  const charts = JSON.parse(document.getElementById("charts").textContent);
  const figures = [...document.querySelectorAll("figure")].map((element) => {
    const plot = element.querySelector(".plot");
    return { ...charts[element.dataset.id], id: element.dataset.id, element, plot, picture: plot.querySelector("svg") };
  });
  const legend = [...document.querySelectorAll(".agents button")];
  // The names of the agents, series and places that the reader has hidden.
  const hidden = new Set();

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

  const isHidden = (series) => hidden.has(series.name) || hidden.has(series.agent);
  const shownPlaces = (figure) => [...figure.places.keys()].filter((i) => !hidden.has(figure.places[i]));

  // keepPlaces takes all other places out of an option whose data are by place or by [x, y].
  function keepPlaces(option, kept) {
    const axes = [[option.xAxis].flat()[0], [option.yAxis].flat()[0]];
    const side = axes.findIndex((axis) => axis.type === "category");
    const renumber = (point) => (point[side] = kept.indexOf(point[side])) >= 0;
    axes[side].data = kept.map((i) => axes[side].data[i]);
    for (const series of option.series) {
      series.data = series.type === "bar" ? kept.map((i) => series.data[i]) : series.data.filter((item) => renumber(item.value ?? item));
      if (series.markPoint) {
        series.markPoint.data = series.markPoint.data.filter((item) => renumber(item.coord));
      }
      if (series.markLine) {
        series.markLine.data = series.markLine.data.filter((ends) => ends.every((end) => renumber(end.coord)));
      }
    }
  }

  function tipLines(figure, item) {
    if (item.seriesType === "scatter") { // dots are counted on from one series to the next
      return figure.tips[figure.option.series.slice(0, item.seriesIndex).flatMap((s) => s.data).length + item.dataIndex];
    }
    const [head, ...rest] = figure.tips[shownPlaces(figure)[item.dataIndex] ?? item.dataIndex] ?? [];
    return [head, ...rest.filter((_, i) => !figure.series[i] || !isHidden(figure.series[i]))];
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

  function redraw(figure) {
    const option = structuredClone(figure.option);
    const type = option.series[0].type;
    option.tooltip = {
      trigger: type === "heatmap" || type === "scatter" ? "item" : "axis",
      confine: true,
      axisPointer: { type: type === "bar" ? "shadow" : "line" },
      formatter: (items) => {
        const item = [items].flat().find((item) => item.seriesType === type);
        return item ? tooltip(tipLines(figure, item)) : "";
      },
    };
    if (figure.series.length > 0) {
      option.series.forEach((series) => (series.legendHoverLink = false)); // or it would stay lit once the legend is redrawn
      option.legend.selectedMode = true;
      option.legend.selected = Object.fromEntries(option.legend.data.map((name, i) => [name, !isHidden(figure.series[i])]));
    }
    if (shownPlaces(figure).length < figure.places.length) {
      keepPlaces(option, shownPlaces(figure));
    }
    // ECharts takes a line's height from a Chinese letter's width, which is too small where no font has one.
    for (const axis of [option.xAxis, option.yAxis].flat().filter((axis) => axis?.axisLabel)) {
      axis.axisLabel.lineHeight ??= 15;
    }
    figure.chart.setOption(option, { notMerge: true });
    figure.stale = false;
  }

  // A live chart is laid out at the size of its picture and then scaled, so no window can crop it.
  function enliven(figure) {
    const { width, height } = figure.picture.viewBox.baseVal;
    const live = figure.plot.appendChild(document.createElement("div"));
    const surface = live.appendChild(document.createElement("div"));
    live.className = "live";
    Object.assign(surface.style, { width: width + "px", height: height + "px" });
    const fit = () => (surface.style.transform = `scale(${live.clientWidth / width})`);
    fit();
    new ResizeObserver(fit).observe(live);
    figure.chart = echarts.init(surface, null, { renderer: "svg", width, height });
    figure.chart.on("legendselectchanged", ({ name }) => {
      const series = figure.series[figure.option.legend.data.indexOf(name)];
      setHidden(isHidden(series) ? [series.name, series.agent] : [series.name], !isHidden(series));
    });
    figure.stale = true;
  }

  // Of hundreds of figures, only those near the screen are drawn at once.
  function refresh() {
    for (const figure of figures.filter((figure) => figure.near)) {
      if (!figure.chart) {
        enliven(figure);
      }
      if (figure.stale) {
        redraw(figure);
      }
    }
  }

  function setHidden(names, hide) {
    names.forEach((name) => (hide ? hidden.add(name) : hidden.delete(name)));
    legend.forEach((button) => (button.ariaPressed = !hidden.has(button.textContent)));
    for (const figure of figures) {
      figure.stale = true;
      figure.element.classList.toggle("dropped", hidden.has(figure.agent));
    }
    const canHide = legend.length > 0 || figures.some((figure) => figure.series.length > 1);
    const advice = "Point at a chart for its details." + (canHide ? " Click a name in a legend to hide it in every plot." : "");
    document.getElementById("status").textContent =
      hidden.size > 0 ? `Hidden: ${[...hidden].join(", ")}. Captions, tables, print and saved figures still have all.` : advice;
    document.getElementById("show-all").hidden = hidden.size === 0;
    refresh();
  }

  for (const figure of figures) {
    for (const button of figure.element.querySelectorAll("[data-save]")) {
      button.addEventListener("click", () => save(figure, button.dataset.save));
    }
  }
  if (!window.echarts || figures.length === 0) {
    return;
  }
  for (const button of legend) {
    button.disabled = false;
    button.addEventListener("click", () => setHidden([button.textContent], !hidden.has(button.textContent)));
  }
  document.getElementById("show-all").addEventListener("click", () => setHidden([...hidden], false));
  const watcher = new IntersectionObserver((entries) => {
    entries.forEach((entry) => (figures.find((figure) => figure.element === entry.target).near = entry.isIntersecting));
    refresh();
  }, { rootMargin: "100% 0px" });
  figures.forEach((figure) => watcher.observe(figure.element));
  setHidden([], false);
})();
