package code

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func TestColours(t *testing.T) {
	source := []string{`def walk(x):  # if "so"`, `    """Goes`, `    for ever."""`, `    return x.max + len('a#\'b') * 2.5, None`}
	lines := colour(source, false)
	for _, c := range []struct {
		line int
		text string
		want ui.Style
	}{
		{0, "def", keywordStyle}, {0, "walk", ui.Heading}, {0, `# if "so"`, ui.Quiet}, {2, "for ever", stringStyle}, {3, "return", keywordStyle},
		{3, "max", ui.Plain}, {3, "len", builtInStyle}, {3, `'a#\'b'`, stringStyle}, {3, "2.5", numberStyle}, {3, "None", numberStyle},
	} {
		at := strings.Index(source[c.line], c.text)
		for _, g := range lines[c.line][at : at+len(c.text)] {
			if g.style != c.want {
				t.Errorf("%c of %s is %v, want %v", g.r, c.text, g.style, c.want)
			}
		}
	}
}

func TestEnglishInPseudocodeIsNotColoured(t *testing.T) {
	source := []string{"if any is as good: return max(v) from all"}
	line := colour(source, true)[0]
	for word, want := range map[string]ui.Style{
		"if": keywordStyle, "return": keywordStyle, "max": builtInStyle, "any": ui.Plain, "is": ui.Plain, "as": ui.Plain, "from": ui.Plain, "all": ui.Plain,
	} {
		if got := line[strings.Index(source[0], word)].style; got != want {
			t.Errorf("%s is %v, want %v", word, got, want)
		}
	}
}

func drawn(p *Pane, v View) string {
	c := ui.NewCanvas(uitest.Plain(), 40, 18)
	p.Draw(c, v)
	return strings.Join(strings.Fields(strings.ReplaceAll(c.String(), "│", " ")), " ")
}

func TestALongLineIsShownWhole(t *testing.T) {
	const line = "best = max(best, value(after, alpha, beta, depth - 1), 名前, floor)"
	if got := drawn(&Pane{}, View{Frame: lens.Frame{Source: []string{line}, Where: lens.Where{Line: 1}}}); !strings.Contains(got, "▸1 "+line) {
		t.Error(got)
	}
}

func TestTheCurrentLineAndAChangedVariableAreInSight(t *testing.T) {
	frame := lens.Frame{Where: lens.Where{Line: 70}, Followed: true}
	for i := 1; i <= 99; i++ {
		frame.Source = append(frame.Source, fmt.Sprintf("line%d()", i))
		frame.Variables = append(frame.Variables, lens.Variable{Name: fmt.Sprint("v", i), Value: "0", Changed: i == 50})
	}
	var p Pane
	first := drawn(&p, View{Frame: frame})
	if !strings.Contains(first, "▸70 line70()") || !strings.Contains(first, "• v50 = 0") || !strings.Contains(first, "95 more") {
		t.Error(first)
	}
	p.Scroll(-1000)
	if got := drawn(&p, View{Frame: frame}); !strings.Contains(got, "1 line1()") {
		t.Error(got)
	}
	p.Follow()
	if got := drawn(&p, View{Frame: frame}); got != first {
		t.Error(got)
	}
}

// FuzzColour holds that colouring keeps each line of a source.
func FuzzColour(f *testing.F) {
	f.Add("def f(x):  # it's\n\treturn rb'''a\n\\'''' + 1.5e3, \"é\\\n", false)
	f.Add("for each child in node's list: max(v)", true)
	f.Fuzz(func(t *testing.T, source string, isPseudocode bool) {
		lines := strings.Split(strings.ToValidUTF8(source, "?"), "\n")
		coloured := colour(lines, isPseudocode)
		if len(coloured) != len(lines) {
			t.Fatalf("%d lines become %d", len(lines), len(coloured))
		}
		for i, glyphs := range coloured {
			var got strings.Builder
			for _, g := range glyphs {
				got.WriteRune(g.r)
			}
			if !strings.ContainsAny(lines[i], "\t\r\uFEFF") && got.String() != lines[i] {
				t.Errorf("%q becomes %q", lines[i], got.String())
			}
		}
	})
}
