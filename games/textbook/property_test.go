package textbook

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// reading is a problem in one plain form, or empty if it is refused.
func reading(t *testing.T, text string) string {
	t.Helper()
	rules, err := load(text)
	if err != nil {
		return ""
	}
	if r, ok := rules.(*graphRules); ok {
		return fmt.Sprint(r.graph.names, spellGraph(r.graph))
	}
	return spell(t, text)
}

var (
	wordOrNumber = regexp.MustCompile(`[\pL_][\pL\pM\d_]*|\d+(?:\.\d+)?`)
	// freeText is where a sample may hold any word: a comment, a variable, the titles of columns, a symbol for any node.
	freeText = regexp.MustCompile(`(?m)#.*|^\s*(?:\d[.)] |\w+ = |digraph .*|Abfahrt.*|from,to.*|to,from.*|Source.*|state\s|Sensor model.*)|` +
		`\| From .*|"from",.*|from/to\t\w+|^[;\t ]+(?:rain;dry|dry\train|1 2|0 1|1 2 3)$|\| Weather |\| City .*|h\(n\)|X_t(?:-1)?`)
)

// Changing any word or number of an accepted problem, or adding one, changes what is read or gets it refused.
func TestEveryTokenCounts(t *testing.T) {
	all := samples(t)
	for _, name := range []string{"inconsistent", "horizon", "dice", "machine"} {
		all = append(all, sample{name: name, text: builtIn(t, name)})
	}
	for _, s := range all {
		before := reading(t, s.text)
		if before == "" {
			continue
		}
		free := freeText.FindAllStringIndex(s.text, -1)
		for _, at := range wordOrNumber.FindAllStringIndex(s.text, -1) {
			if slices.ContainsFunc(free, func(span []int) bool { return span[0] <= at[0] && at[0] < span[1] }) {
				continue
			}
			word, other := s.text[at[0]:at[1]], "Zed"
			if isNumber(word) {
				other = "77"
			}
			for _, changed := range []string{other, word + " Zed", word + " 77", "Zed " + word, "77 " + word, word + ", Zed", word + ", 77"} {
				text := s.text[:at[0]] + changed + s.text[at[1]:]
				if reading(t, text) == before {
					t.Errorf("%s reads the same with %q for %q on line %d", s.name, changed, word, strings.Count(s.text[:at[0]], "\n")+1)
				}
			}
		}
	}
}

type testEdge struct {
	from, to string
	cost     float64
}

// Names that are also headings, units, columns or parts of each other.
var awkwardNames = []string{"S", "G", "H", "A", "B", "C", "D", "U", "V", "X", "W", "G2", "AT", "New York", "York", "Cluj-Napoca", "Room 1", "Room 2", "Iași", "End", "Target"}

func eachEdge(header, format string) func([]testEdge) string {
	return func(edges []testEdge) string {
		text := header
		for _, e := range edges {
			text += fmt.Sprintf(format+"\n", e.from, e.to, e.cost)
		}
		return text
	}
}

func eachNode(whole, row, item string) func([]testEdge) string {
	return func(edges []testEdge) string {
		items := map[string][]string{}
		for _, e := range edges {
			items[e.from] = append(items[e.from], fmt.Sprintf(item, e.to, e.cost))
		}
		rows := ""
		for _, from := range slices.Sorted(maps.Keys(items)) {
			rows += fmt.Sprintf(row+"\n", from, strings.Join(items[from], ", "))
		}
		return fmt.Sprintf(whole, rows)
	}
}

