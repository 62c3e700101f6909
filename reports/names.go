package reports

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/xslices"
)

// longName is the most letters of a submission's name that are always written out.
const longName = 32

var nameWords = regexp.MustCompile(`[\pL\pN]+`)

// abbreviations returns what replaces, in any text, the long names of submissions with the words
// that tell them apart. A platform's download gives each the course, the task and more.
func abbreviations(r *experiments.Results) *strings.Replacer {
	var long []string
	uses := map[string]int{}
	for _, name := range r.Submissions {
		if name = plain(name); textWidth(name) > longName {
			long = append(long, name)
			for _, word := range slices.Compact(slices.Sorted(slices.Values(nameWords.FindAllString(name, -1)))) {
				uses[word]++
			}
		}
	}
	slices.SortStableFunc(long, func(a, b string) int { return len(b) - len(a) }) // as one may begin another
	shared := func(word string) bool { return 2*uses[word] > len(long) }
	short := make([]string, len(long))
	owners := map[string]int{}
	for i, name := range long {
		short[i] = withoutWords(name, shared)
		owners[short[i]]++
	}
	var pairs []string
	for i, name := range long {
		if owners[short[i]] > 1 || short[i] == "…" {
			short[i] = name
		}
		pairs = append(pairs, name, short[i])
	}
	return strings.NewReplacer(pairs...)
}

// withoutWords puts an ellipsis in place of each run of unwanted words.
func withoutWords(name string, unwanted func(word string) bool) string {
	var kept strings.Builder
	end := 0
	dropping := false
	for _, at := range nameWords.FindAllStringIndex(name, -1) {
		word := name[at[0]:at[1]]
		switch {
		case unwanted(word) && !dropping:
			kept.WriteString("…")
		case unwanted(word):
		case dropping:
			kept.WriteString(word)
		default:
			kept.WriteString(name[end:at[1]])
		}
		dropping = unwanted(word)
		end = at[1]
	}
	return kept.String()
}

func abbreviateFigures(figures []Figure, short *strings.Replacer) {
	for i := range figures {
		f := &figures[i]
		texts := []*string{&f.Title, &f.Heading, &f.Caption, &f.Method, &f.agent}
		for n := range f.places {
			texts = append(texts, &f.places[n])
		}
		for n := range f.Series {
			s := &f.Series[n]
			texts = append(texts, &s.Name, &s.agent)
			for m := range s.Points {
				texts = append(texts, &s.Points[m].Label)
			}
		}
		for _, text := range texts {
			*text = short.Replace(*text)
		}
	}
}

// cutApart cuts names to size so that no two that differ read alike. Those that would are cut
// again without what they share, and as a last resort are numbered.
func cutApart(names []string, cut func(string) string) []string {
	cutNames := xslices.Map(names, cut)
	for _, alike := range clashes(names, cutNames) {
		for n, core := range cores(names, alike) {
			cutNames[alike[n]] = cut(core)
		}
	}
	for _, alike := range clashes(names, cutNames) {
		for n, i := range alike {
			cutNames[i] += " (" + strconv.Itoa(n+1) + ")"
		}
	}
	return cutNames
}

// clashes returns the indices of each set of different names that were cut alike.
func clashes(names, cutNames []string) (sets [][]int) {
	places := map[string][]int{}
	for i, name := range cutNames {
		places[name] = append(places[name], i)
	}
	for _, set := range places {
		if slices.ContainsFunc(set, func(i int) bool { return names[i] != names[set[0]] }) {
			sets = append(sets, set)
		}
	}
	return sets
}

// cores returns some of the names without the start and the end that they share, but for a few letters.
func cores(names []string, chosen []int) []string {
	const context = 6
	first := []rune(names[chosen[0]])
	head, tail := len(first), len(first)
	for _, i := range chosen {
		name := []rune(names[i])
		head = sharedStart(first[:head], name)
		tail = sharedStart(reversed(first)[:tail], reversed(name))
	}
	head, tail = max(head-context, 0), max(tail-context, 0)
	var all []string
	for _, i := range chosen {
		name := []rune(names[i])
		core := string(name[head:max(head, len(name)-tail)])
		if head > 0 {
			core = "…" + core
		}
		if tail > 0 {
			core += "…"
		}
		all = append(all, core)
	}
	return all
}

func sharedStart(a, b []rune) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func reversed(letters []rune) []rune {
	letters = slices.Clone(letters)
	slices.Reverse(letters)
	return letters
}

// oneLine returns what takes the middle out of a name that has too many letters.
func oneLine(most int) func(string) string {
	return func(name string) string {
		letters := []rune(name)
		if len(letters) <= most {
			return name
		}
		return string(letters[:most/2]) + "…" + string(letters[len(letters)-(most-1)/2:])
	}
}

// wrapped returns what breaks a name into at most so many lines.
func wrapped(width, most int) func(string) string {
	return func(name string) string { return strings.Join(wrap(name, width, most), "\n") }
}
