package main

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
)

func benchLine(b *testing.B, format string, args ...any) {
	b.Helper()
	if status := execute(b.Context(), strings.Fields(fmt.Sprintf(format, args...)), io.Discard, io.Discard); status != exitDone {
		b.Fatalf("exit status %d", status)
	}
}

// BenchmarkCores plays one batch on one core and on two. A shard draws no report.
func BenchmarkCores(b *testing.B) {
	for jobs := 1; jobs <= 2; jobs++ {
		b.Run(fmt.Sprint(jobs), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(jobs)) // or the garbage collector would have the other core
			for b.Loop() {
				benchLine(b, "batch pacman-search --agent bfs --layout medium --seeds 600 --shard 1/1 --jobs %d --out %s", jobs, b.TempDir())
			}
		})
	}
}

// BenchmarkResume reads a finished folder, finds nothing to run, and writes the report.
func BenchmarkResume(b *testing.B) {
	b.Chdir(b.TempDir())
	if err := os.WriteFile("hall.lay", []byte("%%%%%%\n%P  .%\n%%%%%%\n"), 0o600); err != nil {
		b.Fatal(err)
	}
	for _, runs := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(runs), func(b *testing.B) {
			const line = "batch pacman-search --layout hall.lay --seeds %d --out out%[1]d"
			benchLine(b, line, runs/4)
			for b.Loop() {
				benchLine(b, line, runs/4)
			}
		})
	}
}

// BenchmarkResumeAClass does the same for a round robin of 200 agents and 99,500 games.
func BenchmarkResumeAClass(b *testing.B) {
	line := "tournament ropasci --games 5 --max-steps 2 --out " + b.TempDir()
	for i := range 200 {
		line += fmt.Sprint(" greedy:memory=", i+1)
	}
	benchLine(b, "%s", line)
	for b.Loop() {
		benchLine(b, "%s", line)
	}
}
