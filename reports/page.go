package reports

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"html/template"
	"maps"
	"path/filepath"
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
	Omitted  []string // the figures that are left out, with the reasons
	Reruns   []rerun

	Contest                                    bool // so the leaderboard comes first
	Leaderboard, LeftOut, Differences, Numbers *pageTable
	Cross                                      *crossTable
	Faults                                     []pageFault

	Style           template.CSS
	Script, ECharts template.JS
	Charts          map[string]liveChart

	colours map[string]string // of the agents, by their full names
}

type (
	fact   struct{ Name, Value string }
	swatch struct{ Name, Colour string }
	rerun  struct{ Command, Anew, Spec string }

	pageSection struct {
		Name, Source string
		Figures      []pageFigure
	}
	pageFigure struct {
		ID, Caption, Method string
		SVG                 template.HTML
	}
)

// htmlFile returns the page. Without a script of ECharts, its charts are only pictures.
func htmlFile(ctx context.Context, r *experiments.Results, echarts string) ([]byte, error) {
	style, _ := pageFiles.ReadFile("page/report.css")
	script, _ := pageFiles.ReadFile("page/report.js")
	chartScript, _ := pageFiles.ReadFile("page/charts.js")
	p := page{
		Title: plain(r.Title), Description: input.Printable(r.Description), Version: games.Version,
		Facts: facts(r), Notices: notices(r), Contest: IsContest(r), Charts: map[string]liveChart{},
		Style: template.CSS(style), Script: template.JS(slices.Concat(script, chartScript)), //nolint:gosec // our own files
	}
	figures, colours := colouredFigures(r)
	figures = drawnFigures(figures)
	if len(figures) > 0 {
		p.ECharts = template.JS(inlineScript(echarts)) //nolint:gosec // ours, or the script that the user asked to have run
	}
	p.Omitted = abridge(xslices.Map(omissions(r), func(o omission) string { return text.Capital(o.String()) + "." }))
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
	p.addAgents(r, figures, colours)
	p.addStandings(r, r.Standings())
	p.addLeftOut(r)
	p.addNumbers(r)
	p.addReruns(r)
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
		p.Charts[d.ID] = newLiveChart(d)
	}
}

// keepUnits keeps a time and its unit on one line.
var keepUnits = strings.NewReplacer(" ns", "\u00a0ns", " µs", "\u00a0µs", " ms", "\u00a0ms")

// addAgents gives the agents their colours, if each has its own. Otherwise the colours are of
// other things, which the figures' legends name.
func (p *page) addAgents(r *experiments.Results, figures []Figure, colours colouring) {
	p.colours = map[string]string{}
	short := abbreviations(r)
	swatches := map[string]string{}
	for _, s := range r.Standings() {
		n, drawn := colours[plain(s.Agent)]
		if !drawn || len(r.Standings()) > len(palette) {
			p.colours, swatches = nil, nil
			break
		}
		p.colours[plain(s.Agent)] = Colour(n)
		swatches[short.Replace(plain(s.Agent))] = Colour(n)
	}
	if names := agentsShown(figures); len(names) > 1 && len(names) <= mostNamed {
		for _, name := range names {
			p.Agents = append(p.Agents, swatch{name, swatches[name]})
		}
	}
}

// addReruns gives each folder's command, and one that plays all its games anew.
func (p *page) addReruns(r *experiments.Results) {
	for _, folder := range r.Folders {
		spec := input.Printable(folder.Spec.TOML())
		if len(p.Reruns) == 0 || p.Reruns[len(p.Reruns)-1].Spec != spec { // shards have one spec
			p.Reruns = append(p.Reruns, rerun{Spec: spec})
		}
		last := &p.Reruns[len(p.Reruns)-1]
		last.Command = joined("\n", last.Command, plain(input.ShellLine(folder.Command)))
		last.Anew = joined("\n", last.Anew, plain(input.ShellLine(intoNewFolder(folder))))
	}
}

// intoNewFolder returns a folder's command with another --out. In its own folder it would find nothing left to run.
func intoNewFolder(folder experiments.Folder) []string {
	words := slices.Clone(folder.Command)
	at := slices.Index(words, "--out")
	if at < 0 || at+1 == len(words) {
		return append(words, "--out", filepath.Join("results", folder.Spec.Name+"-again"))
	}
	out := filepath.Clean(words[at+1])
	if filepath.Base(out) == folder.Shard.Folder() && folder.Shard.Count > 0 { // the batch adds it again
		out = filepath.Dir(out)
	}
	words[at+1] = out + "-again"
	if name := filepath.Base(out); name == "." || name == ".." {
		words[at+1] = filepath.Join(out, "again")
	}
	return words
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
			name := "Games a pair"
			if len(s.Layouts) > 1 {
				name += " and layout"
			}
			add(name, text.Count(s.GamesPerPair))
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
