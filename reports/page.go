package reports

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

const (
	// The ECharts that the page loads when asked to: the version that drew its
	// pictures, and the digest of dist/echarts.min.js in Apache's release.
	echartsURL       = "https://cdn.jsdelivr.net/npm/echarts@5.4.3/dist/echarts.min.js"
	echartsIntegrity = "sha384-BQKzmHvQLMCAnL3UtDBA1Al5tFjsCz1wrMlIUA1wkzo14DYkRWjywW+p9pCj0cwd"

	// htmlMark tells our pages from others.
	htmlMark = `<meta name="generator" content="Frontier`
	// mostFigures is how many a page draws. Nobody reads more, and each takes time.
	mostFigures = 300
)

//go:embed page
var pageFiles embed.FS

// page is what page/report.html shows.
type page struct {
	Title, Description, Version string

	Facts    []fact
	Agents   []swatch
	Notices  []string
	Sections []pageSection
	Reruns   []rerun

	Contest                           bool // so the leaderboard comes first
	Leaderboard, Differences, Numbers *pageTable
	Cross                             *crossTable
	Faults                            []pageFault

	Style                        template.CSS
	Script, ECharts              template.JS
	EChartsURL, EChartsIntegrity string
	Charts                       map[string]liveChart
}

type (
	fact   struct{ Name, Value string }
	swatch struct{ Name, Colour string }
	rerun  struct{ Command, Spec string }

	pageSection struct {
		Name, Source string
		Figures      []pageFigure
	}
	pageFigure struct {
		ID, Caption, Method string
		SVG                 template.HTML
	}
	// liveChart is what the page's script needs to draw a figure again.
	liveChart struct {
		Option json.RawMessage `json:"option"`
		Tips   [][]string      `json:"tips"` // the lines of the tooltip at each place, or on each cell of a map
	}
)

// htmlFile returns the page, with a copy of ECharts in it if one is given.
func htmlFile(ctx context.Context, r *experiments.Results, echarts string) ([]byte, error) {
	style, _ := pageFiles.ReadFile("page/report.css")
	script, _ := pageFiles.ReadFile("page/report.js")
	p := page{
		Title: plain(r.Title), Description: input.Printable(r.Description), Version: games.Version,
		Facts: facts(r), Notices: notices(r), Contest: IsContest(r), Charts: map[string]liveChart{},
		EChartsURL: echartsURL, EChartsIntegrity: echartsIntegrity,
		Style: template.CSS(style), Script: template.JS(script), //nolint:gosec // our own files
		ECharts: template.JS(inlineScript(echarts)), //nolint:gosec // the script that the user asked to have run
	}
	figures, colours := colouredFigures(r)
	if len(figures) > mostFigures {
		p.Notices = append(p.Notices, fmt.Sprintf("this page draws the first %d of %s; the table is whole, and `frontier report --format svg` draws them all",
			mostFigures, text.Plural(len(figures), "figure")))
		figures = figures[:mostFigures]
	}
	drawings, err := draw(ctx, figures)
	if err != nil {
		return nil, err
	}
	p.addFigures(drawings)
	p.addAgents(r, colours)
	p.addStandings(r, r.Standings())
	p.addNumbers(r)
	for _, folder := range r.Folders {
		command := plain(input.ShellLine(folder.Command))
		spec := input.Printable(folder.Spec.TOML())
		if last := len(p.Reruns) - 1; last >= 0 && p.Reruns[last].Spec == spec { // as shards have
			p.Reruns[last].Command += "\n" + command
		} else {
			p.Reruns = append(p.Reruns, rerun{command, spec})
		}
	}
	layout, err := template.ParseFS(pageFiles, "page/report.html")
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = layout.Execute(&data, p)
	return data.Bytes(), err
}

// inlineScript escapes what would end a script element early.
func inlineScript(source string) string {
	return regexp.MustCompile(`(?i)<(/script|!--)`).ReplaceAllString(source, `\x3C$1`)
}

func (p *page) addFigures(drawings []drawing) {
	for i, d := range drawings {
		if i == 0 || d.Section != drawings[i-1].Section {
			p.Sections = append(p.Sections, pageSection{Name: d.Section, Source: d.source})
		}
		last := &p.Sections[len(p.Sections)-1]
		if last.Source != d.source {
			last.Source = ""
		}
		last.Figures = append(last.Figures, pageFigure{d.ID, keepUnits.Replace(d.Caption), d.Method, template.HTML(d.svg)}) //nolint:gosec // ECharts escapes text
		p.Charts[d.ID] = liveChart{d.option, tips(d.Figure)}
	}
}

// keepUnits keeps a time and its unit on one line.
var keepUnits = strings.NewReplacer(" ns", "\u00a0ns", " µs", "\u00a0µs", " ms", "\u00a0ms")

func tips(f Figure) (all [][]string) {
	switch {
	case f.Kind == Heat:
		return heatTips(f)
	case f.Kind == Dots:
		return dotTips(f)
	case isRankPlot(f):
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

// addAgents lists the agents' colours, if each has its own. Otherwise the colours are of
// other things, which the figures' legends name.
func (p *page) addAgents(r *experiments.Results, colours colouring) {
	if len(r.Standings()) > len(palette) {
		return
	}
	agents := groupBy(r.Sides(), func(c experiments.Cell) string { return plain(c.Agent) })
	for _, agent := range agents {
		n, drawn := colours[agent.name]
		if !drawn {
			p.Agents = nil
			return
		}
		p.Agents = append(p.Agents, swatch{agent.name, Colour(n)})
	}
}

// facts sums up what was run. Of several folders, it gives what any one says.
func facts(r *experiments.Results) []fact {
	var all []fact
	add := func(name, value string) {
		if value != "" {
			all = append(all, fact{name, plain(value)})
		}
	}
	add("Game", r.Game)
	add("Edition", strings.Join(experiments.Editions(r.Cells), ", "))
	runs := ""
	done, total := r.Count()
	if done < total {
		runs = " of " + text.Count(total)
	}
	add("Runs", text.Count(done)+runs)
	for _, folder := range r.Folders {
		s := folder.Spec
		if s.GamesPerPair > 0 {
			add("Games a pair", text.Count(s.GamesPerPair))
		}
		if name, seeds, ok := strings.Cut(seedText(s.Seeds), " "); ok {
			add(text.Capital(name), seeds)
		}
		if r.Tournament {
			s.Versus = r.Fixed
		}
		add("Versus", strings.Join(s.Versus, ", "))
		add("Opponents", strings.Join(s.Opponents, ", "))
		add("Seats", strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Seats), "[]"), " ", ", "))
		if s.MaxSteps > 0 {
			add("Step limit", text.Count(s.MaxSteps))
		}
		if s.MaxNodes > 0 {
			add("Node limit", text.Count(s.MaxNodes))
		}
		if s.TimeLimit > 0 {
			add("Time limit", s.TimeLimit.String())
		}
	}
	if len(r.Cells) > 0 {
		varying := varyingOptions(r)
		options := r.Cells[0].Options
		add("Options", optionText(options, slices.DeleteFunc(slices.Sorted(maps.Keys(options)), func(name string) bool {
			return slices.Contains(varying, name) || name == games.EditionOption
		})))
	}
	for _, folder := range r.Folders {
		add("Frontier", folder.Version)
	}
	return xslices.Unique(all)
}
