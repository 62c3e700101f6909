package textbook

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
)

func load(text string) (games.Rules, error) {
	return Game{}.Load(layouts.File{Source: "p.txt", Text: text}, nil, 1)
}

// spell writes a problem out again in one plain form.
func spell(t *testing.T, text string) string {
	t.Helper()
	rules, err := load(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return spellRules(rules)
}

func spellRules(rules games.Rules) string {
	switch r := rules.(type) {
	case *graphRules:
		return spellGraph(r.graph)
	case *treeRules:
		return spellTree(r.tree, 0)
	}
	return spellModel(rules.(*modelRules).model)
}

func spellGraph(g *graph) string {
	lines := []string{"start: " + g.names[g.start]}
	for _, e := range g.edges {
		lines = append(lines, fmt.Sprint(g.names[e.From], map[bool]string{false: " - ", true: " -> "}[e.Directed], g.names[e.To], " ", e.Label))
	}
	for n, name := range g.names {
		if g.goal[n] {
			lines = append(lines, "goal: "+name)
		}
		if g.informed {
			lines = append(lines, fmt.Sprintf("h: %s %v", name, g.h[n]))
		}
		if g.at != nil {
			lines = append(lines, fmt.Sprintf("at: %s %v %v", name, g.at[n].X, g.at[n].Y))
		}
	}
	return strings.Join(lines, "\n")
}

func spellTree(t *tree, n int32) string {
	node := t.nodes[n]
	if node.kind == scene.Leaf {
		return strings.TrimSpace(fmt.Sprint(node.name, " ", node.value))
	}
	children := make([]string, len(node.children))
	for i, child := range node.children {
		if children[i] = spellTree(t, child); node.kind == scene.Chance {
			children[i] = fmt.Sprint(t.nodes[child].chance, ": ", children[i])
		}
	}
	head := node.name + map[scene.Role]string{scene.Max: " max", scene.Min: " min", scene.Chance: " chance"}[node.kind]
	if node.hasEstimate {
		head += fmt.Sprint(" h=", node.value)
	}
	return head + " [" + strings.Join(children, ", ") + "]"
}

func spellModel(m *model) string {
	rows := func(table [][]float64) string { return strings.ReplaceAll(fmt.Sprint(table), "] [", "]\n[") }
	text := fmt.Sprintf("states: %s\nprior: %v\ntransition:\n%s\nsensor: %s\n%s",
		strings.Join(m.states, ", "), m.prior, rows(m.transition), strings.Join(m.readings, ", "), rows(m.sensor))
	for i, reading := range m.evidence {
		if text += "\nevidence: " + m.readings[reading]; m.truth != nil {
			text += "\ntruth: " + m.states[m.truth[i]]
		}
	}
	return text
}

func builtIn(t testing.TB, name string) string {
	t.Helper()
	layout, err := find(name, 1)
	if err != nil {
		t.Fatal(err)
	}
	return layout.Text
}

func TestRoundTrips(t *testing.T) {
	problem := func(text string) any {
		switch rules, _ := load(text); r := rules.(type) {
		case *graphRules:
			r.graph.ranks = nil // it follows from the names, and no two functions are equal
			return r.graph
		default:
			return r
		}
	}
	names := []string{"random-graph:nodes=300", "random-tree:depth=5,branching=4,chance"}
	for _, layout := range (Game{}).Info().Layouts {
		names = append(names, layout.Name)
	}
	for _, name := range names {
		if text := builtIn(t, name); !reflect.DeepEqual(problem(text), problem(spell(t, text))) {
			t.Errorf("%s is another problem once written out as\n%s", name, spell(t, text))
		}
	}
}

func TestWaysOfTyping(t *testing.T) {
	for want, texts := range map[string][]string{
		"start: A\nA - B 5\nB - New York 2.5\nh: A 4\nh: B 2\ngoal: New York\nh: New York 0": {
			"Start = A\nGOAL new york\nA-B 5\nB -- New York: 5/2 # far\nh(A) = 4\nh(B) = 2",
			"A,B,5\nB,New York,2.5\nstart: A\ngoal: New York\nheuristic:\nA 4\nB 2",
			"start: A\ngoal: New York\nedges:\nA B 5\nB – New York (2.5)\nh: A=4; B=2",
		},
		"start: A\nA -> B 1\nB -> C 1\ngoal: B\ngoal: C":    {"start: A\ngoals: B C\nA → B\nC <- B", "directed\nA-B\nB-C\nstart A\ngoal B, C"},
		"start: I-5\nI-5 -> A-1-b 2\ngoal: A-1-b":           {"start: I-5\ngoal: A-1-b\nI-5->A-1-b 2\ndirected"},
		"A max [B min [3, -1], C min [2]]":                  {"[[3,-1],[2]]", "((3 −1) (2))", "[\n  [3, -1,],\n  [2],\n];", "max(min(3, -1), min(2))"},
		"A max [B chance [0.5: 1, 0.5: C min [2, 3]], x 4]": {"[chance [1, [2, 3]], x: 4]", "[[1/2: 1, 50%: [2, 3]], x = 4]"},
		spell(t, builtIn(t, "umbrella")): {
			"States: rain dry\nTransition matrix:\n[[0.7, 0.3],\n[0.3, 0.7]]\nSensor:\nyes no\n90% 10%\n20% 80%\nEvidence: YES yes no\nyes yes",
			"states: rain, dry\nprior: dry 1/2, rain 1/2\ntransition: dry rain\ndry: 0.7 0.3\nrain: 0.3 0.7\nsensor: yes, no\nrain .9 .1\ndry .2 .8\nevidence: yes yes no yes yes",
		},
	} {
		for _, text := range texts {
			if got := spell(t, text); !strings.EqualFold(got, want) {
				t.Errorf("%q was read as\n%s\nwant\n%s", text, got, want)
			}
		}
	}
}

func TestFaultsGetTheLineAndTheCause(t *testing.T) {
	romania, umbrella := builtIn(t, "romania"), builtIn(t, "umbrella")
	with := func(text, old, replacement string) string { return strings.Replace(text, old, replacement, 1) }
	for _, c := range [][2]string{
		{with(romania, "Sibiu 140", "Sibiu -140"), "p.txt:5: the edge from Arad to Sibiu has the negative cost -140"},
		{"start: A\ngoal: B\nA B -1", "p.txt:3: the edge from A to B has the negative cost -1"},
		{with(romania, "goal: Bucharest", "goal: Bukarest"), `p.txt:3: unknown node "Bukarest"; did you mean "Bucharest"?`},
		{with(romania, "Arad - Zerind", "Arad - Zerid"), `p.txt:7: the node "Zerid" has no h; did you mean "Zerind"?`},
		{with(romania, "Giurgiu 77", "Paris 77"), `p.txt:31: unknown node "Paris"`},
		{with(romania, "Sibiu 140", "Sibiu"), `p.txt:5: the edge "Arad - Sibiu" has no cost`},
		{with(romania, "Sibiu 140", "Sibiu 1,5"), "p.txt:5: cannot tell the node from the cost"},
		{with(romania, "Sibiu 140", "Sibiu NaN"), "p.txt:5: the cost must be a number"},
		{with(romania, "start: Arad", ""), "p.txt: the graph has no start"},
		{"start: A\ngoal: B\nA - B 1\nB - A 2", "p.txt:4: the edge from B to A already costs 1, on line 3"},
		{"start: A\ngoal: B\nA B 1\ndirected", `p.txt:4: "directed" holds for the edges below it`},
		{"directed\nA B 1\nundirected\nstart: A\ngoal: B", `p.txt:3: "undirected" holds for the edges below it`},
		{with(umbrella, "0.7  0.3", "0.7"), "p.txt:7: the transition row for rain has 1 number but needs 2"},
		{with(umbrella, "0.2  0.8", "0.2 0.7 0.1"), "p.txt:12: the sensor row for dry has 3 numbers but needs 2"},
		{with(umbrella, "0.9  0.1", "0.9 0.2"), "p.txt:11: the probabilities of the sensor row for rain sum to 1.1, not 1"},
		{with(umbrella, "0.5 0.5", "0.5 0.4"), "p.txt:4: the probabilities of the prior sum to 0.9, not 1"},
		{with(umbrella, "0.5 0.5", "1.5 -0.5"), "p.txt:4: 1.5 is not a probability"},
		{with(umbrella, "yes, no", "yes, maybe"), `p.txt:14: unknown reading "maybe"`},
		{umbrella + "truth: rain", "p.txt:15: the truth has 1 state for 5 readings"},
		{"[\n[0.5: 1, 0.4: 2]]", "p.txt:2: the probabilities of this chance node sum to 0.9, not 1"},
		{"[[1,2],\n[3,4]", "p.txt:1: a [ on this line is never closed"},
		{"[[1,2],\n[]]", "p.txt:2: [] is a node without children"},
		{"[1,\n2,x]", `p.txt:2: "x" is no number`},
		{strings.Repeat("[", 5000), "p.txt:1: the tree is more than 100 levels deep"},
		{"\n\x1b[32mstart: A", "p.txt:2: the line holds a terminal's escape codes"},
		{"# nothing", "p.txt: there is no problem in it"},
	} {
		if _, err := load(c[0]); err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("got %v, want %s", err, c[1])
		}
	}
}

