package observe

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/xslices"
)

// maxAnomalies is how many anomalies of one recording are noted.
const maxAnomalies = 1000

// eventKinds are the kinds of a search's and a tree's lines.
var eventKinds = map[trace.Kind]string{
	trace.Round: "round", trace.Expand: "expand", trace.Push: "push", trace.Pop: "pop", trace.Prune: "prune", trace.Evict: "evict",
	trace.Child: "child", trace.Enter: "enter", trace.Leaf: "leaf", trace.Backup: "backup", trace.Cut: "cut", trace.Return: "return", trace.Decide: "decide",
}

// recorder is what the recordings of a search, a game tree and the calls have in common.
type recorder struct {
	log       *programLog
	drawer    drawer
	title     string
	truncated bool
	weight    int

	moments   []int32 // by event
	anomalies []lens.Anomaly
}

// addMoment notes when the latest event happened. An event that is shown out of its turn takes the moment of the one before.
func (r *recorder) addMoment(moment int32) {
	if len(r.moments) > 0 {
		moment = max(moment, r.moments[len(r.moments)-1])
	}
	r.moments = append(r.moments, moment)
}

func (r *recorder) hasEnoughAnomalies() bool { return len(r.anomalies) >= maxAnomalies }

// note adds an anomaly at the latest event.
func (r *recorder) note(kind lens.AnomalyKind, where lens.Where, format string, values ...any) {
	if !r.hasEnoughAnomalies() {
		r.anomalies = append(r.anomalies, lens.Anomaly{Kind: kind, Position: len(r.moments), Where: where, Sentence: fmt.Sprintf(format, values...)})
	}
}

// expansionsApart counts the game's expansions that are not among those shown, such as those inside a heuristic.
func (r *recorder) expansionsApart(known bool, shown int) int {
	told := xslices.Count(r.log.model.events, func(e event) bool { return known && e.kind == "expand" })
	return told - shown + r.log.model.hidden
}

func (r *recorder) observation(explain func(position int, fine bool) lens.Line) lens.Observation {
	o := lens.Observation{Moments: r.moments, Anomalies: r.anomalies, Explain: explain, Truncated: r.truncated, Weight: r.weight}
	if len(r.log.files) > 0 {
		o.Execution = r.log
	}
	return o
}

// review adds what the course holds against a recording of its states, once the program has ended.
func (r *recorder) review(recording lens.Recording, known func(node int32) int32) {
	if !r.log.ended {
		return
	}
	r.anomalies = slices.Concat(r.log.model.review(recording, known), r.anomalies)
	slices.SortStableFunc(r.anomalies, func(a, b lens.Anomaly) int { return a.Position - b.Position })
	recording.Observation().Anomalies = r.anomalies
}

func (r *recorder) anomaliesIn(after, upTo int) []lens.Anomaly {
	return (&lens.Observation{Anomalies: r.anomalies}).AnomaliesIn(after, upTo)
}

// withAnomalies adds to a line the first thing that does not add up after one position and up to another.
func (r *recorder) withAnomalies(line lens.Line, after, upTo int) lens.Line {
	if found := r.anomaliesIn(after, upTo); len(found) > 0 {
		line.Sentence += " " + found[0].Sentence
		line.Fields = append(line.Fields, lens.Field{Name: "anomaly", Value: found[0].Kind})
	}
	return line
}

// appendKnown adds a field unless its number is not known.
func appendKnown(fields []lens.Field, name string, x float64) []lens.Field {
	if math.IsNaN(x) {
		return fields
	}
	return append(fields, lens.Field{Name: name, Value: lens.Finite(x)})
}

func appendWhere(fields []lens.Field, where lens.Where) []lens.Field {
	if where.Path == "" {
		return fields
	}
	return append(fields, lens.Field{Name: "where", Value: where.String()})
}

// cacheSize is ample for one screen, or for the path to one node.
const cacheSize = 4096

// cache remembers what is slow to work out and is asked for many times in a row. The zero cache is ready to use.
type cache[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]V
}

func (c *cache[K, V]) get(key K, compute func() V) V {
	c.mu.Lock()
	known, found := c.values[key]
	c.mu.Unlock()
	if found {
		return known
	}
	known = compute()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.values == nil || len(c.values) >= cacheSize {
		c.values = map[K]V{}
	}
	c.values[key] = known
	return known
}
