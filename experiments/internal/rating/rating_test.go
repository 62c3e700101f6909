package rating

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTwoPlayersFollowTheOdds(t *testing.T) {
	// 3 to 1 is 400 log10(3) = 190.8 points, with a standard error of 1/sqrt(n p q) in log odds.
	lead, margin := New(2, []Pair{{A: 0, B: 1, Wins: 30000, Losses: 10000}}).Lead(0, 1)
	if want := 1.96 * 173.72 / math.Sqrt(40000*0.75*0.25); math.Abs(lead-190.85) > 0.05 || math.Abs(margin-want) > 0.01 {
		t.Errorf("got %v ± %v, want 190.85 ± %v", lead, margin, want)
	}
}

func TestAChainOfWhitewashesStaysFiniteAndInOrder(t *testing.T) {
	for _, size := range []struct{ players, games int }{{2, 1}, {5, 1_000_000}, {200, 10}} {
		var pairs []Pair
		for a := range size.players {
			for b := range a {
				pairs = append(pairs, Pair{A: a, B: b, Wins: size.games})
			}
		}
		f, below := New(size.players+1, pairs), math.Inf(-1) // and one that has not played
		for i := range size.players + 1 {
			rating, margin := f.Rating(i)
			if !(math.Abs(rating) < 1e6 && margin > 0 && margin < 1e6) || rating <= below && i < size.players {
				t.Fatalf("%+v: player %d has %v ± %v, after %v", size, i, rating, margin, below)
			}
			below = rating
		}
	}
}

// simulation plants ratings, and plays games by them.
type simulation struct {
	name           string
	players, games int
	fixed          int     // if not 0, all meet only so many
	draws          float64 // between equals
}

func (s simulation) play(random *rand.Rand) (planted []float64, pairs []Pair) {
	var sum float64
	for i := range s.players {
		planted = append(planted, 150*random.NormFloat64())
		sum += planted[i]
	}
	for a := range planted {
		planted[a] -= sum / float64(s.players)
	}
	return planted, s.playBy(planted, random)
}

func (s simulation) playBy(planted []float64, random *rand.Rand) (pairs []Pair) {
	for a := range planted {
		for b := range a {
			if s.fixed > 0 && (b >= s.fixed || a < s.fixed) {
				continue
			}
			pair, p := Pair{A: a, B: b}, 1/(1+math.Pow(10, (planted[b]-planted[a])/400))
			draw := s.draws * 4 * p * (1 - p)
			for range s.games {
				switch x := random.Float64(); {
				case x < draw:
					pair.Draws++
				case x < p+draw/2:
					pair.Wins++
				default:
					pair.Losses++
				}
			}
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

func TestIntervalsCoverPlantedRatingsAsOftenAsTheyClaim(t *testing.T) {
	const ratings = 4000
	for _, s := range []simulation{
		{name: "4 agents, 10 games a pair", players: 4, games: 10},
		{name: "30 agents, 2 games a pair", players: 30, games: 2},
		{name: "10 agents, 20 games a pair, many draws", players: 10, games: 20, draws: 0.45},
		{name: "20 agents against 3, 10 games a pair", players: 23, games: 10, fixed: 3},
		{name: "10 agents, 400 games a pair", players: 10, games: 400},
	} {
		random := rand.New(rand.NewPCG(7, 7))
		var n, covered, leads, squares float64
		for n < ratings {
			planted, pairs := s.play(random)
			f := New(s.players, pairs)
			for i, truth := range planted {
				rating, margin := f.Rating(i)
				if n, squares = n+1, squares+(rating-truth)*(rating-truth); math.Abs(rating-truth) <= margin {
					covered++
				}
				j := (i + 1) % s.players
				if lead, margin := f.Lead(i, j); math.Abs(lead-truth+planted[j]) <= margin {
					leads++
				}
			}
		}
		miss := math.Sqrt(squares / n)
		t.Logf("%s: ratings covered %.1f%%, leads %.1f%%, off by %.0f points", s.name, 100*covered/n, 100*leads/n, miss)
		if math.Abs(covered/n-0.95) > 0.02 || math.Abs(leads/n-0.95) > 0.02 || s.games == 400 && miss > 10 {
			t.Errorf("%s: the intervals do not cover 95%%, or many games do not find the ratings", s.name)
		}
	}
}

// Each pair plays one game in each seating, and then the same two games four times more.
func TestRepeatedGamesDoNotNarrowTheIntervals(t *testing.T) {
	const repeats, tournaments = 5, 200
	s := simulation{players: 20, games: 1}
	for marked, want := range map[bool][2]float64{true: {0.92, 0.98}, false: {0, 0.7}} {
		random := rand.New(rand.NewPCG(7, 7))
		covered := 0.0
		for range tournaments {
			planted, pairs := s.play(random)
			pairs = append(pairs, s.playBy(planted, random)...)
			for i := range pairs {
				pairs[i].Wins *= repeats
				pairs[i].Losses *= repeats
				pairs[i].Repeated = marked
			}
			f := New(s.players, pairs)
			for i, truth := range planted {
				rating, margin := f.Rating(i)
				if math.Abs(rating-truth) <= margin {
					covered++
				}
			}
		}
		share := covered / float64(tournaments*s.players)
		t.Logf("marked as repeated: %v; covered %.1f%%", marked, 100*share)
		if share < want[0] || share > want[1] {
			t.Errorf("marked as repeated: %v; the intervals cover %.1f%%", marked, 100*share)
		}
	}
}
