package lab

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/ropasci"
)

func TestWhatIsComposedIsWhatRuns(t *testing.T) {
	d := start(t, newMenu(testLab(t)))
	write(t, "hall.lay", "%%%%%\n%P .%\n%%%%%\n")
	choose(t, d, "Compose your own")
	choose(t, d, "Agents")
	choose(t, d, "Type another")
	answer(d, "astar:wieght=2")
	d.See("astar:wieght=2", `did you mean "weight"`)
	answer(d, "ASTAR:weight=2.0")
	d.See("[x] astar:weight=2")
	choose(t, d, "Done")

	choose(t, d, "Layouts")
	choose(t, d, "[x] medium")
	d.See("no layout is ticked")
	choose(t, d, "Type another")
	answer(d, "hal.lay")
	d.See("[x] hal.lay", "Cannot run: hal.lay")
	d.Press("e")
	answer(d, "hall.lay")
	d.Press("esc")

	choose(t, d, "its options")
	choose(t, d, "ghostagent")
	choose(t, d, "[ ] dumby")
	choose(t, d, "[ ] smarty")
	d.Press("esc")
	for label, text := range map[string]string{"Seeds": "3", "Node limit": "1,000", "Time limit": "1m", "Folder": "out"} {
		choose(t, d, label)
		answer(d, text)
	}
	d.See("2 agents × 1 layout × 2 settings × 3 seeds = 12 runs")
	d.Press("r")
	d.See("12 / 12 runs", "ghostagent=dumby")
	d.App.Close()

	spec := load(t, "out").Folders[0].Spec
	if !slices.Equal(spec.Agents, []string{"astar", "astar:weight=2"}) || !slices.Equal(spec.Layouts, []string{absolute("hall.lay")}) ||
		!slices.Equal(spec.Options["ghostagent"], []string{"dumby", "smarty"}) ||
		len(spec.Seeds) != 3 || spec.MaxNodes != 1000 || spec.TimeLimit != time.Minute {
		t.Errorf("what ran is\n%s", spec.TOML())
	}
}

func TestOpponentsSeatsAndAnAgentsOptionAreComposed(t *testing.T) {
	spec := experiments.Spec{Name: "duel", Game: "ropasci", Agents: []string{"alphabeta"}, MaxSteps: 3, MinTime: -1}
	c := newEditor(testLab(t, ropasci.Game{}), spec, "out")
	d := start(t, c)
	choose(t, d, "their options")
	choose(t, d, "depth")
	choose(t, d, "[ ] 1")
	choose(t, d, "[ ] 3")
	d.Press("esc")
	choose(t, d, "Opponents")
	choose(t, d, "[ ] random")
	choose(t, d, "[ ] greedy")
	d.Press("esc")
	choose(t, d, "Seats")
	d.See("Seats ◂ 1 and 2 ▸", "8 runs")
	d.Press("r")
	d.See("8 / 8 runs")
	d.App.Close()
	spec = load(t, "out").Folders[0].Spec
	if len(spec.Versus) != 2 || len(spec.Seats) != 2 || !slices.Equal(spec.AgentOptions["depth"], []string{"1", "3"}) {
		t.Errorf("what ran is\n%s", spec.TOML())
	}
}

func TestATournamentIsHeldFromTheMenu(t *testing.T) {
	d := start(t, New(testLab(t, pacman.Game{}, ropasci.Game{}).catalog, "ropasci"))
	choose(t, d, "Hold a tournament")
	d.See("Game RoPaSci 360", "Opponents each other", "10 runs")
	choose(t, d, "Turn limit")
	answer(d, "2")
	d.Press("r")
	d.See("Leaderboard", "Rating", ropasci.Game{}.Info().DefaultAgent, "Report written")
}

