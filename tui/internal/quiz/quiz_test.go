package quiz

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/frontier/frontier/reports/exam"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/games/textbook"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func prepare(t *testing.T, game games.Game, s games.Setup) *games.Fixture {
	t.Helper()
	fixture, err := Prepare(game, s)
	if err != nil {
		t.Fatal(err)
	}
	return fixture
}

func typed(t *testing.T, agent, layout string) *games.Fixture {
	return prepare(t, textbook.Game{}, games.Setup{Agents: []string{agent}, Layout: layout, Seed: 1})
}

func questions(t *testing.T, fixture *games.Fixture, count int) []*question {
	t.Helper()
	p, err := generate(t.Context(), fixture, count)
	if err != nil {
		t.Fatal(err)
	}
	return p.questions
}

func answers(t *testing.T, agent, layout string) string {
	var all []string
	for _, q := range questions(t, typed(t, agent, layout), Most) {
		all = append(all, strings.Join(q.rightAnswers(), " or "))
	}
	return strings.Join(all, ", ")
}

func TestTheTextbooksAnswers(t *testing.T) {
	for _, c := range [][3]string{
		{"astar", "romania", "Sibiu, Rimnicu Vilcea, Fagaras, Pitesti, Bucharest"},
		{"greedy", "romania", "Sibiu, Fagaras, Bucharest"},
		{"ucs", "start: S\ngoal: G\nS -> B 1\nS -> A 1\nS -> G 2\n", "A or B, A"},
		{"minimax", "two-ply", "3, 2, 2, 3"},
		{"alphabeta", "two-ply", "3, yes, no, no, 2, 3"},
		{"alphabeta", "[[3], [3, 1]]", "yes"},
		{"alphabeta:equal=false", "[[3], [3, 1]]", "no, 1, 3"},
		{"minimax", "[[0.9: 2, 0.1: 3], [0.9: 1, 0.1: 4]]", "2.1, 1.3, 2.1"},
	} {
		if got := answers(t, c[0], c[1]); got != c[2] {
			t.Errorf("%s on %q: %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

// byHand answers a question from nothing but the numbers that it shows, as a student must.
func byHand(q *question, informed bool) float64 {
	number := func(text string) float64 {
		x, _ := strconv.ParseFloat(strings.Replace(text, "∞", "Inf", 1), 64)
		return x
	}
	column := func(i int) (values []float64) {
		for _, row := range q.rows {
			values = append(values, number(row[i]))
		}
		return values
	}
	first, isMax, total := column(1), strings.Contains(q.given, "MAX node"), 0.0
	if len(q.rows[0]) > 2 {
		for i, second := range column(2) {
			if total += first[i] * second; informed {
				first[i] += second
			}
		}
	}
	switch {
	case q.form == byRow:
		return float64(slices.Index(first, slices.Min(first)))
	case q.form == byYesNo && (isMax && first[0] >= first[2] || !isMax && first[0] <= first[1]):
		return yes
	case q.form == byYesNo:
		return no
	case q.topic == "posterior":
		if _, rest, given := strings.Cut(q.given, "sums to "); given {
			total = number(strings.TrimSuffix(strings.Fields(rest)[0], "."))
		}
		i := slices.IndexFunc(q.rows, func(row []string) bool { return strings.HasSuffix(q.ask, " of "+row[0]+"?") })
		return number(strconv.FormatFloat(first[i]*number(q.rows[i][2])/total, 'g', 2, 64))
	case strings.Contains(q.given, "chance node"):
		return math.Round(100*total) / 100
	case isMax:
		return slices.Max(first)
	}
	return slices.Min(first)
}

func TestEveryGameAndLensHasAQuizForEachSeed(t *testing.T) {
	for _, game := range catalog.All() {
		for _, l := range game.Info().Lenses {
			var papers []string
			for _, seed := range []int64{7, 8, 7} {
				fixture := prepare(t, game, games.Setup{Lens: l.Lens, Seed: seed})
				text := ""
				for _, q := range questions(t, fixture, 3) {
					text += q.ask + q.reason
					given := byHand(q, q.form == byRow)
					if right, why := q.mark(given); !right {
						t.Errorf("%v: %s %s %v: %v is refused: %s", fixture.Args(), q.ask, q.given, q.rows, given, why)
					}
					if right, _ := q.mark(1.2*given + 0.02); right && q.form == byNumber && math.Abs(given+0.1) > 0.05 {
						t.Errorf("%v: %s takes anything near %v", fixture.Args(), q.ask, given)
					}
				}
				papers = append(papers, text)
			}
			if papers[0] == papers[1] || papers[0] != papers[2] {
				t.Errorf("%s through %s does not follow its seed: %q", game.Info().Name, l.Lens, papers)
			}
		}
	}
}

func TestAWrongPosteriorIsExplained(t *testing.T) {
	const model = "states: rain, dry\nprior: 0.4 0.6\ntransition:\n rain 1 0\n dry 0 1\nsensor: yes no\n rain 0.9 0.1\n dry 0.2 0.8\nevidence: yes\n"
	q := questions(t, typed(t, "bayes", model), 1)[0]
	right, slips := []string{"0.75", "3/4", "75%", "0,75", ".75"}, map[string]string{"0.36": "not yet divided", "0.4": "the prior", "0.9": "given rain", "0.76": "0.4 × 0.9 + 0.6 × 0.2"}
	if strings.HasSuffix(q.ask, "dry?") {
		right, slips = []string{"0.25", "1/4", "25%", "0,25", ".25"}, map[string]string{"0.12": "not yet divided", "0.6": "the prior", "0.2": "given dry", "0.26": "0.4 × 0.9 + 0.6 × 0.2"}
	}
	for _, text := range right {
		slips[text] = ""
	}
	for text, want := range slips {
		given, err := exam.ParseNumber(text)
		if isRight, why := q.mark(given); err != nil || isRight != (want == "") || !strings.Contains(why, want) {
			t.Errorf("%s: %v, %v, %s", text, err, isRight, why)
		}
	}
}

func TestATieIsAcceptedAndAWrongNodeExplained(t *testing.T) {
	d := uitest.Start(t, uitest.Plain(), New(typed(t, "astar", "start: S\ngoal: G\nS -> B 1\nS -> A 2\nS -> G 9\nA -> G 9\nB -> G 9\nh: A 1, B 2\n"), defaultCount))
	d.See("Which node is expanded next?", "ties to the oldest")
	d.Press("enter")
	d.See("Right. A, with f = 2 + 1 = 3, is a legal tie", "here B with f = 1 + 2 = 3")
	d.Press("enter", "down", "enter")
	d.See("Wrong. G has f = 9 + 0 = 9.", "here A with f = 2 + 1 = 3")
	d.Press("s")
	d.See("Expanded A", "step 3 /")
	d.Press("esc", "enter")
	d.See("1 of 2 right", "A, not G")
	d.Press("left", "left", "down", "enter", "left") // an answer stands
	d.See("question 1 / 2  right 1")
}

func TestWhatIsNoNumberCostsNothing(t *testing.T) {
	d := uitest.Start(t, uitest.Plain(), New(typed(t, "minimax", "[[-3, 5]]"), defaultCount))
	d.See("What value")
	d.Press("1/0", "enter")
	d.See("That is no answer yet")
	d.Press("backspace", "backspace", "backspace", "-3", "enter")
	d.See("Right.")
}

func TestNothingToAsk(t *testing.T) {
	for agent, layout := range map[string]string{"mcts": "two-ply", "bfs": "start: S\ngoal: G\nS -> G\n"} {
		if _, err := generate(t.Context(), typed(t, agent, layout), defaultCount); err == nil || !strings.Contains(err.Error(), "nothing to ask") {
			t.Errorf("%s: %v", agent, err)
		}
	}
}

func TestAQuizSurvivesAMonkey(t *testing.T) {
	for seed, layout := range []string{"romania", "dice", "pruning", "machine"} {
		d := uitest.Start(t, uitest.Colorful(), New(typed(t, "", layout), defaultCount))
		d.See("question 1")
		d.Monkey(uint64(seed), 250, "enter", "enter", "down", "up", "left", "y", "n", "1", ".", "backspace", "r")
	}
}

func TestNodesWithOneLabelAreLettered(t *testing.T) {
	all := questions(t, typed(t, "ucs:mode=tree", "start: S\ngoal: G\nS -> A 1\nS -> G 5\nA -> G 2\n"), Most)
	rows := all[len(all)-1].rows
	if len(rows) != 2 || rows[0][0] != "G (a)" || rows[1][0] != "G (b)" {
		t.Errorf("the two ways to G are listed as %q", rows)
	}
}
