package reports

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// The factors that are not options.
const (
	agentFactor    = "agent"
	layoutFactor   = "layout"
	opponentFactor = "opponent"
	seatFactor     = "seat"
)

// resultsSection heads a tournament's first figures.
const resultsSection = "Results"

// request is a spec's figure table, applied to some results.
type request struct {
	experiments.FigureSpec
	cells      []experiments.Cell // those that it keeps
	used       []string           // the factors on the x axis, in the series or pooled
	left       []string           // those that get a figure for each value
	ranks      map[string]int     // of a contest's agents, which order its bars
	step       string             // the game's word for one
	fixed      []string           // a gauntlet's opponents
	tournament bool
	terse      bool // agents go by their standard spelling, without the defaults that were tried
}

// requests returns what the results ask for, or else the usual three bar plots.
func requests(r *experiments.Results) (all []request) {
	if r.Tournament {
		r = &experiments.Results{Tournament: true, Cells: r.Sides(), Figures: r.Figures, Step: r.Step, Fixed: r.Fixed}
	}
	specs := r.Figures
	if len(specs) == 0 && r.Tournament {
		both := []string{opponentFactor, seatFactor}
		specs = []experiments.FigureSpec{
			{Section: resultsSection, Measures: []string{winRateID, scoreID}, X: agentFactor, Pool: both},
			{Section: "Cost", Measures: []string{timeID, expandedID}, X: agentFactor, Pool: both},
		}
	} else if len(specs) == 0 {
		specs = []experiments.FigureSpec{{Measures: []string{scoreID, timeID, expandedID}, X: agentFactor, Pool: []string{seatFactor}}}
		if curves := rankingCurves(r); curves != nil {
			specs = slices.Insert(specs, 0, experiments.FigureSpec{Curves: curves, X: agentFactor, Pool: []string{seatFactor}})
		}
	}
	factors := []string{layoutFactor}
	for _, name := range varyingOptions(r) {
		factors = append(factors, "game."+name)
	}
	if opponentsVary(r) {
		factors = append(factors, opponentFactor)
	}
	if seatsVary(r) {
		factors = append(factors, seatFactor)
	}
	factors = append(factors, agentFactor)
	for _, spec := range specs {
		q := request{
			FigureSpec: spec, cells: r.Cells, used: slices.Concat([]string{spec.X}, spec.Series, spec.Pool),
			step: plain(cmp.Or(r.Step, "step")), fixed: r.Fixed, tournament: r.Tournament, terse: len(r.Figures) == 0,
		}
		if len(q.Only) > 0 {
			q.cells = xslices.Filter(r.Cells, q.keeps)
		}
		q.placeAgents()
		q.left = xslices.Filter(factors, func(name string) bool { return !slices.Contains(q.used, name) })
		all = append(all, q)
	}
	return all
}

// placeAgents decides how a figure that does not use the agent as a factor tells agents apart.
// If it has no series, the agents become its series, unless there is one agent and an option on the x axis.
// If its series come from an agent's option, their names include the agent where that is ambiguous.
func (q *request) placeAgents() {
	if slices.Contains(q.used, agentFactor) {
		return
	}
	switch ofAgents := slices.IndexFunc(q.Series, func(name string) bool { return strings.HasPrefix(name, "agent.") }); {
	case len(q.Series)+len(q.Maps) == 0 && (!strings.Contains(q.X, ".") || len(q.split(q.cells, agentFactor)) > 1):
		q.Series = []string{agentFactor}
	case ofAgents >= 0:
		owners := xslices.Filter(q.cells, func(c experiments.Cell) bool { return c.Values[q.Series[ofAgents]] != "" })
		if len(q.split(owners, agentFactor)) > 1 || len(q.Series) > 1 && len(q.split(q.cells, agentFactor)) > 1 {
			q.Series = append([]string{agentFactor}, q.Series...)
		}
	case len(q.split(q.cells, agentFactor)) > 1:
		return
	}
	q.used = append(q.used, agentFactor)
}

