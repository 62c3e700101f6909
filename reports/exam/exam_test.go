package exam

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/games/textbook"
	"github.com/frontier/frontier/layouts/input"
)

func sheetsOf(t testing.TB, s games.Setup, count int) ([]Sheet, error) {
	setter, err := NewSetter(t.Context(), textbook.Game{}, s)
	if err != nil {
		return nil, err
	}
	return setter.Sheets(t.Context(), 1, count)
}

func on(layout, agent string) games.Setup {
	return games.Setup{Layout: layout, Agents: []string{agent}, Seed: 1}
}

func sheetOn(t testing.TB, layout, agent string) Sheet {
	t.Helper()
	sheets, err := sheetsOf(t, on(layout, agent), 1)
	if err != nil {
		t.Fatal(err)
	}
	return sheets[0]
}

func key(q *Question) (answers []string) {
	for _, field := range q.Form.Fields {
		answers = append(answers, field.Answer)
	}
	return answers
}

func marked(t testing.TB, q *Question, answers ...string) Verdict {
	t.Helper()
	v, err := q.Mark(answers)
	if err != nil {
		t.Fatalf("%q: %v", answers, err)
	}
	return v
}

// shown returns the sentence of the stepper where a verdict opens it.
func shown(t *testing.T, v Verdict) string {
	t.Helper()
	recordings, err := record(t.Context(), v.Fixture, mostReadings, 0)
	if err != nil {
		t.Fatal(err)
	}
	step := v.Step
	for _, r := range recordings {
		if step <= r.StepAt(r.Len()) {
			return r.Line(r.End(step), false).Sentence
		}
		step -= r.StepAt(r.Len())
	}
	return ""
}

// The numbers are those of Russell and Norvig's figures on A*, on alpha-beta, and of their section on filtering.
func TestTheWorkedSolutionsHaveTheBooksNumbers(t *testing.T) {
	for layout, wants := range map[string][]string{
		"romania": {
			"Order: Arad, Sibiu, Rimnicu Vilcea, Fagaras, Pitesti, Bucharest. Path: Arad, Sibiu, Rimnicu Vilcea, Pitesti, Bucharest, which costs 418.",
			"1 Arad (366=0+366) Sibiu (393=140+253), Timisoara (447=118+329), Zerind (449=75+374).",
			"2 Sibiu (393=140+253) Rimnicu Vilcea (413=220+193), Fagaras (415=239+176), Timisoara (447=118+329), Zerind (449=75+374), Oradea (671=291+380).",
			"Pitesti (417=317+100), Timisoara (447=118+329), Zerind (449=75+374), Bucharest (450=450+0), Craiova (526=366+160)",
			"6 Bucharest (418=418+0)", "h is admissible", "h is consistent",
		},
		"two-ply":  {"The root is worth 3. MAX moves to B. Pruned leaves: c2, c3.", "B -∞ ∞ 3 min(3, 12, 8)", "C 3 ∞ 2 ", "D 3 ∞ 2 min(14, 5, 2)"},
		"umbrella": {"1: yes rain 0.5 0.818 ", "dry 0.5 0.182 ", "2: yes rain 0.627 0.883 ", "dry 0.373 0.117 "},
	} {
		solution := strings.Join(strings.Fields(sheetsText([]Sheet{sheetOn(t, layout, "")}, true)), " ")
		for _, want := range wants {
			if !strings.Contains(solution, want) {
				t.Errorf("%s lacks %q in %s", layout, want, solution)
			}
		}
	}
}

