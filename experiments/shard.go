package experiments

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/layouts/input"
)

// Shard is one of several parts of a batch, which together hold each run once. The zero
// value is the whole batch.
type Shard struct {
	Index int // from 1
	Count int
}

// ParseShard reads a shard as it is written, such as "2/8".
func ParseShard(text string) (Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(before))
	count, countErr := strconv.Atoi(strings.TrimSpace(after))
	if indexErr != nil || countErr != nil || count < 1 {
		return Shard{}, input.Errorf("%q is no shard; write I/N, as in 2/8 for the second of eight", text)
	}
	s := Shard{index, count}
	return s, s.check()
}

func (s Shard) check() error {
	if s != (Shard{}) && (s.Index < 1 || s.Index > s.Count || s.Count > mostRuns) {
		return input.Errorf("there is no shard %v; I/N counts I from 1 to N, and N is at most %d", s, mostRuns)
	}
	return nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Folder returns the name that the shard's folder has inside the experiment's.
func (s Shard) Folder() string { return fmt.Sprintf("shard-%d-of-%d", s.Index, s.Count) }

// shardSlots returns the slots of a shard, in order. Runs are assigned round-robin, a cell at
// a time, so that every shard gets about as many of the slow ones.
func (b *Batch) shardSlots(s Shard) (slots []int) {
	dealt := 0
	for cell, c := range b.cells {
		for seed := range c.seeds(b.spec.Seeds) {
			if s.Count == 0 || dealt%s.Count == s.Index-1 {
				slots = append(slots, seed*len(b.cells)+cell)
			}
			dealt++
		}
	}
	slices.Sort(slots)
	return slots
}

// IsShardFolder reports whether a folder has the name of a shard.
func IsShardFolder(name string) bool {
	var s Shard
	_, _ = fmt.Sscanf(name, "shard-%d-of-%d", &s.Index, &s.Count)
	return s.Folder() == name
}

// shardsIn returns the shards' folders inside a folder.
func shardsIn(dir string) (shards []string) {
	entries, _ := os.ReadDir(dir) // what is wrong is said when it is opened
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if IsShardFolder(entry.Name()) && input.IsFile(filepath.Join(path, planFile)) {
			shards = append(shards, path)
		}
	}
	return shards
}

// withShards adds the shards' folders inside each folder, and leaves out one that only holds them.
func withShards(dirs []string) (all []string) {
	for _, dir := range dirs {
		shards := shardsIn(dir)
		if shards == nil || input.IsFile(filepath.Join(dir, planFile)) {
			all = append(all, dir)
		}
		all = append(all, shards...)
	}
	return all
}

// absentShards names the shards that were not among some that were joined.
func absentShards(joined map[Shard]bool) (warnings []string) {
	const most = 20
	counts := map[int]bool{}
	for s := range joined {
		counts[s.Count] = true
	}
	for _, count := range slices.Sorted(maps.Keys(counts)) {
		var absent []string
		for s := (Shard{1, count}); s.Index <= count; s.Index++ {
			if !joined[s] {
				absent = append(absent, s.String())
			}
		}
		if len(absent) > most {
			absent = append(absent[:most], fmt.Sprintf("and %d more", len(absent)-most))
		}
		if absent != nil {
			warnings = append(warnings, "missing shards: "+strings.Join(absent, ", "))
		}
	}
	return warnings
}
