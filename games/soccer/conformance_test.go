package soccer

import (
	"encoding/json"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// traceLine is a line of a recording of the original engine: a start, or a cycle.
type traceLine struct {
	Trace        string
	Start, After *traceState
	Red, Blue    []Decision
	Order        string
	Contests     []bool
	Bans         [][3]any
	Results      []string
	RedView      any `json:"red_view"`
	BlueView     any `json:"blue_view"`
}

type traceState struct {
	stateJSON
	Ball struct {
		frameBall
		Owner *[2]any
	} `json:"ball"`
}

func (ts *traceState) state(t *testing.T) State {
	f := ts.stateJSON
	f.Ball = ts.Ball.frameBall
	if o := ts.Ball.Owner; o != nil {
		f.Ball.Holder = &[2]int{slices.Index([]any{"red", "blue"}, o[0]), int(o[1].(float64))}
	}
	s, err := f.state()
	if err != nil {
		t.Fatalf("%v: %+v", err, s)
	}
	return s
}

// recorded is the chance of one recorded cycle.
type recorded struct {
	t *testing.T
	traceLine
	tossed int
}

func (r *recorded) Next() Side {
	r.tossed++
	return map[byte]Side{'R': Red, 'B': Blue}[r.Order[r.tossed-1]]
}

func (r *recorded) Contest() bool {
	won := r.Contests[0]
	r.Contests = r.Contests[1:]
	return won
}

func (r *recorded) Offender(side Side, listed []int) int {
	b := r.Bans[0]
	r.Bans = r.Bans[1:]
	i := slices.Index(listed, int(b[1].(float64)))
	if i < 0 || b[0] != side.String() {
		r.t.Fatalf("%v was banned, but the rule lists %v of %v", b, listed, side)
	}
	return i
}

func (r *recorded) LineUp() *rules.LineUp { return &rules.StandardLineUp }

var verdictNames = map[rules.Verdict]string{
	rules.Done: "ok", rules.OutOfReach: "far", rules.ContestWon: "won", rules.ContestLost: "lost", rules.IsBanned: "banned",
	rules.BadSpeed: "bad_speed", rules.BadDestination: "bad_destination", rules.BadPower: "bad_power", rules.NotOwner: "not_owner",
}

// alike reports whether two positions are equal, but for a tolerance on the ball.
func alike(a, b State, tolerance float64) bool {
	x, y := a.Ball, b.Ball
	off := max(math.Abs(x.X-y.X), math.Abs(x.Y-y.Y), math.Abs(x.Speed-y.Speed), math.Abs(x.Direction-y.Direction))
	a.Ball.X, a.Ball.Y, a.Ball.Speed, a.Ball.Direction = y.X, y.Y, y.Speed, y.Direction
	return a == b && off <= tolerance
}

func TestRecordingsOfTheOriginalReplay(t *testing.T) {
	files, _ := filepath.Glob(gametest.Conformance(t, "soccer", "*.jsonl"))
	traces, cycles := 0, 0
	for _, file := range files {
		var s State
		var name string
		for _, line := range gametest.ReadJSON[traceLine](t, file) {
			if line.Trace != "" {
				s, name = line.Start.state(t), filepath.Base(file)+" "+line.Trace
				traces++
				continue
			}
			cycles++
			replayCycle(t, name, &s, line)
		}
	}
	if t.Logf("%d traces, %d cycles", traces, cycles); traces < 83 {
		t.Errorf("only %d traces were found", traces)
	}
}

func replayCycle(t *testing.T, name string, s *State, line traceLine) {
	for side, want := range []any{line.RedView, line.BlueView} {
		if want == nil {
			continue
		}
		var got any
		text, _ := json.Marshal(s.SeenBy(Side(side), 0, false))
		if err := json.Unmarshal(text, &got); err != nil || !reflect.DeepEqual(rounded(got), rounded(want)) {
			t.Fatalf("%s, cycle %d: %v sees\n%v\nwant\n%v", name, s.Cycle, Side(side), got, want)
		}
	}
	before, luck := *s, &recorded{t: t, traceLine: line}
	r := rules.Engine{Chance: luck}
	r.Play(s, line.Red, line.Blue)
	order, results := "", []string{}
	for _, ruling := range r.Rulings {
		order, results = order+"RB"[ruling.Side:][:1], append(results, verdictNames[ruling.Verdict])
	}
	for i, b := range r.Bans {
		if rule := map[int]string{rules.AreaBan: "area", rules.CrowdBan: "crowd"}[b.Counter]; rule != line.Bans[i][2] {
			t.Errorf("%s, cycle %d: a ban by the %s rule, want %v", name, before.Cycle, rule, line.Bans[i])
		}
	}
	switch want := line.After.state(t); {
	case order != line.Order || !slices.Equal(results, line.Results):
		t.Fatalf("%s, cycle %d: ran %s %v, want %s %v", name, before.Cycle, order, results, line.Order, line.Results)
	case len(luck.Contests)+len(luck.Bans) > 0:
		t.Fatalf("%s, cycle %d: %v and %v were not used", name, before.Cycle, luck.Contests, luck.Bans)
	case !alike(*s, want, 1e-6):
		t.Fatalf("%s, cycle %d:\n got %+v\nwant %+v", name, before.Cycle, *s, want)
	case !leadsTo(&before, s):
		t.Fatalf("%s, cycle %d would be refused in a record", name, before.Cycle)
	}
}

// rounded returns decoded JSON with its numbers rounded to the recordings' tolerance.
func rounded(value any) any {
	switch v := value.(type) {
	case float64:
		return math.Round(v * 1e6)
	case []any:
		for i := range v {
			v[i] = rounded(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = rounded(v[key])
		}
	}
	return value
}
