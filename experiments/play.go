package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/frontier/frontier/games"
)

const (
	defaultMinTime = 25 * time.Millisecond
	mostRepeats    = 1000
)

// play plays one cell under one seed. Whatever goes wrong becomes the run's
// outcome. It returns nil if ctx ended before the game did.
func (b *Batch) play(ctx context.Context, cell int, seed int64) *Run {
	f := b.fixtures[cell]
	share := cmp.Or(b.spec.MinTime, defaultMinTime) / time.Duration(len(b.spec.Seeds))
	if b.spec.MinTime == 0 && (b.spec.GamesPerPair > 0 || len(b.submissions) > 0) {
		share = -1 // a class is large enough without playing every game three times
	}
	run, err := b.timeRun(ctx, f, seed, share)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil
	case err != nil:
		run = &Run{Result: games.Result{Format: games.ResultFormat, Game: f.Info.Name, Seed: seed, Players: b.playersOfFailedGame(f, err)}}
	}
	run.Key = b.cells[cell].key(seed)
	run.Seat = b.cells[cell].Seat
	b.labelRun(run, cell)
	return run
}

// playersOfFailedGame returns the players of a game that could not be played. Those that cannot be
// seated even alone have failed, and the others win. If all can, all have failed.
func (b *Batch) playersOfFailedGame(f *games.Fixture, err error) []games.Player {
	players := make([]games.Player, len(f.Setup.Agents))
	culprits := 0
	for seat, agent := range f.Setup.Agents {
		players[seat] = games.Player{Agent: agent, Outcome: games.Win}
		if len(players) == 1 {
			break
		}
		if own := b.seatAlone(f, seat); own != nil {
			players[seat].Outcome = games.Failed
			players[seat].Note = own.Error()
			culprits++
		}
	}
	if culprits > 0 {
		return players
	}
	for seat := range players {
		players[seat].Outcome = games.Failed
		players[seat].Note = err.Error()
	}
	return players
}

// seatAlone starts a match with stand-ins at all seats but one, and plays nothing.
func (b *Batch) seatAlone(f *games.Fixture, seat int) error {
	defer func() { _ = recover() }() // a game that panics is no agent's fault
	standIns := map[int]games.Agent{}
	for other := range f.Setup.Agents {
		standIns[other] = games.AgentFunc(nil)
	}
	delete(standIns, seat)
	private, err := b.copyPrograms(f)
	if err != nil {
		return nil //nolint:nilerr // nor is a copy that cannot be made
	}
	defer private.remove()
	match, err := private.Start(games.Conduct{Agents: standIns, ChargeCPU: true})
	if err == nil {
		match.Close()
	}
	return err
}

// timeRun plays a game, and plays it again until about minTime has passed. The
// result is the first game's, with each seat's median time: a median ignores
// the cold first game and those that met the garbage collector.
func (b *Batch) timeRun(ctx context.Context, f *games.Fixture, seed int64, minTime time.Duration) (run *Run, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game panicked: %v", cause)
		}
	}()
	if f, err = f.Reseed(seed); err != nil {
		return nil, err
	}
	conduct := games.Conduct{ChargeCPU: true}
	began := time.Now()
	first, used, err := b.playTraced(ctx, f, games.Conduct{ChargeCPU: true, Counted: b.showsCounts()})
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(first.Players, func(p games.Player) bool { return math.IsNaN(p.Score) || math.IsInf(p.Score, 0) }) {
		return nil, errors.New("the game gave a score that is not a number")
	}
	timings := []games.Result{first}
	// A first game a little over its time may be an outlier, and the median
	// needs two more games to ignore it.
	fewest := 1
	if time.Since(began)/4 < minTime {
		fewest = 3
	}
	for faultless(first) && len(timings) < mostRepeats && (len(timings) < fewest || time.Since(began) < minTime) {
		again, err := b.runPrivately(ctx, f, conduct)
		if err != nil || !faultless(again) {
			break
		}
		timings = append(timings, again)
	}
	seconds := make([]float64, len(timings))
	for seat := range first.Players {
		for i, result := range timings {
			seconds[i] = result.Players[seat].Seconds
		}
		slices.Sort(seconds)
		first.Players[seat].Seconds = seconds[(len(seconds)-1)/2] // of two middles, the lower: noise only adds
	}
	return &Run{Result: first, Repeats: len(timings), Inputs: used}, nil
}

// faultless reports whether a game went without faults, so that another would be the same.
func faultless(r games.Result) bool {
	return !slices.ContainsFunc(r.Players, func(p games.Player) bool { return p.Faults > 0 || p.Outcome == games.Failed })
}
