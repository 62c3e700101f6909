package agents_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/cpuclock"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/games/soccer"
	"github.com/frontier/frontier/games/soccer/internal/agents"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

func varied(seed int64, red, blue string) games.Setup {
	return games.Setup{Agents: []string{red, blue}, Seed: seed, Options: map[string]string{"starts": "varied"}}
}

// cpuTime returns the processor time of some work, which other programs do not lengthen.
func cpuTime(b *testing.B, work func()) time.Duration {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	before, known := cpuclock.Thread()
	if !known {
		b.Skip("this system does not tell a thread's processor time")
	}
	work()
	after, _ := cpuclock.Thread()
	return after - before
}

// BenchmarkMatch plays whole matches by the bare rules, and then as frontier run does.
func BenchmarkMatch(b *testing.B) {
	run := func(name string, match func()) {
		b.Run(name, func(b *testing.B) {
			spent := cpuTime(b, func() {
				for b.Loop() {
					match()
				}
			})
			b.ReportMetric(float64(b.N)/spent.Seconds(), "matches/cpu-s")
		})
	}
	bare := func(decide func(*rules.State, []rules.Decision) []rules.Decision) func() {
		var red, blue []rules.Decision
		var s, mirrored rules.State
		world := agents.Seeded(1)
		return func() {
			for s = rules.Start(); s.Cycle <= rules.StandardCycles; s.Step(red, blue, world) {
				mirrored = s.Mirror()
				red, blue = decide(&s, red[:0]), decide(&mirrored, blue[:0])
			}
		}
	}
	run("rules/idle", bare(func(*rules.State, []rules.Decision) []rules.Decision { return nil }))
	run("rules/chaser", bare(agents.Chase))
	for _, team := range []string{agents.Chaser, agents.Striker} {
		run("refereed/"+team, func() { gametest.Run(b, soccer.Game{}, varied(1, team, team)) })
	}
}

// BenchmarkChampion plays a match for each seed from 1, on alternate colours: against
// striker, and against a striker with other distances, whose moves it cannot foresee.
func BenchmarkChampion(b *testing.B) {
	for _, rival := range []struct {
		name, starts string
		spread       float64
	}{{"striker", "varied", 0}, {"fixed-starts", "fixed", 0}, {"unforeseen", "varied", 0.15}} {
		b.Run(rival.name, func(b *testing.B) {
			figures := map[string]float64{"win": 0, "draw": 0, "loss": 0, "bans": 0}
			for seed := int64(1); b.Loop(); seed++ {
				side, setup := rules.Side(seed%2), varied(seed, agents.Champion, agents.Champion)
				setup.Options["starts"] = rival.starts
				opponent := agents.VariedStriker(agents.Seeded(uint64(seed)), rival.spread)
				m, err := gametest.Prepare(b, soccer.Game{}, setup).Start(games.Conduct{
					ChargeCPU: true, Agents: map[int]games.Agent{int(side.Other()): opponent},
				})
				for cycle := 1; err == nil && !m.Over(); cycle++ {
					err = m.Step(b.Context(), games.StepInput{})
					for _, line := range m.State().Scene().Field.Log {
						if line.Step == cycle && line.Role == scene.Penalty {
							figures["bans"]++
						}
					}
				}
				if err != nil {
					b.Fatal(err)
				}
				players := m.Result().Players
				figures[string(players[side].Outcome)]++
				figures["goals"] += players[side].Score
				figures["against"] += players[side.Other()].Score
				figures["cpu-s"] += players[side].Seconds
				figures["worst-cpu-s"] = max(figures["worst-cpu-s"], players[side].Seconds)
			}
			for unit, figure := range figures {
				b.ReportMetric(figure, unit)
			}
		})
	}
}
