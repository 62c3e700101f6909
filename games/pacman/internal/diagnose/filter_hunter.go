package diagnose

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// How the course marks a hunter, by its score against three ghosts in each maze and for each temperament.
const (
	markedGhosts = 3
	fullMarks    = 900
	halfMarks    = 700 // from here down to noMarks
	noMarks      = 500
	// hunterTurns is the turn after which a score must end below noMarks.
	hunterTurns = markedGhosts*rules.GhostPoints + rules.WinPoints - noMarks
	// hunterSeeds is how many games are played for each maze and temperament.
	hunterSeeds = 2
)

// hunterGame is what was seen of one game of a student's hunter.
type hunterGame struct {
	fixture *games.Fixture
	player  games.Player
	mistake *games.Remark // the first
	trail   []rules.Cell  // where Pacman was after each turn
	left    int           // ghosts
}

func (g hunterGame) String() string {
	return fmt.Sprintf("%s with %d %s ghosts", g.fixture.Layout.Name, markedGhosts, g.fixture.Setup.Options["ghostagent"])
}

// beliefs opens a sentence by saying what the hunter went by.
func (g hunterGame) beliefs() string {
	if strings.Contains(g.fixture.Setup.Agents[0], ":"+info8006.FilterSetting) {
		return "On right beliefs"
	}
	return "On its own beliefs"
}

// checkHunter plays the student's PacmanAgent on the beliefs of one of givenFilters, if one is named.
func checkHunter(ctx context.Context, f *games.Fixture, filter string, unwritten bool) games.Finding {
	agent, _, _ := f.Info.Agent(f.Setup.Agents[0]) // Prepare has checked it
	spec := f.Setup.Agents[0]
	if filter != "" && agent.Program.Settings == "" {
		spec += ":" + info8006.FilterSetting + filter
	}
	if unwritten && !strings.HasPrefix(agent.Program.Settings, info8006.MoverSetting) {
		return games.Finding{Check: "hunter", Verdict: games.Faulty, Cause: "unwritten", Fact: "PacmanAgent._get_action is still the template's, so Pacman never moves."}
	}
	var played []hunterGame
	for round := range int64(hunterSeeds) {
		for i, layout := range []string{info8006.FilterLayout, info8006.FilterWallsLayout} {
			for j, ghost := range rules.GhostKinds {
				s := games.Setup{Agents: []string{spec}, Layout: layout, MaxSteps: hunterTurns, TimeLimit: f.Setup.TimeLimit}
				s.Seed = f.Setup.Seed + (2*round+int64(i))*int64(len(rules.GhostKinds)) + int64(j)
				s.Options = map[string]string{"ghostagent": ghost, "nghosts": strconv.Itoa(markedGhosts), rules.EditionOption.Name: f.Edition()}
				g, finished := playHunter(ctx, f, s)
				if !finished {
					return checkScores(played)
				}
				if g.mistake != nil || g.player.Outcome != games.Win {
					return g.fault()
				}
				played = append(played, g)
			}
		}
	}
	return checkScores(played)
}

// playHunter plays a game up to the hunter's first mistake. It reports whether it got that far.
func playHunter(ctx context.Context, like *games.Fixture, s games.Setup) (g hunterGame, finished bool) {
	var err error
	if g.fixture, err = like.Another(s); err != nil {
		return g, false
	}
	m, err := g.fixture.Start(games.Conduct{})
	if err != nil {
		return g, false
	}
	defer m.Close()
	for !m.Over() && g.mistake == nil {
		if m.Step(ctx, games.StepInput{}) != nil {
			return g, false
		}
		remarks := m.Remarks()
		if i := slices.IndexFunc(remarks, func(r games.Remark) bool { return r.Kind != games.Notice && !r.AfterGame }); i >= 0 {
			g.mistake = &remarks[i]
		}
		state := m.State().(FilterMatch).Position()
		g.trail = append(g.trail, state.Known.Pacman())
		g.left = state.GhostsLeft()
	}
	g.player = m.Result().Players[0]
	if g.player.Faults > 0 && g.mistake != nil && g.mistake.Kind == games.Illegal { // the answer was no move at all
		_, g.mistake.Text, _ = strings.Cut(g.player.Note, ": ")
		g.mistake.Kind = games.Junk
	}
	return g, true
}

// finding returns a finding on this game, with the command that shows it.
func (g hunterGame) finding(verdict games.Verdict, fact string) games.Finding {
	shown := *g.fixture
	shown.Setup.MaxSteps = shown.Info.MaxSteps
	return games.Finding{Check: "hunter", Verdict: verdict, Fact: fact, Fixture: &shown, Step: -1, Command: shown.Command("play", "--visible")}
}

// fault is the finding on a game with a mistake, or one that was not won.
func (g hunterGame) fault() games.Finding {
	opening := fmt.Sprintf("%s, on %v, ", g.beliefs(), g)
	turn := len(g.trail)
	r := g.mistake
	if r != nil && r.Kind == games.Illegal {
		f := g.finding(games.Faulty, fmt.Sprintf("%sit moves into a wall at turn %d. %s", opening, turn, r.Text))
		f.Cause = "into-wall"
		f.Guess = "Try only the moves whose cell is not in walls[x][y]. North is y+1, and East is x+1."
		return f
	}
	if r != nil {
		f := g.finding(games.Faulty, fmt.Sprintf("%sit fails at turn %d: it %s.", opening, turn, strings.TrimSuffix(r.Text, ".")))
		f.Detail = strings.TrimRight(r.Detail, "\n")
		return f
	}
	const lately = 100
	visited := xslices.Unique(g.trail[max(0, turn-lately):])
	f := g.finding(games.Faulty, fmt.Sprintf("%sit has %s left after %d turns, and so scores less than the %d that the course asks for any marks. In the last %d turns it kept to %s.",
		opening, text.Plural(g.left, "ghost"), turn, noMarks, lately, text.Plural(len(visited), "cell")))
	f.Cause = "never-catches"
	f.Guess = "It may head for a ghost by the Manhattan distance, and stick behind a wall: search for a way through the maze."
	if g.left < markedGhosts {
		f.Guess += " Or it may still head for an eaten ghost, whose belief is all zeros: skip those for which eaten[i] is true."
	}
	return f
}

// checkScores is the finding on games that were all won.
func checkScores(played []hunterGame) games.Finding {
	if len(played) == 0 {
		return games.Finding{Check: "hunter", Verdict: games.Noted, Fact: "The check ran out of time before the hunter had finished a game, so it was not judged."}
	}
	scores := xslices.Map(played, func(g hunterGame) float64 { return g.player.Score })
	worst := played[floats.MinIdx(scores)]
	mean := floats.Sum(scores) / float64(len(scores))
	fact := fmt.Sprintf("%s it eats %d ghosts in %s, with a mean score of %.0f; the lowest is %.0f, on %v. The course gives full marks from %d",
		worst.beliefs(), markedGhosts, text.Plural(len(played), "game"), mean, worst.player.Score, worst, fullMarks)
	switch {
	case worst.player.Score >= fullMarks:
		return games.Finding{Check: "hunter", Verdict: games.Passed, Fact: fact + "."}
	case mean >= halfMarks || len(played) < len(rules.GhostKinds):
		return worst.finding(games.Noted, fact+".")
	}
	f := worst.finding(games.Faulty, fmt.Sprintf("%s, and half below %d.", fact, halfMarks))
	f.Cause = "slow-hunter"
	f.Guess = "Go by the shortest way through the maze to the nearest of the cells where a ghost that is left is likeliest."
	return f
}