func seatsVary(r *experiments.Results) bool {
	return slices.ContainsFunc(r.Cells, func(c experiments.Cell) bool { return c.Seat != r.Cells[0].Seat })
}

func opponentsVary(r *experiments.Results) bool {
	return slices.ContainsFunc(r.Cells, func(c experiments.Cell) bool { return c.Opponent != r.Cells[0].Opponent })
}

// keeps reports whether a cell passes Only. An option that the cell lacks is ignored.
func (q request) keeps(c experiments.Cell) bool {
	for factor, wanted := range q.Only {
		value, has := factorValue(c, factor)
		if has && !slices.ContainsFunc(wanted, func(w string) bool {
			return value == w || strings.HasPrefix(value, w+":") || strings.HasPrefix(value, w+" (")
		}) {
			return false
		}
	}
	return true
}

// factorValue returns a cell's value of a factor, if it has one.
func factorValue(c experiments.Cell, factor string) (string, bool) {
	switch factor {
	case agentFactor:
		return c.Agent, true
	case layoutFactor:
		return c.Layout, true
	case opponentFactor:
		return c.Opponent, c.Opponent != ""
	case seatFactor:
		return strconv.Itoa(c.Seat + 1), true
	}
	if name, ofGame := strings.CutPrefix(factor, "game."); ofGame && c.Options[name] != "" {
		return c.Options[name], true
	}
	value, has := c.Values[factor]
	return value, has
}

// value is factorValue, but an agent or a layout goes without the options that the
// figure uses as factors of their own.
func (q request) value(c experiments.Cell, factor string) (string, bool) {
	value, has := factorValue(c, factor)
	switch {
	case q.terse, factor == agentFactor && strings.HasPrefix(value, games.ExecPrefix):
	case factor == agentFactor:
		value = q.without(factor, value, c.AgentOptions)
	case factor == layoutFactor && c.LayoutSource == layouts.Generated:
		value = q.without(factor, value, nil)
	}
	return plain(value), has
}

// without rewrites "name:a=1,b=2" with the settings in more, and without those that the figure uses as factors.
func (q request) without(owner, spec string, more map[string]string) string {
	name, text, _ := strings.Cut(spec, ":")
	settings := map[string]string{}
	maps.Copy(settings, more)
	for setting := range strings.SplitSeq(text, ",") {
		if option, value, ok := strings.Cut(setting, "="); ok {
			settings[option] = value
		} else if setting != "" { // the colon is a drive's, or comes before the name of a class
			return spec
		}
	}
	separator := ":"
	for _, option := range slices.Sorted(maps.Keys(settings)) {
		if !slices.Contains(q.used, owner+"."+option) {
			name += separator + option + "=" + settings[option]
			separator = ","
		}
	}
	return name
}

// label names a cell by some factors, as in "small, w=3".
func (q request) label(c experiments.Cell, factors ...string) string {
	var parts []string
	for _, factor := range factors {
		switch value, has := q.value(c, factor); {
		case !has:
		case factor == agentFactor, factor == layoutFactor:
			parts = append(parts, value)
		case factor == opponentFactor:
			parts = append(parts, "vs "+value)
		case factor == seatFactor:
			parts = append(parts, "seat "+value)
		default:
			parts = append(parts, shortName(factor)+"="+value)
		}
	}
	return strings.Join(parts, ", ")
}

// soleAgent names the agent of some cells, or returns "" if they have several.
func (q request) soleAgent(cells []experiments.Cell) string {
	agent := q.label(cells[0], agentFactor)
	for _, c := range cells[1:] {
		if c.Agent != cells[0].Agent && q.label(c, agentFactor) != agent {
			return ""
		}
	}
	return agent
}

// shortName returns a factor's name without its owner.
func shortName(factor string) string { return plain(factor[strings.Index(factor, ".")+1:]) }

// group is the cells that share a label.
type group struct {
	name  string
	cells []experiments.Cell
}

