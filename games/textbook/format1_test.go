package textbook

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/layouts"
)

const storedRecords = "../../cmd/frontier/testdata/stored/records"

// Release 0.1.0 made all but the last of these records, of texts that it misread.
func TestRecordsShowTheProblemThatWasPlayed(t *testing.T) {
	for name, want := range map[string]string{
		"decimal-commas-tree": "A max [B min [3, 5, 1, 5], C min [2, 5, 4, 5]]",
		"spaced-minus":        "A max [B min [- 3, 12], C min [-2, 4]]",
		"spaced-thousands":    "start: S\nS - A 950\nA - G 1 200\nS - B 900\nB - G 800\nS - C 100\nC - G 1 100\ngoal: G",
		"node-named-h":        "start: S\nS - A 1\nA - G 9\nS - H 1\nh: S 2\nh: A 1\ngoal: G\nh: G 1\nh: H 1",
		"two-spellings-of-one-accent": "start: Arad\nArad - Timi\u015foara 1\nTimis\u0327oara - Bucure\u015fti 1\nArad - Bucure\u015fti 9\n" +
			"goal: Bucure\u015fti",
		"alphabet-and-evidence": "states: rain, dry\nprior: [0.5 0.5]\ntransition:\n[[0.7 0.3]\n[0.3 0.7]]\nsensor: yes, no\n[[0.9 0.1]\n[0.2 0.8]]\n" +
			"evidence: yes\nevidence: no\nevidence: yes\nevidence: yes",
		"format2": "start: S\nS - A 1\nA - G 9\nS - H 1\nH - G 1\nh: S 2\nh: A 1\ngoal: G\nh: G 0\nh: H 1",
	} {
		path := filepath.Join(storedRecords, "textbook-"+name+".jsonl")
		for _, stage := range []string{"as stored", "saved again"} {
			record, err := games.OpenRecord(path, games.Catalog{Game{}})
			if err != nil {
				t.Fatal(err)
			}
			if got := spellRules(record.Rules); got != want {
				t.Errorf("%s, %s, shows\n%s\nwant\n%s", name, stage, got, want)
			}
			path = filepath.Join(t.TempDir(), "copy.jsonl")
			if err := record.Save(path); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// Their stored results are reused, so both readers must make the same of them.
func TestOurOwnProblemsReadAsInFormat1(t *testing.T) {
	for _, layout := range (Game{}).Info().Layouts {
		text := builtIn(t, layout.Name)
		rules, err := Game{}.LoadFormat1(layouts.File{Text: text}, nil, 1)
		if err != nil {
			t.Fatalf("%s: %v", layout.Name, err)
		}
		if got, want := spellRules(rules), spell(t, text); got != want {
			t.Errorf("%s was\n%s\nand is now\n%s", layout.Name, got, want)
		}
	}
}

func TestADamagedProblemInFormat1IsRefused(t *testing.T) {
	for _, c := range []struct{ name, old, damaged string }{
		{"spaced-minus", "4]]", "4]"},
		{"spaced-minus", "[-2, 4]", "[]"},
		{"node-named-h", "start: S", "start: X"},
		{"node-named-h", "A,G,9", "A,G,-9"},
		{"alphabet-and-evidence", "rain 0.9 0.1", "rain 0.9"},
		{"alphabet-and-evidence", "yes, yes", "yes, maybe"},
	} {
		data, err := os.ReadFile(filepath.Join(storedRecords, "textbook-"+c.name+".jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(t.TempDir(), "game.jsonl")
		if err := os.WriteFile(path, []byte(strings.Replace(string(data), c.old, c.damaged, 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err = games.OpenRecord(path, games.Catalog{Game{}})
		if err == nil || !strings.Contains(err.Error(), "game.jsonl:1: the record is damaged") {
			t.Errorf("%s with %q: got %v", c.name, c.damaged, err)
		}
	}
}

// FuzzFormat1 holds that any text is refused, or else can be drawn.
func FuzzFormat1(f *testing.F) {
	for _, name := range []string{"detour", "dice", "horizon", "machine"} {
		f.Add(builtIn(f, name))
	}
	f.Fuzz(func(_ *testing.T, text string) {
		rules, err := Game{}.LoadFormat1(layouts.File{Text: text}, nil, 1)
		if err == nil {
			rules.Start(nil).Scene()
		}
	})
}

func TestOnlyTypedProblemsHaveAnotherKeyThanWasStored(t *testing.T) {
	const stored = "aefcbbee7b6142563a24bc58" // by 0.1.0, for this text from any source
	setup := games.Setup{Layout: "start: S\ngoal: G\nS,A,1\nA,G,9\nS,H,1\nH,G,1\nh: S 2, A 1, H 1\n", Agents: []string{"ucs"}, Seed: 1}
	for source, wantKept := range map[string]bool{layouts.BuiltIn: true, layouts.Generated: true, layouts.Inline: false, "exam.txt": false} {
		fixture := gametest.Prepare(t, Game{}, setup)
		fixture.Layout.Source = source
		if kept := fixture.Key() == stored; kept != wantKept {
			t.Errorf("%s: the key is kept: %v, want %v", source, kept, wantKept)
		}
	}
}
