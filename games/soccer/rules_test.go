package soccer

import (
	"context"
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/soccer/internal/agents"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// begin returns the first position of a setup.
func begin(t testing.TB, setup games.Setup) *refereeState {
	return gametest.Prepare(t, Game{}, setup).Rules.Start(seeded(uint64(setup.Seed))).(*refereeState)
}

// seat returns a built-in team for a match.
func seat(t testing.TB, at *refereeState, spec string, side Side, seed uint64) games.Agent {
	info, options, err := Game{}.Info().Agent(spec)
	if err != nil {
		t.Fatal(err)
	}
	agent, err := at.rules.Agent(games.Seat{Index: int(side), Agent: info.Name, Options: options, Random: seeded(seed)})
	if err != nil {
		t.Fatal(err)
	}
	return agent
}

func ask(t testing.TB, agent games.Agent, v View) []Decision {
	action, err := agent.Act(context.Background(), &games.Turn{View: v, MaxNodes: 1e6, Effort: &games.Effort{}})
	if err != nil {
		t.Fatal(err)
	}
	return action.([]Decision)
}

// evenHanded is dice that treat the colours alike: swapped, they give blue the luck that red had.
type evenHanded struct {
	rules.RandomChance
	swapped Side
	picks   [2]*rand.Rand
}

func newEvenHanded(seed uint64, swapped Side) *evenHanded {
	return &evenHanded{rules.RandomChance{Random: seeded(seed), Varied: true}, swapped, [2]*rand.Rand{seeded(seed + 1), seeded(seed + 2)}}
}

func (e *evenHanded) Next() Side { return e.RandomChance.Next() ^ e.swapped }

func (e *evenHanded) Offender(side Side, listed []int) int {
	return e.picks[side^e.swapped].IntN(len(listed))
}

// A match and its mirror image are played side by side, with the teams on opposite colours.
func TestATeamPlaysTheSameAsRedAndAsBlue(t *testing.T) {
	for i, team := range agents.List() {
		for j, rival := range []string{agents.Striker, agents.Random} {
			if team.Name == games.Human {
				continue
			}
			seed := uint64(10*i + 5*j)
			setup := varied(int64(seed), team.Name, rival)
			if j == 1 {
				setup.Options["fog"] = "true"
			}
			at := begin(t, setup)
			asRed, asBlue, other := seat(t, at, team.Name, Red, seed), seat(t, at, team.Name, Blue, seed), seat(t, at, rival, Blue, seed+1)
			one, two := rules.Engine{Chance: newEvenHanded(seed, Red)}, rules.Engine{Chance: newEvenHanded(seed, Blue)}
			for s := at.state; s.Cycle <= 120; {
				s.Ball.Direction = rules.Wrap(math.Round(s.Ball.Direction*(1<<30)) / (1 << 30)) // so that adding 180 is exact
				before, mirrored, sight := s, s.Mirror(), at.rules.sight
				ours, theirs := ask(t, asRed, s.SeenBy(Red, sight, false)), ask(t, other, s.SeenBy(Blue, sight, false))
				if again := ask(t, asBlue, mirrored.SeenBy(Blue, sight, false)); !slices.Equal(ours, again) {
					t.Fatalf("%s, cycle %d: as red %v, as blue %v", team.Name, s.Cycle, ours, again)
				}
				one.Play(&s, ours, theirs)
				two.Play(&mirrored, theirs, ours)
				got, want := mirrored.Mirror(), s
				got.Ball.Direction, want.Ball.Direction = rules.Heading(got.Ball.Direction).Y, rules.Heading(want.Ball.Direction).Y
				if !alike(got, want, 1e-6) && !roundsByColour(&before, ours, theirs) {
					t.Fatalf("%s against %s, cycle %d:\n as red %+v\nas blue %+v", team.Name, rival, before.Cycle, want, got)
				}
			}
		}
	}
}

// roundsByColour reports whether a move is one of the few, such as along a 3-4-5 triangle,
// that the original's rounding makes one unit longer for one colour.
func roundsByColour(s *State, red, blue []Decision) bool {
	for side, list := range [][]Decision{red, blue} {
		from := s.SeenBy(Side(side), 0, false).Players[Red]
		for _, d := range list {
			way := rules.Vec{X: d.X, Y: d.Y}.Minus(from[d.Player].At())
			length := way.Distance(rules.Vec{})
			if d.Kind == Move && length >= d.Speed && way.X*way.Y != 0 && rules.NearlyWhole(way.X*d.Speed/length) {
				return true
			}
		}
	}
	return false
}

func TestAMalformedDecisionCostsOnlyItself(t *testing.T) {
	const good = `{"type":"move","player_number":1,"destination":{"x":0,"y":216},"speed":10}`
	for bad, want := range map[string]string{
		`7`:                                   "Red's decision 1 is refused: it is not a dict.",
		`null`:                                "Red's decision 1 is refused: it is not a dict.",
		`{"type":"fly","player_number":1}`:    "its type is not move, grab or kick",
		`{"type":"grab"}`:                     "player_number is missing",
		`{"type":"grab","player_number":1.5}`: "is not an int",
		`{"type":"grab","player_number":6}`:   "there is no player 6",
		`{"type":"grab","player_number":-1}`:  "there is no player -1",
		// These are dropped before the merge, so that player 1's good move is his first.
		`{"type":"move","player_number":1,"speed":10}`:                                    "Red 1's move is refused: destination is missing",
		`{"type":"move","player_number":1,"destination":{"x":"a","y":0},"speed":10}`:      "x is missing, or is not a number",
		`{"type":"move","player_number":2,"destination":{"x":0,"y":0},"speed":11}`:        "Red 2's move is refused: speed 11 is not from 0 to 10.",
		`{"type":"move","player_number":2,"destination":{"x":0,"y":0},"speed":"NaN"}`:     "speed NaN",
		`{"type":"move","player_number":2,"destination":{"x":"NaN","y":0},"speed":5}`:     "(NaN,0) is not inside the pitch",
		`{"type":"move","player_number":2,"destination":{"x":1e999,"y":0},"speed":5}`:     "is not inside the pitch",
		`{"type":"kick","player_number":5,"direction":"NaN","power":60}`:                  "Red 5's kick is refused: NaN is no direction.",
		`{"type":"kick","player_number":5,"direction":"-Infinity","power":60}`:            "is no direction",
		`{"type":"kick","player_number":5,"direction":0,"power":61}`:                      "power 61 is not from 0 to 60",
		`{"type":"kick","player_number":4,"direction":0,"power":60}`:                      "he does not have the ball",
		`{"type":"kick","player_number":5,"direction":[0],"power":60,"destination":null}`: "direction is missing, or is not a number",
	} {
		play := func(text string) (*refereeState, []games.Remark) {
			var list []Decision
			if err := json.Unmarshal([]byte(text), &list); err != nil {
				t.Fatal(err)
			}
			at := begin(t, games.Setup{})
			at.state.KickOff(&rules.StandardLineUp, Red)
			return at, at.Play([]games.Action{list, nil}, seeded(1))
		}
		clean, _ := play("[" + good + "]")
		at, remarks := play("[" + bad + "," + good + "]")
		if at.state != clean.state || at.state.Players[Red][1].X != -324 {
			t.Errorf("%s changed the cycle: %+v", bad, at.state)
		}
		if log := at.Scene().Field.Log; len(remarks) != 1 || !strings.Contains(remarks[0].Text, want) || len(log) != 1 || log[0].Step != 1 {
			t.Errorf("%s: remarks %v and log %v, want %q", bad, remarks, log, want)
		}
	}
}

func TestOnlyARefusalThatCouldBeForeseenIsAFault(t *testing.T) {
	grab, kick := rules.GrabBy(4), rules.KickBy(4, 0, 60)
	for name, c := range map[string]struct {
		x     int // of red 4; the ball is at 0
		owned bool
		red   []Decision
		want  games.RemarkKind
	}{
		"a grab that loses its toss":         {5, true, []Decision{grab, kick}, games.Notice},
		"a free ball that both grab":         {5, false, []Decision{grab, kick}, games.Notice},
		"a grab out of reach":                {18, true, []Decision{grab, kick}, games.Illegal},
		"a kick before the grab":             {5, true, []Decision{kick, grab}, games.Illegal},
		"a grab that a move brings in reach": {25, true, []Decision{rules.MoveTo(4, rules.Vec{}), grab, kick}, games.Notice},
	} {
		refusals := 0
		for seed := range uint64(40) {
			at := begin(t, games.Setup{})
			at.state.KickOff(&rules.StandardLineUp, Blue)
			at.state.Ball.Owned = c.owned
			at.state.Players[Red][4] = Player{X: c.x}
			for _, remark := range at.Play([]games.Action{c.red, []Decision{rules.GrabBy(5)}}, seeded(seed)) {
				refusals++
				if remark.Kind != c.want {
					t.Fatalf("%s: %+v", name, remark)
				}
			}
		}
		if refusals == 0 {
			t.Errorf("%s: no kick was refused", name)
		}
	}
}

func TestNoDecisionLeadsToAnImpossiblePosition(t *testing.T) {
	odd := []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64, 5e-324, -5e-324, -1, 0, 0.5, 499.999, -324.999, 1e18}
	bans, goals := 0, 0
	for seed := range uint64(30) {
		random, at := seeded(seed), begin(t, varied(int64(seed), agents.Idle, agents.Idle))
		for !at.Over() {
			before, actions := at.state, make([]games.Action, 2)
			for side := range actions {
				v := at.view(Side(side))
				list := ask(t, seat(t, at, agents.Chaser, Side(side), seed), v)
				for n := range rules.TeamSize * int(seed%2) { // all rush at the ball, and are banned
					list = slices.Insert(list, 0, rules.MoveTo(n, rules.Inside(v.Ball.At())))
				}
				for i := range list {
					d := &list[i]
					for _, n := range []*float64{&d.X, &d.Y, &d.Speed, &d.Direction, &d.Power} {
						if random.IntN(8) == 0 {
							*n = odd[random.IntN(len(odd))]
						}
					}
				}
				actions[side] = append(list, Decision{Kind: Kind(random.IntN(6)), Player: random.IntN(10) - 2})
			}
			at.Play(actions, random)
			f := newStateJSON(&at.state)
			_, unwritable := json.Marshal(f) // JSON has no NaN
			if _, err := f.state(); err != nil || unwritable != nil || !leadsTo(&before, &at.state) {
				t.Fatalf("seed %d: %v led from %+v to %+v", seed, actions, before, at.state)
			}
			bans += len(at.engine.Bans)
		}
		goals += at.state.Score[Red] + at.state.Score[Blue]
	}
	if bans == 0 || goals == 0 {
		t.Errorf("the matches had only %d bans and %d goals", bans, goals)
	}
}

func TestVariedStartsFollowTheSeed(t *testing.T) {
	starts := map[State]bool{}
	for seed := range int64(200) {
		s := begin(t, varied(seed, agents.Idle, agents.Idle)).state
		r := rules.Engine{Chance: &rules.RandomChance{Random: seeded(1)}}
		if starts[s] = true; s.Mirror() != s {
			t.Fatalf("seed %d favours a side: %+v", seed, s)
		}
		if r.Play(&s, nil, nil); len(r.Bans) > 0 {
			t.Fatalf("seed %d starts with a ban", seed)
		}
	}
	if fixed := begin(t, games.Setup{Seed: 9}).state; len(starts) != 200 || !reflect.DeepEqual(fixed, Start()) {
		t.Errorf("%d different starts, and the fixed one is %+v", len(starts), fixed)
	}
}
