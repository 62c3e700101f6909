package pacman

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// The signs by which the course's files differ from year to year.
const (
	freeCapsules   = "state.data.scoreChange += 500\nstate.data.scoreChange -= 500\n# state.data.scoreChange -= 5\n"
	pricedCapsules = freeCapsules + "    state.data.scoreChange -= 5\n"
	runOf2018      = "parser.add_argument('--silentdisplay')\nparser.add_argument('--ghostagent')\n"
	runOf2019      = runOf2018 + `f = open("temp", "w+")`
	searchRun      = "parser.add_argument('--nographics')\nrunGame(ghosts=[])\n"
	ghostRun       = "parser.add_argument('--nographics')\nparser.add_argument('-g', '--ghost')\n"

	takesArgs    = "class PacmanAgent(Agent):\n    def __init__(self, args):\n        pass\n"
	takesNothing = "class PacmanAgent(Agent):\n    \"\"\"Plans.\"\"\"\n\n    def __init__(self):\n        pass\n"
	takesEither  = "class PacmanAgent(Agent):\n    def __init__(self, args=None):\n        pass\n"
)

func courseFiles(run, engine string) []string {
	return []string{"run.py", run, "pacman_module/pacman.py", engine}
}

func TestTheEditionIsFound(t *testing.T) {
	const filter = "class BeliefStateAgent(Agent):\n    def %s:\n        pass\n"
	for name, c := range map[string]struct {
		source string
		beside []string
		want   string
	}{
		"nothing tells":             {takesEither, nil, "2018"},
		"args":                      {takesArgs, nil, "2018"},
		"no args":                   {takesNothing, nil, "2022-2025"},
		"no args, CRLF and tabs":    {strings.NewReplacer("\n", "\r\n", "    ", "\t").Replace(takesNothing), nil, "2022-2025"},
		"another class has no args": {"class Node:\n    def __init__(self):\n        pass\n" + takesEither + "class Edge:\n    def __init__(self):\n        pass\n", nil, "2018"},
		"a nested class has none":   {"class PacmanAgent:\n    def act(self):\n        class Node:\n            def __init__(self):\n                pass\n", nil, "2018"},
		"a nested class comes first": {
			"class PacmanAgent:\n    class Node:\n        def __init__(self):\n            pass\n    def __init__(self, args):\n        pass\n", nil, "2018",
		},
		"the folder of 2018":    {takesNothing, courseFiles(runOf2018, freeCapsules), "2018"},
		"the folder of 2019":    {takesArgs, courseFiles(runOf2019, freeCapsules), "2019"},
		"the folder of 2020":    {takesNothing, courseFiles(runOf2019, pricedCapsules), "2020-2021"},
		"the folder of 2022":    {takesArgs, courseFiles(searchRun, pricedCapsules), "2022-2025"},
		"an engine alone":       {takesNothing, []string{"pacman_module/pacman.py", pricedCapsules}, "2022-2025"},
		"mazes alone":           {takesArgs, []string{"pacman_module/layouts/small.lay", "%%%%%\n%Po.%\n%%%%%"}, "2020-2021"},
		"an edited maze":        {takesArgs, append(courseFiles(runOf2018, freeCapsules), "pacman_module/layouts/small.lay", "%%%%%\n%Po.%\n%%%%%"), "2018"},
		"somebody else's files": {takesArgs, []string{"run.py", searchRun}, "2018"},
		"a filter of 2019":      {fmt.Sprintf(filter, "update_belief_state(self, evidences, position)"), nil, "2019"},
		"a filter of 2020":      {fmt.Sprintf(filter, "update_belief_state(self, evidences,\n  position, eaten)"), nil, "2020-2021"},
		"a filter of 2022":      {fmt.Sprintf(filter, "transition_matrix(self, walls, position)"), nil, "2022-2025"},
	} {
		agent := gametest.WriteFiles(t, append([]string{"agent.py", c.source}, c.beside...)...)
		if got, warning, err := (Game{}).FindEdition([]string{agent, "astar"}); got != c.want || warning != "" || err != nil {
			t.Errorf("%s: got %q, %q, %v; want %s", name, got, warning, err, c.want)
		}
	}
}

