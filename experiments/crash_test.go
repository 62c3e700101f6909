//go:build unix

package experiments_test

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/frontier/frontier/experiments"
)

const childFolder, childRoom = "FRONTIER_TEST_FOLDER", "FRONTIER_TEST_ROOM"

// inChild plays the calling test's batch and exits, if this process is a child of that test.
func inChild(t *testing.T, spec experiments.Spec) {
	dir := os.Getenv(childFolder)
	if dir == "" {
		return
	}
	if room, err := strconv.ParseUint(os.Getenv(childRoom), 10, 64); err == nil {
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: room}))
	}
	batch, err := experiments.Prepare((&race{onStart: func() { time.Sleep(time.Millisecond) }}).catalog(), spec)
	must(t, err)
	fmt.Println("starting")
	_, err = batch.Run(t.Context(), dir, experiments.Settings{Jobs: 2, Progress: func(p experiments.Progress) { fmt.Println(p.Done) }})
	fmt.Println("ended:", err)
	os.Exit(0)
}

func child(t *testing.T, environment ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), environment...)
	return cmd
}

func TestTwentyKillsChangeNothing(t *testing.T) {
	spec := basic(500)
	inChild(t, spec)
	calm, dir, random := t.TempDir(), t.TempDir(), rand.New(rand.NewPCG(1, 2))
	run(t, spec, calm)
	for kill := range 20 {
		cmd := child(t, childFolder+"="+dir)
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		lines, reported := bufio.NewScanner(out), 0
		// Every third is killed while it still reads and tidies the folder.
		for n := 1 + min(kill%3, 1)*random.IntN(60); n > 0 && lines.Scan(); n-- {
			reported, _ = strconv.Atoi(lines.Text())
		}
		time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
		must(t, cmd.Process.Kill())
		_ = cmd.Wait()
		if reported > 0 && strings.Count(read(t, dir, "results.jsonl"), "\n") < reported {
			t.Fatalf("%d runs were reported, and fewer are on disk", reported)
		}
	}
	if _, played := run(t, spec, dir); played == 2000 {
		t.Error("no run outlived the kills")
	}
	equal(t, "results", stored(t, dir), stored(t, calm))
	equal(t, "files", names(t, dir), names(t, calm))
}

func TestAFullDiskIsNamedAndLosesNothing(t *testing.T) {
	spec := basic(20)
	inChild(t, spec)
	calm, dir := t.TempDir(), t.TempDir()
	run(t, spec, calm)
	for _, full := range []struct{ room, file string }{{"10", "spec.toml"}, {"500", "plan.json"}, {"9000", "results.jsonl"}, {"5000", "results.jsonl"}} {
		said, err := child(t, childFolder+"="+dir, childRoom+"="+full.room).Output()
		if want := "ended: cannot write " + dir + "/" + full.file + ": file too large"; err != nil || !strings.Contains(string(said), want) {
			t.Errorf("with room for %s bytes: %v, %s", full.room, err, said)
		}
	}
	kept := strings.Count(read(t, dir, "results.jsonl"), "\n")
	_, played := run(t, spec, dir)
	equal(t, "runs left", played, 80-max(kept, 1))
	equal(t, "results", stored(t, dir), stored(t, calm))
}

func TestASecondProcessIsRefused(t *testing.T) {
	inChild(t, basic(1))
	dir := t.TempDir()
	_, _, err := try(t, basic(1), dir, experiments.Settings{Progress: func(p experiments.Progress) {
		if p.Done > 0 {
			return
		}
		if said, _ := child(t, childFolder+"="+dir).Output(); !strings.Contains(string(said), "another batch is running") {
			t.Errorf("the second process said %q", said)
		}
	}})
	must(t, err)
}