func TestTheFirstMistakeIsExplainedAndShown(t *testing.T) {
	const diamond = "start: S\ngoal: G\nS -> B 1\nS -> A 1\nA -> G 3\nB -> G 3\n"
	for _, c := range []struct {
		layout, agent, answers string
		question               int
		marks, says, stepper   string
	}{
		{"romania", "astar", "arad si rim f p|Arad-Sibiu-Rimnicu Vilcea-Pitesti-Bucharest", 0, "rr", "costs 418", "Bucharest"},
		{"romania", "astar", "A S R F B|A S F B", 0, "w.", "Node 5 is Pitesti, with the lowest f, 417=317+100. Bucharest waits with f = 450=450+0. A goal waits", "Pitesti"},
		{"romania", "astar", "A S R F P B|A S F B", 0, "rw", "reached Bucharest from Pitesti, not from Fagaras", "Bucharest"},
		{"romania", "astar", "A S A|", 0, "w.", "Arad was taken as node 1", "Rimnicu"},
		{"romania", "astar", "A S|", 0, "w.", "The order stops too soon. Node 3 is Rimnicu Vilcea", "Rimnicu"},
		{diamond, "ucs", "SABG|SAG", 0, "rr", "S, A, G", "G"},
		{diamond, "ucs", "SABG|SBG", 0, "rw", "reached G from A, not from B", "Took G"},
		{diamond, "ucs", "SAG|SAG", 0, "w.", "Node 3 is B", "B: its g"},
		{diamond, "ucs:ties=oldest", "SABG|SAG", 0, "w.", "A ties with it, but successors are generated in the order of the table", "B"},
		{"start: S\ngoal: G\nS -> B 0.3\nS -> C 0.1\nC -> A 0.2\nA -> G 1\n", "ucs:ties=alphabetical", "SCABG|SCAG", 0, "rr", "1.3", "G"},
		{"inconsistent", "astar", "yes|no, A to C", 1, "rr", "h(A) = 4 > 1 + 0", "A"},
		{"inconsistent", "astar", "yes|yes", 1, "rw", "h is not consistent: h(A) = 4 > 1 + 0 = c(A, C) + h(C)", "A"},
		{"inconsistent", "astar", "no A|yes", 1, "w.", "That shows nothing: h(A) = 4 ≤ 4", "A"},
		{"two-ply", "alphabeta", "-inf|inf|3|-∞|+∞|3|3|inf|<=2|3|inf|2|C3 c2", 0, "rrrrrrrrrrrrr", "worth 3", ""},
		{"two-ply", "alphabeta", "-inf|inf|3|-inf|inf|3|3|inf|2|3|inf|2|c2 c3 d3", 0, "rr.rrrrrrrr.w", "d3 is not pruned. Before d3, D has 5 > α = 3", "d3"},
		{"two-ply", "alphabeta", "-inf|inf|3|-inf|inf|3|3|inf|2|3|inf|2|c3", 0, "rr.rrrrr....w", "c2 is pruned too. After c1, C has 2 ≤ α = 3", "C"},
		{"two-ply", "alphabeta", "-inf|inf|3|-inf|inf|3|-inf|inf|2|3|inf|2|", 0, "rr.rrrw......", "α = 3: MAX already has 3 at A, by way of B", "C"},
		{"two-ply", "minimax", "12|12|6|14", 0, ".w..", "min(3, 12, 8) = 3. 12 is what the other player would take", "B"},
		{"dice", "minimax", "2.1|2.1|2|3|1.4|7|0", 0, "rrrrrrr", "safe", ""},
		{"umbrella", "", "1/2|50%|9/11|0.18|0.63|0.37|0.88|0.12|0.65|0.35|0.19|0.81|0.38|0.62|0.73|0.27|0.59|0.41|0.87|0.13", 0, strings.Repeat("r", 20), "Every", "0.867"},
		{"umbrella", "", ".5|.5|.45|.1" + strings.Repeat("|", 16), 0, "rrw" + strings.Repeat(".", 17), "not yet divided", "0.818"},
		{"umbrella", "", ".5|.5|.818|.182|.818" + strings.Repeat("|", 15), 0, "rrrrw" + strings.Repeat(".", 15), "before the state has moved", "0.627"},
	} {
		v := marked(t, sheetOn(t, c.layout, c.agent).Questions[c.question], strings.Split(c.answers, "|")...)
		marks := ""
		for _, mark := range v.Marks {
			marks += string(".rw"[mark])
		}
		if sentence := shown(t, v); marks != c.marks || !strings.Contains(v.Explanation, c.says) || !strings.Contains(sentence, c.stepper) {
			t.Errorf("%s, %s: marked %s, saying %q, and opens at %q", c.agent, c.answers, marks, v.Explanation, sentence)
		}
	}
}

func TestWhatCannotBeReadIsNoMistake(t *testing.T) {
	romania := sheetOn(t, "romania", "astar").Questions
	for want, c := range map[string]struct {
		q       *Question
		answers []string
	}{
		"no node is named Paris": {romania[0], []string{"Arad", "Arad Paris"}},
		"begin with yes or no":   {romania[1], []string{"yes", "maybe"}},
		"the two ends":           {romania[1], []string{"yes", "no"}},
		"type a number":          {sheetOn(t, "[[1,2]]", "minimax").Questions[0], []string{"1", "one"}},
	} {
		_, err := c.q.Mark(c.answers)
		if unreadable, is := errors.AsType[*Unreadable](err); !is || unreadable.Field != 1 || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q of the second field", c.answers, err, want)
		}
	}
}

func TestSheetsDifferButAreAboutEquallyHard(t *testing.T) {
	const count = 24
	sheets, err := sheetsOf(t, games.Setup{Seed: 1}, count)
	if err != nil {
		t.Fatal(err)
	}
	problems := map[string]bool{}
	heuristics := map[string]int{}
	var lengths []int
	for _, sheet := range sheets {
		for _, q := range sheet.Questions {
			problems[q.Fixture.Layout.Text] = true
			if v := marked(t, q, key(q)...); !v.Right() || v.Good != v.Total {
				t.Errorf("seed %d: the key to %s is marked %d of %d: %s", sheet.Seed, q.Title, v.Good, v.Total, v.Explanation)
			}
			if marked(t, q, make([]string, len(q.Form.Fields))...).Right() {
				t.Errorf("seed %d: a blank answer to %s is right", sheet.Seed, q.Title)
			}
		}
		order, path := strings.Count(key(sheet.Questions[0])[0], ","), strings.Count(key(sheet.Questions[0])[1], ",")
		pruned := key(sheet.Questions[2])[45]
		if order < path+2 || !strings.Contains(pruned, ",") {
			t.Errorf("seed %d is trivial: %q, and the leaves %s are pruned", sheet.Seed, key(sheet.Questions[0]), pruned)
		}
		lengths = append(lengths, order+1)
		heuristics[key(sheet.Questions[1])[0][:1]+key(sheet.Questions[1])[1][:1]]++
	}
	if len(problems) != 4*count || len(heuristics) != 3 || slices.Max(lengths)-slices.Min(lengths) > 4 {
		t.Errorf("%d different problems, the heuristics %v, and orders of %v nodes", len(problems), heuristics, lengths)
	}
	setter, _ := NewSetter(t.Context(), textbook.Game{}, games.Setup{Seed: 17})
	if own, _ := setter.Sheet(t.Context(), 17); Repeats([]Sheet{own, sheets[16]}) != 1 {
		t.Error("the exam of seed 17 is not the 17th sheet")
	}
}

