package experiments_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
)

func TestEveryCombinationIsPlayedOnce(t *testing.T) {
	dir := t.TempDir()
	results, played := run(t, experiments.Spec{
		Game: "RACE", Agents: []string{"walk", "leap", "leap:stride=3", "WALK"}, Seeds: []int64{5, 5}, MinTime: -1,
		Options: map[string][]string{"bonus": {"0", "10", "10.0"}}, AgentOptions: map[string][]string{"stride": {"2", "6"}},
	}, dir)
	equal(t, "cells", outline(results), "short walk 94; short leap 97; short leap:stride=6 99; short leap:stride=3 98; "+
		"short walk 104; short leap 107; short leap:stride=6 109; short leap:stride=3 108")
	equal(t, "matches played", played, 8)
	equal(t, "files", names(t, dir), "plan.json results.jsonl spec.toml")
}

func TestJobsChangeNothing(t *testing.T) {
	one, eight := t.TempDir(), t.TempDir()
	for dir, jobs := range map[string]int{one: 1, eight: 8} {
		_, _, err := try(t, basic(50), dir, experiments.Settings{Jobs: jobs})
		must(t, err)
	}
	equal(t, "lines", strings.Count(stored(t, one), "\n"), 200)
	equal(t, "results", stored(t, eight), stored(t, one))
}

func TestRunsAreOnDiskBeforeTheyAreReported(t *testing.T) {
	dir, calls := t.TempDir(), 0
	batch, err := experiments.Prepare(new(race).catalog(), basic(5))
	must(t, err)
	_, err = batch.Run(t.Context(), dir, experiments.Settings{Progress: func(p experiments.Progress) {
		equal(t, "progress", fmt.Sprint(p.Done, "/", p.Total), fmt.Sprint(calls, "/20"))
		done, _ := batch.Results().Count()
		equal(t, "results so far", done, calls)
		if calls++; p.Latest != nil && !strings.Contains(read(t, dir, "results.jsonl"), `"`+p.Latest.Key+`"`) {
			t.Errorf("%s was reported before it was saved", p.Latest.Key)
		}
	}})
	must(t, err)
	equal(t, "calls", calls, 21)
}

func TestInterruptionsLoseNothing(t *testing.T) {
	calm, dir := t.TempDir(), t.TempDir()
	run(t, basic(25), calm)
	saved := 0
	for round := 0; saved < 100; round++ {
		ctx, cancel := context.WithCancel(t.Context())
		game := new(race)
		game.onStart = func() {
			if game.started.Load() > 20 {
				cancel()
			}
		}
		batch, err := experiments.Prepare(game.catalog(), basic(25))
		must(t, err)
		results, err := batch.Run(ctx, dir, experiments.Settings{Jobs: 2})
		cancel()
		done, total := results.Count()
		if done <= saved || errors.Is(err, context.Canceled) != (done < total) {
			t.Fatalf("round %d went from %d to %d runs, with error %v", round, saved, done, err)
		}
		saved = done
		equal(t, "lines", strings.Count(stored(t, dir), "\n"), saved)
	}
	equal(t, "results", stored(t, dir), stored(t, calm))
}

func TestAFileCutAnywhereIsResumed(t *testing.T) {
	dir := t.TempDir()
	run(t, basic(2), dir)
	whole, want, random := read(t, dir, "results.jsonl"), stored(t, dir), rand.New(rand.NewPCG(1, 2))
	cuts := []int{0, 1, len(whole) - 1, strings.Index(whole, "\n")}
	for range 12 {
		cuts = append(cuts, random.IntN(len(whole)))
	}
	for _, cut := range cuts {
		write(t, dir, "results.jsonl", whole[:cut])
		intact := strings.Count(whole[:cut+1], "\n")
		loaded, err := experiments.Load(dir)
		must(t, err)
		done, _ := loaded.Count()
		equal(t, "runs loaded", done, intact)
		results, played := run(t, basic(2), dir)
		equal(t, "matches played", played, 8-intact)
		equal(t, "warnings", len(results.Warnings), 0)
		equal(t, "results", stored(t, dir), want)
	}
}