func FuzzGraph(f *testing.F) { fuzz(f, "detour", "inconsistent") }
func FuzzTree(f *testing.F)  { fuzz(f, "two-ply", "dice", "horizon") }
func FuzzModel(f *testing.F) { fuzz(f, "umbrella", "machine") }

// fuzz holds that any text is refused as bad input, or else can be played and drawn.
// Its seeds are some layouts, each of them with one byte missing, and the samples of their kind.
func fuzz(f *testing.F, names ...string) {
	for _, name := range names {
		text := builtIn(f, name)
		f.Add(text)
		for i := range len(text) {
			f.Add(text[:i] + text[i+1:])
		}
	}
	for _, s := range samples(f) {
		if kindOfText(s.text) == kindOfText(builtIn(f, names[0])) {
			f.Add(s.text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		fixture, err := games.Prepare(Game{}, games.Setup{Layout: "#\n" + text})
		if err != nil {
			if _, refused := errors.AsType[*input.Error](err); !refused {
				t.Fatal(err)
			}
			return
		}
		result, err := fixture.Run(t.Context(), games.Conduct{})
		if p := result.Players[0]; err != nil || p.Outcome == games.Failed || strings.Contains(fmt.Sprint(p.Score, p.Curves), "NaN") {
			t.Fatalf("%+v, %v", p, err)
		}
		places := map[scene.Point]bool{}
		for _, n := range fixture.Rules.Start(nil).Scene().Network.Nodes {
			if places[n.At] || math.IsNaN(n.At.X+n.At.Y) {
				t.Fatalf("%s is at %v, which is no place of its own", n.Name, n.At)
			}
			places[n.At] = true
		}
	})
}