// groupBy sorts cells into groups, in the order they are first met.
func groupBy(cells []experiments.Cell, label func(experiments.Cell) string) (groups []group) {
	index := map[string]int{}
	places := make([]int, len(cells))
	var sizes []int
	for i, c := range cells {
		name := label(c)
		if _, known := index[name]; !known {
			index[name] = len(groups)
			groups = append(groups, group{name: name})
			sizes = append(sizes, 0)
		}
		places[i] = index[name]
		sizes[places[i]]++
	}
	if len(groups) == 1 { // as with a large tournament, whose cells are not worth copying
		return []group{{groups[0].name, cells}}
	}
	for i, c := range cells {
		g := &groups[places[i]]
		if g.cells == nil {
			g.cells = make([]experiments.Cell, 0, sizes[places[i]])
		}
		g.cells = append(g.cells, c)
	}
	return groups
}

func (q request) split(cells []experiments.Cell, factors ...string) []group {
	return groupBy(cells, func(c experiments.Cell) string { return q.label(c, factors...) })
}

// series splits a figure's cells into its series. An agent that lacks the options
// which make them goes by its own name.
func (q request) series(cells []experiments.Cell) []group {
	return groupBy(cells, func(c experiments.Cell) string {
		if len(q.Series) == 0 {
			return ""
		}
		return cmp.Or(q.label(c, q.Series...), q.label(c, agentFactor))
	})
}

// pooled returns the group as one cell, with the group's name for an agent.
func (g group) pooled() experiments.Cell {
	all := experiments.Cell{Agent: g.name}
	for _, c := range g.cells {
		all.Runs = append(all.Runs, c.Runs...)
		all.Missing = append(all.Missing, c.Missing...)
	}
	return all
}

// place is one value of the factor on the x axis.
type place struct {
	value, label string
	at           float64
}

// places returns the x axis: in rising order if its values are numbers, and
// otherwise as they were asked for.
func (q request) places(cells []experiments.Cell) (all []place, numeric bool) {
	numeric = strings.Contains(q.X, ".") || q.X == seatFactor
	seen := map[string]bool{}
	for _, c := range cells {
		if value, has := q.value(c, q.X); has && !seen[value] {
			at, err := strconv.ParseFloat(value, 64)
			seen[value] = true
			all = append(all, place{value, q.label(c, q.X), at})
			numeric = numeric && err == nil
		}
	}
	switch {
	case all == nil: // none of these cells has the option
		return []place{{value: "any"}}, false
	case numeric:
		slices.SortFunc(all, func(a, b place) int { return cmp.Compare(a.at, b.at) })
		return all, true
	}
	if q.X == agentFactor {
		slices.SortStableFunc(all, func(a, b place) int { return q.ranks[a.value] - q.ranks[b.value] })
	}
	for i := range all {
		all[i].at = float64(i)
	}
	return all, false
}

// pooling says what the values of a figure are averaged over, besides the seeds.
func (q request) pooling(cells []experiments.Cell) string {
	var over []string
	gauntlet := ""
	for _, factor := range q.Pool {
		values := xslices.Unique(xslices.Map(cells, func(c experiments.Cell) string {
			value, _ := q.value(c, factor)
			return cmp.Or(value, "none")
		}))
		switch {
		case len(values) < 2:
		case factor == seatFactor:
			over = append(over, "the seats")
		case factor == opponentFactor && len(q.fixed) > 0:
			gauntlet = "Each agent met " + plain(list(q.fixed)) + "; a fixed opponent's own value is over all that it met."
		case factor == opponentFactor && q.tournament:
			over = append(over, "each agent's opponents")
		case len(values) <= mostClauses && factor == opponentFactor:
			over = append(over, "the opponents ("+list(values)+")")
		case len(values) > mostClauses:
			over = append(over, shortName(factor)+" (all "+text.Count(len(values))+")")
		default:
			over = append(over, shortName(factor)+" ("+list(values)+")")
		}
	}
	if over == nil {
		return gauntlet
	}
	return joined(" ", "Averaged over "+list(over)+".", gauntlet)
}
