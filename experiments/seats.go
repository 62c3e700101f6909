package experiments

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// checkSeats refuses a seat that no game has. The game itself knows how many it takes.
func (b *Batch) checkSeats() error {
	s := &b.spec
	s.Seats = xslices.Unique(s.Seats)
	for _, seat := range s.Seats {
		if _, err := b.factorValue("seat", strconv.Itoa(seat)); err != nil {
			return s.source.atKey("seats", err)
		}
	}
	return nil
}

// seats returns where the agents under test sit in turn, counted from 0.
func (s Spec) seats() []int {
	seats := make([]int, max(len(s.Seats), 1))
	for i, seat := range s.Seats {
		seats[i] = seat - 1
	}
	return seats
}

// pairings returns each agent against each opponent, in each seat.
func (b *Batch) pairings(agents []seatedAgent) (all []seatedAgent) {
	for _, e := range agents {
		for _, e.opponent = range orDefault(b.versus) {
			for _, e.seat = range b.spec.seats() {
				all = append(all, e)
			}
		}
	}
	return all
}

// lineUp seats an agent among the opponents, who keep their order. There are as
// many players in every seating, so the game's opponent fills any gap.
func (b *Batch) lineUp(e seatedAgent) []string {
	var others []string
	if e.opponent != "" {
		others = append(others, e.opponent)
	}
	others = append(others, b.opponents...)
	for len(others) < slices.Max(b.spec.seats()) {
		others = append(others, b.info.DefaultOpponent)
	}
	return slices.Insert(others, e.seat, e.spec)
}

// seatingError places an error at the key that added players, if the game takes the agent alone.
func (b *Batch) seatingError(layout string, e seatedAgent, options map[string]string, err error) error {
	s := b.spec
	alone := b.setup(layout, e, options)
	alone.Agents = []string{e.spec}
	if _, still := games.Prepare(b.game, alone); still != nil {
		return err
	}
	switch {
	case s.GamesPerPair > 0 && HasTournaments(b.game):
		return err
	case s.GamesPerPair > 0:
		return s.source.atKey("games_per_pair", input.Errorf("%s has no games of two players to make a tournament of; for a leaderboard, use `frontier batch` with --agent", s.Game))
	case len(s.Opponents) > 1:
		return s.source.atKey("opponents", input.Errorf("%v; opponents all play at once, so to meet them in turn list them under versus", err))
	case len(s.Opponents) > 0:
		return s.source.atKey("opponents", err)
	case len(s.Versus) > 0:
		return s.source.atKey("versus", err)
	}
	return s.source.atKey("seats", err)
}

// HasTournaments reports whether a game can be played by two agents.
func HasTournaments(game games.Game) bool {
	agent := game.Info().DefaultAgent
	_, err := game.Complete(games.Setup{Agents: []string{agent, agent}, Options: map[string]string{}})
	return err == nil
}

// checkTournament gives a tournament a seed for every two games of a pair.
func (b *Batch) checkTournament() (err error) {
	s := &b.spec
	switch {
	case s.GamesPerPair == 0:
		return nil
	case s.GamesPerPair < 0 || s.GamesPerPair > mostRuns:
		return s.source.atKey("games_per_pair", input.Errorf("a pair can play from 1 to %d games, not %d", mostRuns, s.GamesPerPair))
	case len(s.Seats) > 0:
		return s.source.atKey("seats", input.Errorf("a tournament swaps the seats itself; remove seats"))
	case len(s.Opponents) > 0:
		return s.source.atKey("opponents", input.Errorf("a tournament's games have two players; for fixed opponents, write versus in place of opponents"))
	}
	s.Seeds, err = Seeds(s.Seeds[0], (s.GamesPerPair+1)/2)
	return err
}

// tournamentPairings returns both seatings of every pair: of the agents with each other or, in a
// gauntlet, with each fixed opponent. Nobody plays itself.
func (b *Batch) tournamentPairings(agents []seatedAgent) (all []seatedAgent) {
	rivals := agents
	if len(b.versus) > 0 {
		rivals = xslices.Map(b.versus, func(spec string) seatedAgent { return seatedAgent{spec: spec} })
	}
	met := map[[2]string]bool{}
	for i, one := range agents {
		for j, other := range rivals {
			if one.spec == other.spec || met[[2]string{other.spec, one.spec}] {
				continue
			}
			met[[2]string{one.spec, other.spec}] = true
			pair := []seatedAgent{one, other}
			pair[0].opponent, pair[1].opponent = other.spec, one.spec
			// An odd game has one seating only, and each agent gets the first seat in about half of its own.
			pair[(i+j)%2].short = b.spec.GamesPerPair%2 == 1
			all = append(all, slices.DeleteFunc(pair, func(e seatedAgent) bool { return e.short && b.spec.GamesPerPair == 1 })...)
		}
	}
	return all
}

// fixed returns the labels of a gauntlet's opponents.
func (b *Batch) fixed() []string {
	if b.spec.GamesPerPair <= 0 || len(b.versus) == 0 {
		return nil
	}
	return xslices.Map(b.versus, b.label)
}

// Verdict returns what the run was for the agent under test in a game of two: games.Win,
// games.Draw or games.Loss. An agent that failed or gave up loses, and a game that both
// failed is drawn. One that reached its limit goes to the side that leads, under
// games.Scoring.LeadWins, and is otherwise drawn.
func (r *Run) Verdict() games.Outcome {
	if len(r.Players) != 2 {
		return r.Player().Outcome
	}
	mine, theirs := r.Players[r.Seat], r.Players[1-r.Seat]
	order := cmp.Compare(outcomeOrder(mine), outcomeOrder(theirs))
	if order == 0 && mine.Outcome == games.Limit && !mine.Quit && r.scoring().LeadWins {
		order = cmp.Compare(mine.Score, theirs.Score)
	}
	switch {
	case order > 0:
		return games.Win
	case order < 0:
		return games.Loss
	}
	return games.Draw
}

// outcomeOrder orders the ways in which a game can end for a player.
func outcomeOrder(p games.Player) int {
	switch p.Outcome {
	case games.Win:
		return 1
	case games.Loss:
		return -1
	case games.Failed:
		return -2
	case games.Limit:
		if p.Quit {
			return -1
		}
	case games.Draw:
	}
	return 0
}

// Sides returns the cells as each agent under test saw them. In a tournament that is
// every cell twice, once from each seat, and otherwise it is just the cells.
func (r *Results) Sides() []Cell {
	if !r.Tournament {
		return r.Cells
	}
	return r.sides.get(r.bothSides)
}

func (r *Results) bothSides() []Cell {
	place := func(agent string, c Cell) string { return fmt.Sprint(agent, "\n", c.Layout, "\n", c.Options) }
	own := map[string]*Cell{}
	for i, c := range r.Cells {
		if c.Values != nil {
			own[place(c.Agent, c)] = &r.Cells[i]
		}
	}
	sides := make([]Cell, 0, 2*len(r.Cells))
	for _, c := range r.Cells {
		other := c
		runs := make([]Run, len(c.Runs))
		other.Agent = c.Opponent
		other.Opponent = c.Agent
		other.Seat = 1
		other.Runs = make([]*Run, len(runs))
		other.AgentOptions = nil
		if len(own) > 0 && own[place(other.Agent, c)] != nil {
			like := own[place(other.Agent, c)]
			other.AgentOptions, other.Values = like.AgentOptions, like.Values
		}
		for i, run := range c.Runs {
			runs[i] = *run
			runs[i].Seat = len(run.Players) - 1
			other.Runs[i] = &runs[i]
		}
		sides = append(sides, c, other)
	}
	return sides
}
