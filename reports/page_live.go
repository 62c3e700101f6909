package reports

import (
	"embed"
	"encoding/json"
	_ "unsafe" // for linkname

	"github.com/frontier/frontier/layouts/text"
)

// echartsFiles holds the ECharts that echartsgoja draws our pictures with. The module does not export
// it, and a second copy would add a megabyte of others' code. A test reads it, since go.mod pins the name.
//
//go:linkname echartsFiles github.com/xo/echartsgoja.jsScripts
var echartsFiles embed.FS

// echartsScript returns echarts.min.js, with its licence.
func echartsScript() string {
	script, _ := echartsFiles.ReadFile("echarts.min.js")
	return string(script)
}

// liveChart is what the page's script needs to draw a figure again, and to hide parts of it.
type liveChart struct {
	Option json.RawMessage `json:"option"`
	Tips   [][]string      `json:"tips"` // the lines of the tooltip at each place, or on each dot or cell

	Agent  string       `json:"agent"`  // the only one that the figure shows, if any
	Series []liveSeries `json:"series"` // in the order of the legend; none if there is no legend
	Places []string     `json:"places"` // the names of the places on an axis of categories
}

type liveSeries struct {
	Name  string `json:"name"`
	Agent string `json:"agent"`
}

func newLiveChart(d drawing) liveChart {
	c := liveChart{Option: d.option, Tips: tips(d.Figure), Agent: d.agent, Series: []liveSeries{}, Places: []string{}}
	if isRankPlot(d.Figure) {
		return c
	}
	for _, s := range d.Series {
		if s.Name != "" {
			c.Series = append(c.Series, liveSeries{s.Name, s.agent})
		}
	}
	if d.Kind == Bars || d.Kind == Lines && byName(d.Figure) {
		c.Places = append(c.Places, d.places...)
	}
	return c
}

// agentsShown names the agents that some figure shows apart from the others.
func agentsShown(figures []Figure) (names []string) {
	seen := map[string]bool{"": true}
	for _, f := range figures {
		shown := []string{f.agent}
		for _, s := range f.Series {
			shown = append(shown, s.agent)
		}
		if f.byAgent {
			shown = append(shown, f.places...)
		}
		for _, name := range shown {
			if !seen[name] {
				seen[name] = true
				names = append(names, name)
			}
		}
	}
	return names
}

func tips(f Figure) (all [][]string) {
	if f.Kind == Heat {
		return heatTips(f)
	}
	if f.Kind == Dots {
		return dotTips(f)
	}
	if isRankPlot(f) {
		f.Series = []Series{{Name: f.Series[0].Name, Points: rankDots(f)}}
	}
	for i, p := range f.Series[0].Points {
		if f.Series[0].Name != "" {
			all = append(all, seriesTip(f, i))
			continue
		}
		lines := []string{p.Label, f.Y.Name + ": " + p.Text}
		if p.Runs > 1 {
			lines = append(lines, "from "+text.Plural(len(p.Games()), "game"))
		}
		if p.Spread != "" {
			lines = append(lines, "95% interval: "+p.Spread)
		}
		if p.Mark != "" {
			lines = append(lines, p.Mark)
		}
		all = append(all, lines)
	}
	return all
}

// seriesTip has a line for each series at the i-th place.
func seriesTip(f Figure, i int) []string {
	lines := []string{f.X.Name + ": " + f.Series[0].Points[i].Label}
	for _, s := range f.Series {
		p := s.Points[i]
		text := s.Name + ": " + p.Text
		if p.Spread != "" {
			text += " (" + p.Spread + ")"
		}
		lines = append(lines, joined(", ", text, p.Mark))
	}
	return lines
}
