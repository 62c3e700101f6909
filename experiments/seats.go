package experiments

import (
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
	opponents := b.versus
	if len(opponents) == 0 {
		opponents = []string{""}
	}
	for _, e := range agents {
		for _, e.opponent = range opponents {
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
