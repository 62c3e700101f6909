package watched

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

// BenchmarkWatchedAgainstUnwatched reports the median, over the programs in testdata, of a watched run's time over an unwatched one's.
func BenchmarkWatchedAgainstUnwatched(b *testing.B) {
	gametest.NeedPython(b)
	programs := unpackPrograms(b)
	var ratios []float64
	for b.Loop() {
		for _, p := range programs {
			b.Chdir(p.dir)
			began := time.Now()
			runPlain(b, p)
			plain := time.Since(began)
			watchCommand(b.Context(), b, &Program{Input: strings.NewReader(p.Stdin)}, &lens.Watch{}, p.Command[1:]...)
			ratios = append(ratios, float64(time.Since(began)-plain)/float64(plain))
		}
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "median-ratio")
}

// endlessSearch does nothing but take and add, which is the worst case for watching.
const endlessSearch = `
import collections, heapq, queue, sys
def search(limit):
    frontier = MAKE
    ADD((0, 0, (0, 0)))
    reached = set()
    while limit:
        limit -= 1
        f, g, (x, y) = TAKE
        for dx, dy in (0, 1), (1, 0), (3, 7):
            cell = (x * 3 % 100003 + dx, y + dy)
            if cell not in reached:
                reached.add(cell)
                h = sum(cell) % 5
                ADD((g + 1 + h, g + 1, cell))
search(int(sys.argv[1]))
`

// BenchmarkGrowth shows that the cost of an expansion does not grow with their number. The baseline is the unwatched run.
func BenchmarkGrowth(b *testing.B) {
	gametest.NeedPython(b)
	for _, c := range []struct{ name, make, take, add string }{
		{"heapq", "[]", "heapq.heappop(frontier)", "heapq.heappush(frontier, "},
		{"deque", "collections.deque()", "frontier.popleft()", "frontier.append("},
		{"list", "[]", "frontier.pop()", "frontier.append("},
		{"queue", "queue.PriorityQueue()", "frontier.get()", "frontier.put("},
	} {
		path := gametest.WriteFiles(b, "prog.py", strings.NewReplacer("MAKE", c.make, "TAKE", c.take, "ADD(", c.add).Replace(endlessSearch))
		for _, size := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(c.name, "/", size), func(b *testing.B) {
				b.Chdir(filepath.Dir(path))
				began := time.Now()
				runPlain(b, truth{Command: []string{"", path, fmt.Sprint(size)}})
				plain := time.Since(began)
				for b.Loop() {
					r := watchCommand(b.Context(), b, &Program{Input: strings.NewReader("")}, &lens.Watch{}, path, fmt.Sprint(size)).Recording()
					if r.Lens() != lens.Search || r.StepAt(r.Len()) != size {
						b.Fatalf("%d steps of %s", r.StepAt(r.Len()), r.Lens())
					}
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*size), "µs/expansion")
				b.ReportMetric(float64(plain.Microseconds())/float64(size), "unwatched-µs/expansion")
			})
		}
	}
}