func TestAnOptionAndItsFiguresGoWithTheirLastAgent(t *testing.T) {
	spec := quick("dfs", "astar")
	spec.AgentOptions, spec.Figures = map[string][]string{"weight": {"1", "2"}}, []experiments.FigureSpec{{X: "weight"}}
	d := start(t, newEditor(testLab(t), spec, ""))
	d.See("3 runs")
	choose(t, d, "Agents")
	choose(t, d, "[x] astar")
	d.Press("r")
	d.See("1 / 1 run")
}

func TestRefusedValuesStayToBeCorrected(t *testing.T) {
	c := newEditor(testLab(t), quick("dfs"), "")
	d := start(t, c)
	for _, test := range [][3]string{
		{"Seeds", "many", "not a whole number"},
		{"Seeds", "99999999", "from 1 to"},
		{"Turn limit", "-4", "1 or more"},
		{"Time limit", "5", "such as 500ms"},
	} {
		choose(t, d, test[0])
		answer(d, test[1])
		d.See("› "+test[1], test[2])
		d.Press("esc")
	}
	if got, want := c.edited().TOML(), quick("dfs").TOML(); got != want {
		t.Errorf("the spec became\n%s", got)
	}
	choose(t, d, "Name")
	answer(d, "a/b")
	d.See("a/b", "cannot name a folder")
	if c.run() != nil {
		t.Error("a refused spec was run")
	}
}

func TestChangingAPresetMakesACopy(t *testing.T) {
	p := newMenu(testLab(t))
	preset := experiments.Presets()[0]
	d := start(t, p)
	d.Resize(100, 70)
	d.Press("o")
	d.See("compose", defaultFolder("my-"+preset.Name))
	choose(t, d, "Agents")
	choose(t, d, "[x] "+preset.Agents[0])
	d.See("[ ] " + preset.Agents[0])
	if got := p.presets[0].TOML(); got != preset.TOML() {
		t.Errorf("the preset became\n%s", got)
	}
}

// twin is a second game for the catalog.
type twin struct{ pacman.Game }

func (t twin) Info() games.Info {
	info := t.Game.Info()
	info.Name, info.Title, info.DefaultAgent = "twin", "Twin", "ucs"
	return info
}

func TestEachGameKeepsItsDraft(t *testing.T) {
	d := start(t, newEditor(testLab(t, pacman.Game{}, twin{}), quick("dfs", "ids"), ""))
	choose(t, d, "Game")
	d.See("Game ◂ Twin ▸", "Agents ucs", "my-twin")
	d.Press("left")
	d.See("Game ◂ Pacman ▸", "Agents dfs, ids", "2 runs")
}

func TestATournamentsAgentsAreChosenOnASmallScreen(t *testing.T) {
	c := newEditor(testLab(t, ropasci.Game{}), starterTournament(ropasci.Game{}.Info()), "")
	d := start(t, c)
	d.Resize(80, 24)
	d.See("Tournament 10 games for each pair")
	d.Press("enter")
	d.See("Type another a Python agent, or a folder of submissions")
	if slices.ContainsFunc(c.checklist.choices, func(item choice) bool { return item.value == "shortest" }) {
		t.Error("an agent for the puzzle is offered")
	}
	d.Press("e", "nope/", "enter")
	if !slices.Contains(c.spec.Agents, "nope/") {
		t.Errorf("the agents are %q", c.spec.Agents)
	}
	d.Press("end")
	d.See("▸ Done")
	d.Press("home")
	d.See("▸ Type another")
}

func TestADuelIsOfferedNothingOfThePuzzle(t *testing.T) {
	for layout, offered := range map[string]bool{"empty": false, "chase": true} {
		d := start(t, newEditor(testLab(t, ropasci.Game{}), experiments.Spec{Game: "ropasci", Agents: []string{"greedy"}, Layouts: []string{layout}}, ""))
		if d.See("Turn limit the rules' own"); strings.Contains(d.Text(), "heuristic") != offered {
			t.Errorf("on %s:\n%s", layout, d.Text())
		}
	}
}
