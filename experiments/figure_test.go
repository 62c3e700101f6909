package experiments_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
)

const figureHead = "game = 'race'\nagents = ['walk', 'leap']\n[[figure]]\nmeasure = 'time'\n[[figure]]\n" // the next line is the sixth

func TestBadFiguresNameTheLineAndTheCure(t *testing.T) {
	for table, says := range map[string]string{
		"":                                          ":5: this figure has nothing to show",
		"measure = 'scroe'":                         `:6: unknown measure "scroe"; did you mean "score"`,
		"measure = 'score'\nx = 'strid'":            `:7: unknown factor "strid"; did you mean "stride"`,
		"measure = 'score'\nx = 'time'":             `:7: time is a measure, not a factor`,
		"measure = 'score'\nkind = 'pie'":           ":7: unknown kind",
		"measure = 'score'\nseeds = 3":              ":7: seeds is no key of a figure",
		"measure = 'score'\npool = 'agent'":         ":7: agent is in both x and pool",
		"measure = 'score'\nonly = { stride = -1 }": ":7: stride must be a whole number",
		"measure = 'score'\ncurve = 'entropy'":      ":5: a figure takes one of",
		"map = 'belief'\nx = 'agent'":               ":7: a heat map is of one game",
		"curve = 'entropy'\nhold = 'yes'":           ":7: hold must be true or false",
	} {
		spec, err := experiments.ReadSpec(write(t, t.TempDir(), "a.toml", figureHead+table+"\n"))
		if err == nil {
			_, _, err = try(t, spec, t.TempDir(), experiments.Settings{})
		}
		refused(t, err, says)
	}
}

func TestFiguresComeBackFromTheFolderInFull(t *testing.T) {
	dir := t.TempDir()
	spec, err := experiments.ReadSpec(write(t, t.TempDir(), "a.toml",
		figureHead+"Measure = ['Win Rate']\nkind = 'LINES'\nx = 'Stride'\npool = 'dice'\nonly = { agent = 'LEAP', game.bonus = [0, 1.0] }\n"))
	must(t, err)
	run(t, spec, dir)
	results, err := experiments.Load(dir)
	must(t, err)
	f := results.Figures[1]
	equal(t, "figure", fmt.Sprintln(f.Measures, f.Kind, f.X, f.Pool, f.Only), "[win_rate] lines agent.stride [game.dice] map[agent:[leap] game.bonus:[0 1]]\n")
	equal(t, "stride", results.Cells[1].Values["agent.stride"], "2")
}

func TestAFixedLengthIsNoSetback(t *testing.T) {
	spec := basic(1)
	spec.FixedLength = true
	_, _, err := try(t, spec, t.TempDir(), experiments.Settings{})
	refused(t, err, "max_steps")
	for fixed, want := range map[bool]games.Outcome{true: "", false: games.Limit} {
		dir := t.TempDir()
		spec.FixedLength, spec.MaxSteps = fixed, 2
		run(t, spec, dir)
		results, err := experiments.Load(dir)
		must(t, err)
		equal(t, "setback", results.Cells[0].Runs[0].BadOutcome(), want)
	}
}

func TestARunKnowsHowToPlayItAgain(t *testing.T) {
	dir, spec := t.TempDir(), basic(2)
	spec.MaxSteps, spec.AgentOptions = 50, map[string][]string{"stride": {"3"}}
	run(t, spec, dir)
	results, err := experiments.Load(dir)
	must(t, err)
	last := results.Cells[3].Runs[1]
	equal(t, "command", strings.Join(last.Command(), " "), "frontier play race --agent leap:stride=3 --layout long --dice=1000 --seed 2 --max-steps 50")
	setup, _ := last.Setup()
	fixture, err := games.Prepare(new(race), setup)
	must(t, err)
	again, err := fixture.Run(t.Context(), games.Conduct{})
	must(t, err)
	equal(t, "score", again.Players[0].Score, last.Player().Score)
}