func TestFailuresBecomeOutcomes(t *testing.T) {
	results, _ := run(t, experiments.Spec{
		Game: "race", Agents: []string{"absent", "wrecker", "walk"}, Layouts: []string{"generated"}, Seeds: []int64{0, 3, 9}, MaxSteps: 5, MinTime: -1,
	}, t.TempDir())
	outcome := func(cell, seed int) string {
		p := results.Cells[cell].Runs[seed].Players[0]
		return string(p.Outcome) + " " + p.Note
	}
	equal(t, "absent", outcome(0, 1), "error nobody came")
	equal(t, "wrecker", outcome(1, 1), "error the game panicked: no such action")
	equal(t, "bad layout", outcome(2, 0), "error generated:1: this is no distance")
	equal(t, "sound", outcome(2, 1), "win ")
	equal(t, "too far", results.Cells[2].Runs[2].Players[0].Outcome, games.Limit)
	score := results.Cells[2].Estimate(func(r *experiments.Run) (float64, bool) { return r.Players[0].Score, true })
	equal(t, "mean of the games that were played", score.Mean, 96)
}

func TestShortRunsAreRepeatedUpToACap(t *testing.T) {
	results, played := run(t, experiments.Spec{Game: "race", Agents: []string{"walk"}, MinTime: time.Hour}, t.TempDir())
	first := results.Cells[0].Runs[0]
	equal(t, "matches played", played, 1000)
	equal(t, "repeats", first.Repeats, 1000)
	equal(t, "expanded", *first.Players[0].Expanded, 6)
}

func TestASecondBatchIsRefused(t *testing.T) {
	dir := t.TempDir()
	var second error
	_, _, err := try(t, basic(1), dir, experiments.Settings{Progress: func(p experiments.Progress) {
		if p.Done == 1 {
			_, _, second = try(t, basic(1), dir, experiments.Settings{})
		}
	}})
	must(t, err)
	if second == nil || !strings.Contains(second.Error(), "another batch is running") {
		t.Errorf("the second batch got %v", second)
	}
}

func TestAnUnwritableFolderIsExplained(t *testing.T) {
	file := write(t, t.TempDir(), "file", "")
	for _, dir := range []string{file, filepath.Join(file, "below")} {
		if _, _, err := try(t, basic(1), dir, experiments.Settings{}); err == nil || !strings.Contains(err.Error(), file+" is a file") {
			t.Errorf("%s: got %v", dir, err)
		}
	}
}

func scoreOf(values []float64) experiments.Estimate {
	var cell experiments.Cell
	for i, v := range values {
		cell.Runs = append(cell.Runs, &experiments.Run{Repeats: 1, Result: games.Result{Seed: int64(i), Players: []games.Player{{Score: v}}}})
	}
	return cell.Estimate(func(r *experiments.Run) (float64, bool) { return r.Players[0].Score, true })
}

func TestIntervalsMatchTheTableOfT(t *testing.T) {
	for n, want := range map[int]float64{2: 12.706, 4: 3.182, 10: 2.262, 30: 2.045, 100_000: 1.960} {
		values := make([]float64, n)
		for i := range values {
			values[i] = float64(i%2*2 - 1) // so the standard error is 1/sqrt(n-1)
		}
		if got := scoreOf(values).High * math.Sqrt(float64(n-1)); math.Abs(got-want) > 0.001 {
			t.Errorf("t for %d values: got %v, want %v", n, got, want)
		}
	}
	equal(t, "equal values", scoreOf([]float64{0.1, 0.1, 0.1}), experiments.Estimate{N: 3, Mean: 0.1, Low: 0.1, High: 0.1})
}

func TestIntervalsCoverAsOftenAsTheyClaim(t *testing.T) {
	random, covered := rand.New(rand.NewPCG(3, 4)), 0
	for range 4000 {
		if e := scoreOf([]float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}); e.Low < 0 && e.High > 0 {
			covered++
		}
	}
	if covered < 3750 || covered > 3850 {
		t.Errorf("%d of 4000 intervals cover the mean, want about 3800", covered)
	}
}

// BenchmarkBatch measures what the runner adds to a run. The baseline plays the
// same games in a plain loop and keeps nothing.
func BenchmarkBatch(b *testing.B) {
	const runs = 10_000
	spec := basic(runs / 4)
	perRun := func(b *testing.B) { b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N)/runs, "µs/run") }
	b.Run("baseline", func(b *testing.B) {
		f, err := games.Prepare(new(race), games.Setup{Agents: []string{"walk"}})
		must(b, err)
		for b.Loop() {
			for range runs {
				_, err := f.Run(b.Context(), games.Conduct{ChargeCPU: true})
				must(b, err)
			}
		}
		perRun(b)
	})
	b.Run("fresh", func(b *testing.B) {
		for b.Loop() {
			run(b, spec, b.TempDir())
		}
		perRun(b)
	})
	b.Run("resumed", func(b *testing.B) {
		dir := b.TempDir()
		run(b, spec, dir)
		for b.Loop() {
			run(b, spec, dir)
		}
		perRun(b)
	})
}
