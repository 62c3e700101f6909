package snake

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/snake/internal/rules"
)

// bruteForce tries every move by the rules themselves, with no new food. A snake survives if it wins, or comes to a position twice.
type bruteForce struct{ onPath, doomed map[string]bool }

func survivesByBruteForce(s *rules.State, d rules.Direction) bool {
	return bruteForce{map[string]bool{}, map[string]bool{}}.survives(s, d)
}

func (b bruteForce) survives(from *rules.State, d rules.Direction) bool {
	s := from.Clone()
	if s.Advance(d) {
		s.FoodSpot = rules.Nowhere
	}
	if s.Over() {
		return s.Won()
	}
	key := []byte{byte(s.FoodSpot), byte(s.HeadSpot())}
	for _, c := range s.Body() {
		key = append(key, byte(s.SpotOf(c)))
	}
	if b.onPath[string(key)] || b.doomed[string(key)] {
		return !b.doomed[string(key)]
	}
	b.onPath[string(key)] = true
	for _, next := range snakegrid.Directions {
		if next != s.Heading().Opposite() && b.survives(s, next) {
			return true
		}
	}
	b.doomed[string(key)] = true
	return false
}

// crashedGame plays on a small board, toward the food as often as not, until the snake dies. It returns every position.
func crashedGame(random *rand.Rand) (positions []*rules.State) {
	s, _ := rules.New(6+random.IntN(2), random)
	for !s.Over() {
		positions = append(positions, s.Clone())
		move, best := s.Heading(), -1000
		for _, d := range snakegrid.Directions {
			if !s.Safe(d) {
				continue
			}
			worth := random.IntN(4) - s.Distance(s.Next[s.HeadSpot()][d], s.FoodSpot)
			budget := 50
			if random.IntN(12) > 0 && s.FateOf(d, &budget) == rules.Survives { // so that it grows long
				worth += 100
			}
			if worth > best {
				move, best = d, worth
			}
		}
		if random.IntN(500) == 0 {
			move = s.Heading()
		}
		s.Step(move, random)
	}
	return append(positions, s)
}

func TestFatesAndLastChancesAgreeWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	fates, shutIn := map[rules.Fate]int{}, 0
	for range 60 {
		positions := crashedGame(random)
		crash := len(positions) - 1
		wantFrame, wantWays := -1, ""
		for frame := max(0, crash-25); frame < crash; frame++ {
			s := positions[frame]
			var ways []string
			for _, d := range snakegrid.Directions {
				if d == s.Heading().Opposite() {
					continue
				}
				survives := survivesByBruteForce(s, d)
				for _, budget := range []int{2, 1 << 20} {
					unlimited := budget > 2
					fate := s.FateOf(d, &budget)
					fates[fate]++
					if (fate != rules.Unsettled || unlimited) && (fate == rules.Survives) != survives {
						t.Fatalf("%v from %v with the body %v and food at %v has the fate %d", d, s.Head(), s.Body(), s.Food(), fate)
					}
				}
				if survives && d != positions[frame+1].Heading() {
					ways = append(ways, d.String())
				}
			}
			if len(ways) > 0 {
				wantFrame, wantWays = frame, strings.Join(ways, " or ")
			}
		}
		if wantFrame < 0 || positions[crash].Won() {
			continue
		}
		if wantFrame < crash-1 {
			shutIn++
		}
		got := lastChance(func(frame int) *rules.State { return positions[frame] }, crash, totalBudget)
		if len(got) != 1 || got[0].Step != wantFrame || !strings.HasPrefix(got[0].Say, "Last chance") || !strings.Contains(got[0].Say, "), "+wantWays+" would") {
			t.Fatalf("the last chance is %s at frame %d, not %+v", wantWays, wantFrame, got)
		}
	}
	if min(fates[rules.Survives], fates[rules.Doomed]) < 500 || fates[rules.Unsettled] < 10 || shutIn < 20 {
		t.Errorf("too little was tried: the fates %v, and %d snakes that were shut in", fates, shutIn)
	}
}

func TestAChanceIsCalledTheLastOnlyIfThatIsProved(t *testing.T) {
	say := qualifyChance("at frame 7, UP.", 30, 2)
	if say != "Last proven chance: at frame 7, UP. The search left 2 of the 30 frames after it unsettled." {
		t.Error(say)
	}
}

func TestASnakeThatTurnsBackAtAWallIsToldSo(t *testing.T) {
	fixture, err := games.Prepare(Game{}, games.Setup{Agents: []string{games.Human}})
	if err != nil {
		t.Fatal(err)
	}
	match, _ := fixture.Start(games.Conduct{Record: true})
	defer match.Close()
	for !match.Over() { // it starts at (4,4), going down
		_ = match.Step(t.Context(), games.StepInput{Input: map[int]games.Action{0: rules.Up}})
	}
	moments, _ := match.Record().Moments(t.Context())
	got := ""
	for _, m := range moments {
		got += fmt.Sprintln(m.Step, m.Kind.Name, m.Say)
	}
	const want = `25 last-chance Last chance: at frame 25, from (4,29), LEFT or RIGHT would have survived, and the snake went DOWN.
26 crash The snake goes DOWN from (4,29) into the wall. It was told UP, but cannot turn back.
`
	if got != want {
		t.Errorf("the moments are\n%s", got)
	}
}