func TestTheFolderBesideTheAgentComesBeforeTheWorkingDirectory(t *testing.T) {
	old := gametest.WriteFiles(t, append([]string{"agent.py", takesArgs}, courseFiles(runOf2018, freeCapsules)...)...)
	loose := gametest.WriteFiles(t, "agent.py", takesArgs)
	t.Chdir(filepath.Dir(gametest.WriteFiles(t, courseFiles(searchRun, pricedCapsules)...)))
	for agent, want := range map[string]string{old: "2018", loose: "2022-2025", "astar": "2022-2025"} {
		if got := gametest.Prepare(t, Game{}, sonarSetup(agent, "small", 1)).Edition(); got != want {
			t.Errorf("%s plays by %s, not %s", agent, got, want)
		}
	}
	asked := gametest.Prepare(t, Game{}, sonarSetup("astar", "small", 1, "Edition=2018"))
	if again := gametest.Prepare(t, Game{}, asked.Setup); again.Edition() != "2018" || !slices.Contains(again.Args(), "--edition=2018") {
		t.Errorf("an edition that was asked for became %s, as in %v", again.Edition(), again.Args())
	}
}

func TestTheSonarIsOf2018InAnyFolder(t *testing.T) {
	t.Chdir(filepath.Dir(gametest.WriteFiles(t, courseFiles(searchRun, pricedCapsules)...)))
	for _, c := range []struct {
		setup games.Setup
		want  string
	}{
		{sonarSetup("bayes", "observer", 1), "2018"},
		{sonarSetup("particle", "", 1, "w=3"), "2018"},
		{sonarSetup(games.Human, "", 1, "hiddenghosts=true"), "2018"},
		{sonarSetup("bayes", "observer", 1, "edition=2025"), "2025"},
		{sonarSetup("bayes", "", 1), "2022-2025"},
		{sonarSetup("astar", "", 1, "sonar=true"), "2022-2025"},
	} {
		f := gametest.Prepare(t, Game{}, c.setup)
		compared, err := f.UnderEditionWith("particle")
		if err != nil {
			t.Fatal(err)
		}
		if f.Edition() != c.want || compared.Edition() != c.want {
			t.Errorf("%+v is of %s, and in a comparison of %s; want %s", c.setup, f.Edition(), compared.Edition(), c.want)
		}
	}
}

func TestAgentsOfSeveralEditionsPlayByOne(t *testing.T) {
	in := func(run, engine string) string {
		return gametest.WriteFiles(t, append([]string{"agent.py", takesEither}, courseFiles(run, engine)...)...)
	}
	old, recent, other := in(runOf2018, freeCapsules), in(searchRun, pricedCapsules), in(searchRun, pricedCapsules)
	if got, warning, err := (Game{}).FindEdition([]string{old, recent, other}); got != "2022-2025" || !strings.Contains(warning, old+" for 2018") || err != nil {
		t.Errorf("two of three: %q, %q, %v", got, warning, err)
	}
	if _, _, err := (Game{}).FindEdition([]string{old, recent}); err == nil || !strings.Contains(err.Error(), "--edition") {
		t.Errorf("one against one: %v", err)
	}
	loose := []string{gametest.WriteFiles(t, "a.py", takesEither), gametest.WriteFiles(t, "b.py", takesNothing), "bfs"}
	if got, warning, err := (Game{}).FindEdition(loose); got != "2022-2025" || warning != "" || err != nil {
		t.Errorf("one signature: %q, %q, %v", got, warning, err)
	}
}

func TestTheSearchProjectHasNoGhostFrom2022(t *testing.T) {
	for _, c := range []struct {
		run     string
		options []string
		ghosts  int
	}{
		{searchRun, nil, 0},
		{searchRun, []string{"ghostagent=dumby"}, 1},
		{searchRun, []string{"nghosts=1"}, 1},
		{searchRun, []string{"edition=2021"}, 1},
		{ghostRun, nil, 1},
	} {
		agent := gametest.WriteFiles(t, append([]string{"astar.py", takesNothing}, courseFiles(c.run, pricedCapsules)...)...)
		f := gametest.Prepare(t, Game{}, sonarSetup(agent, "small_adv", 1, c.options...))
		if got := len(f.Rules.(*plainRules).Initial.GhostStates); got != c.ghosts || f.Unused() != nil {
			t.Errorf("%q with %v: %d ghosts, %v", c.run, c.options, got, f.Unused())
		}
	}
}

func TestTheDefaultMazeIsThatOfTheEditionsScript(t *testing.T) {
	for run, want := range map[string]string{runOf2019: "small", searchRun: "large", ghostRun: "small_adv"} {
		agent := gametest.WriteFiles(t, append([]string{"mine.py", takesEither}, courseFiles(run, pricedCapsules)...)...)
		if got := gametest.Prepare(t, Game{}, sonarSetup(agent, "", 1)).Layout.Name; got != want {
			t.Errorf("%q: %s, not %s", run, got, want)
		}
	}
}

