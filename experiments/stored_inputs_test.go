package experiments_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
)

func TestAReportSaysWhichResultsMayBeOutOfDate(t *testing.T) {
	eachPython(t, func(t *testing.T, _ string) {
		spec := writeAgent(t, "slurp('da' + 'ta')")
		spec.Seeds = []int64{1, 2}
		playShard := func(index int) {
			shard := experiments.Shard{Index: index, Count: 2}
			playPrograms(t, spec, filepath.Join("out", shard.Folder()), experiments.Settings{Shard: shard})
		}
		warnings := func() string {
			results, err := experiments.Load("out")
			must(t, err)
			done, _ := results.Count()
			equal(t, "runs", done, 2)
			return strings.Join(results.Warnings, "\n")
		}
		write(t, "mine", "data", "old")
		playShard(1)
		playShard(2)
		equal(t, "warnings", warnings(), "")

		write(t, "mine", "data", "new")
		equal(t, "warned of the edit", strings.Contains(warnings(), "agent.py has changed since these runs, in "), true)
		playShard(2)
		_, err := experiments.Load("out")
		refused(t, err, "shard-1-of-2", "different versions of", "data")
		playShard(1)
		equal(t, "warnings", warnings(), "")

		must(t, os.RemoveAll("mine"))
		equal(t, "warnings on another machine", warnings(), "")
		must(t, os.Remove("out/shard-1-of-2/inputs.jsonl"))
		equal(t, "warned of the missing list", strings.Contains(warnings(), "has 1 run with no list"), true)
	})
}