func TestEveryAlgorithmHasAGeneratedExam(t *testing.T) {
	for _, agent := range strings.Fields("dfs bfs ucs greedy ids idastar astar:mode=tree bfs:goal=generation minimax expectimax alphabeta:equal=false hminimax:order=false,deepen=false") {
		if q := sheetOn(t, "", agent).Questions[0]; !marked(t, q, key(q)...).Right() {
			t.Errorf("%s: the key %q is marked wrong", agent, key(q))
		}
	}
}

func TestWhatCannotBeSetIsRefusedWithTheCause(t *testing.T) {
	for want, s := range map[string]games.Setup{
		"too long to work on paper":  on("romania", "dfs:mode=tree"),
		"more than 130 nodes":        on("random-tree:depth=9", ""),
		"order=false,deepen=false":   on("horizon", "hminimax"),
		"play-outs at random":        on("two-ply", "mcts"),
		"particles at random":        on("umbrella", "particle"),
		"too easy":                   on("random-graph:nodes=3", ""),
		"impossible under its model": on("states: a, b\nprior: 1 0\ntransition:\n a 1 0\n b 0 1\nsensor: x y\n a 1 0\n b 0 1\nevidence: x, y\n", ""),
	} {
		_, err := sheetsOf(t, s, 1)
		if _, is := errors.AsType[*input.Error](err); !is || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal that says %q", err, want)
		}
	}
	if _, err := sheetsOf(t, on("romania", ""), 2); err == nil || !strings.Contains(err.Error(), "the same under every seed") {
		t.Errorf("two sheets on one problem: %v", err)
	}
	pacman, _ := catalog.All().Find("pacman")
	if _, err := NewSetter(t.Context(), pacman, games.Setup{}); err == nil || !strings.Contains(err.Error(), "use the game textbook") {
		t.Errorf("an exam on Pacman: %v", err)
	}
}

func TestASheetHasATableWhereItsFigureWouldNotDo(t *testing.T) {
	for _, c := range []struct {
		layout, agent string
		table         bool
	}{
		{"romania", "astar", false}, {"romania", "dfs:ties=newest", true}, {"random-graph:nodes=30,seed=1", "bfs", true},
		{"random-tree:depth=3,branching=3,seed=1", "", false}, {"random-tree:depth=6,seed=1", "", true},
	} {
		if asked := sheetOn(t, c.layout, c.agent).Questions[0].asked(); (asked.Beside != nil) != c.table {
			t.Errorf("%s on %s has the tables %v", c.agent, c.layout, asked.Beside)
		}
	}
}

func TestFilesKeepNamesAsTextAndReplaceOnlyOurOwn(t *testing.T) {
	sheets := []Sheet{sheetOn(t, "start: \"<b>S\"\ngoal: G\n\"<b>S\" -> G 4711\n", "ucs")}
	path := filepath.Join(t.TempDir(), "new", "exam.html")
	for range 2 {
		files, err := FilesAt(path)
		if err == nil {
			err = files.Save(t.Context(), sheets)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	solutions := strings.Replace(path, "exam.html", "exam-solutions.html", 1)
	sheet, _ := os.ReadFile(path)
	solution, _ := os.ReadFile(solutions)
	if bytes.Contains(slices.Concat(sheet, solution), []byte("<b>")) || !bytes.Contains(sheet, []byte("&lt;b&gt;S")) || !bytes.Contains(sheet, []byte("<svg")) {
		t.Errorf("a name is markup, or the figure is missing:\n%s", sheet)
	}
	if answer := []byte("which costs 4711"); bytes.Contains(sheet, answer) || !bytes.Contains(solution, answer) {
		t.Error("the answer is on the sheet, or not in the solution")
	}
	if err := os.WriteFile(solutions, bytes.Replace(solution, []byte("Worked"), []byte("My own"), 1), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := FilesAt(path); err == nil || !strings.Contains(err.Error(), "exam-solutions.html: this file is not an exam as Frontier wrote it") {
		t.Errorf("an edited solution would be replaced: %v", err)
	}
}