var graphForms = []func([]testEdge) string{
	eachEdge("", "%s -> %s %v"), eachEdge("", "• %s → %s (%v)"), eachEdge("", "%[2]s ← %[1]s: %[3]v"), eachEdge("", "- %s -> %s cost %v"),
	eachEdge("directed\n", "%s,%s,%v"), eachEdge("directed\nfrom\tto\tcost\n", "%s\t%s\t%v"), eachEdge("directed\n", "('%s', '%s', %v),"),
	eachEdge("directed\n| Cost | From | To |\n|---|---|---|\n", "| %[3]v | %[1]s | %[2]s |"),
	func(edges []testEdge) string {
		return strings.ReplaceAll(eachEdge("directed\nfrom;to;cost\n", "%s;%s;%v")(edges), ".", ",")
	},
	eachNode("%s", "%s: %s", "%s(%v)"), eachNode("%s", "%s: %s", "%s %v"), eachNode("%s", "%s -> %s", "(%s, %v)"),
	eachNode("graph = {\n%s}\n", "'%s': {%s},", "'%s': %v"), eachNode("graph = {\n%s}\n", "%q: [%s],", "(%q, %v)"),
}

func TestAnyGraphReadsBackFromAnyForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(rapid.SampledFrom(awkwardNames), 2, 7, rapid.ID).Draw(t, "names")
		var edges []testEdge
		want := map[[2]string]float64{}
		for i, to := range names[1:] { // every node can be reached
			for _, from := range []string{rapid.SampledFrom(names[:i+1]).Draw(t, "from"), rapid.SampledFrom(names).Draw(t, "other")} {
				if _, twice := want[[2]string{from, to}]; !twice && from != to {
					cost := float64(rapid.IntRange(0, 40).Draw(t, "cost")) / 2
					edges, want[[2]string{from, to}] = append(edges, testEdge{from, to, cost}), cost
				}
			}
		}
		for _, form := range graphForms {
			text := "start: " + names[0] + "\ngoal: " + names[len(names)-1] + "\n" + form(edges)
			rules, err := load(text)
			if err != nil {
				t.Fatalf("%v in\n%s", err, text)
			}
			g, got := rules.(*graphRules).graph, map[[2]string]float64{}
			for n, steps := range g.steps {
				for _, step := range steps {
					got[[2]string{g.names[n], g.names[step.State]}] = step.Cost
				}
			}
			if !maps.Equal(got, want) || g.informed || g.names[g.start] != names[0] {
				t.Fatalf("read %v from\n%s", got, text)
			}
		}
	})
}

// testTree is a tree in each of its forms, and its value by minimax.
type testTree struct {
	name                                         string
	list, lisp, forest, nested, outline, defined string
	value                                        float64
}

func growTree(t *rapid.T, name string, depth int) testTree {
	margin := strings.Repeat("  ", depth)
	if depth == 3 || depth > 1 && rapid.Bool().Draw(t, "leaf") {
		value := float64(rapid.IntRange(-20, 20).Draw(t, "value")) / 2
		text := strconv.FormatFloat(value, 'g', -1, 64)
		return testTree{name, text, text, "[" + text + "]", fmt.Sprintf("'%s': %s", name, text), margin + text + "\n", name + " = " + text + "\n", value}
	}
	var all testTree
	var values []float64
	for i := range rapid.IntRange(2, 3).Draw(t, "children") {
		child := growTree(t, name+strconv.Itoa(i), depth+1)
		all.name += " " + child.name
		all.list += child.list + ", "
		all.lisp += " " + child.lisp
		all.forest += " " + child.forest
		all.nested += child.nested + ", "
		all.outline += child.outline
		all.defined += child.defined
		values = append(values, child.value)
	}
	value := slices.Max(values)
	if depth%2 == 1 {
		value = slices.Min(values)
	}
	return testTree{
		name, "[" + all.list + "]", "(" + name + all.lisp + ")", "[" + name + all.forest + "]", "'" + name + "': {" + all.nested + "}",
		margin + name + "\n" + all.outline, name + ":" + all.name + "\n" + all.defined, value,
	}
}

func TestAnyTreeHasItsValueInAnyForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := growTree(t, "N", 0)
		for _, text := range []string{tree.list, tree.lisp, tree.forest, "{" + tree.nested + "}", tree.outline, tree.defined} {
			rules, err := load(text)
			if err != nil {
				t.Fatalf("%v in\n%s", err, text)
			}
			if got := rules.(*treeRules).values[0]; got != tree.value {
				t.Fatalf("the value is %v, want %v, of\n%s", got, tree.value, text)
			}
		}
	})
}