// bestByBruteForce returns the best score and the fewest steps of a win without ghosts, by trying every walk of up to a length.
func bestByBruteForce(start rules.State, length int) (score, steps int) {
	score, steps = math.MinInt, math.MaxInt
	level := map[rules.PositionKey]rules.State{{}: start}
	for walked := 1; walked <= length; walked++ {
		next := map[rules.PositionKey]rules.State{}
		for _, s := range level {
			for _, move := range s.Legal(0) {
				after, _ := s.Next(0, move)
				next[after.Key(0, false)] = after
				if after.Won() {
					score, steps = max(score, after.Score()), min(steps, walked)
				}
			}
		}
		level = next
	}
	return score, steps
}

func TestSearchesAndTreesGoForTheBestScoreWhereCapsulesCost(t *testing.T) {
	const layout = "generated:width=7,height=5,dots=2,capsules=3,loops=80"
	detours := 0
	for seed := range int64(25) {
		f := gametest.Prepare(t, Game{}, sonarSetup("bfs", layout, seed+1, "edition=2025"))
		best, fewest := bestByBruteForce(f.Rules.(*plainRules).Initial, 30)
		bfs := gametest.Run(t, Game{}, f.Setup)
		if bfs.Steps != fewest {
			t.Errorf("seed %d: bfs takes %d steps, not %d", seed+1, bfs.Steps, fewest)
		}
		if int(bfs.Players[0].Score) < best {
			detours++
		}
		for _, agent := range []string{"ucs", "ucs:cost=score", "astar", "astar:cost=score", "idastar", "oracle", "alphabeta", "hminimax", "hminimax:depth=1", "expectimax"} {
			if agent == "alphabeta" && fewest > 12 { // it searches to the end of the game
				continue
			}
			if got := gametest.Run(t, Game{}, sonarSetup(agent, layout, seed+1, "edition=2025")).Players[0]; int(got.Score) != best {
				t.Errorf("seed %d: %s scores %v, not %d", seed+1, agent, got.Score, best)
			}
		}
	}
	if detours == 0 {
		t.Error("no maze told the best score from the fewest steps")
	}
}

func TestBFSCountsAlikeInEveryEdition(t *testing.T) {
	var counts []int64
	for _, year := range []string{"2018", "2025"} {
		r := gametest.Run(t, Game{}, sonarSetup("bfs", "generated:dots=3,capsules=5", 1, "edition="+year))
		counts = append(counts, *r.Players[0].Expanded)
	}
	if counts[0] != counts[1] {
		t.Errorf("bfs expands %v", counts)
	}
}

func TestAProgramSeesWhatACapsuleCosts(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		agent := gametest.WriteFiles(t, "east.py", `
from pacman_module import ghostAgents, layout
class PacmanAgent:
    def get_action(self, state):
        print(state.generatePacmanSuccessor("East").getScore())
        return "East"
`)
		for year, want := range map[string]string{"2018": "-1.0\n508.0\n", "2019": "-1.0\n508.0\n", "2020": "-6.0\n503.0\n", "2025": "-6.0\n503.0\n"} {
			p, printed := host(t, sonarSetup(agent, "%%%%%/%Po.%/%%%%%", 1, "edition="+year))
			if printed != want || !strings.HasSuffix(want, fmt.Sprintf("%.1f\n", p.Score)) {
				t.Errorf("%s: foresaw %q and scored %v", year, printed, p.Score)
			}
		}
	})
}

func TestARecordKeepsItsEdition(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.jsonl")
	for year, score := range map[string]float64{"2018": 508, "2023": 503} {
		if err := gametest.Host(t, Game{}, sonarSetup("bfs", "%%%%%/%Po.%/%%%%%", 1, "edition="+year)).Record.Save(path); err != nil {
			t.Fatal(err)
		}
		if year == "2018" { // as it was stored before there were editions
			text := strings.NewReplacer(`"edition":"2018",`, "", `,"edition":"2018"`, "").Replace(info8006.ReadText(path))
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil || strings.Contains(text, "edition") {
				t.Fatal(text, err)
			}
		}
		record, err := games.OpenRecord(path, games.Catalog{Game{}})
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := record.At(2).Standing(0); got != score || record.Result().Edition != year {
			t.Errorf("%s: replayed as %s, with the score %v", year, record.Result().Edition, got)
		}
	}
}

func TestStandInGhostsForetellTheRealOnes(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		for _, ghost := range []string{rules.Dumby, rules.Greedy, rules.Smarty} {
			setup := sonarSetup(testAgent("foreteller.py"), "generated:width=15,height=9,dots=20,capsules=2,ghosts=1,loops=40", 3, "ghostagent="+ghost)
			setup.MaxSteps = 150
			if p, printed := host(t, setup); p.Outcome == games.Failed || strings.Count(printed, "foretold") < 20 {
				t.Errorf("%s: %s\n%s", ghost, p.Note, printed)
			}
		}
	})
}
