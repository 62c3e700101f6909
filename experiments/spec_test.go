package experiments_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frontier/frontier/experiments"
)

func TestSpecAsPeopleSaveIt(t *testing.T) {
	dir := t.TempDir()
	spec, err := experiments.ReadSpec(write(t, dir, "mine.toml", "\ufeffGAME = \"race\"  \r\n\r\nAgents = \"leap\"\r\n"+
		"layouts = ['short', 'mazes/a.lay']\r\nseeds = 3\r\nfirst_seed = 7\r\nmax-nodes = 1e3\r\ntime_limit = 0.5\r\n"+
		"[OPTIONS]\r\nBonus = [1, 2]\r\n[agent_options]\r\nstride = 4"))
	must(t, err)
	want := experiments.Spec{
		Name: "mine", Game: "race", Agents: []string{"leap"}, Layouts: []string{"short", filepath.Join(dir, "mazes", "a.lay")},
		Seeds: []int64{7, 8, 9}, MaxNodes: 1000, TimeLimit: 500 * time.Millisecond,
		Options: map[string][]string{"Bonus": {"1", "2"}}, AgentOptions: map[string][]string{"stride": {"4"}},
	}
	equal(t, "spec", spec.TOML(), want.TOML())
}

func TestBadSpecsNameTheLineAndTheCure(t *testing.T) {
	const start = "game = \"race\"\nagents = [\"leap\"]\n"
	for text, says := range map[string][]string{
		start + "layuots = [\"short\"]":          {"x.toml:3:", `did you mean "layouts"`},
		start + "[optoins]\nbonus = 1":           {"x.toml:3:", `did you mean "options"`},
		start + "[options]\nbonsu = 1":           {"x.toml:4:", `did you mean "bonus"`},
		start + "[options]\nbonus = -1":          {"x.toml:4:", "from 0 to"},
		start + "[options]\nbonus = []":          {"x.toml:4:", "no values"},
		start + "[options]\nseeds = 3":           {"x.toml:4:", "above the first"},
		start + "[agent_options]\nstrid = 1":     {"x.toml:4:", `did you mean "stride"`},
		start + "layouts = [\n\"shrot\"]":        {"x.toml:4:", `did you mean "short"`},
		start + `layouts = ["mazes\new.lay"]`:    {"x.toml:3:", "single quotes"},
		start + "layouts = [\"c:\\mazes\"]":      {"x.toml:3:", "single quotes"},
		start + "layouts = [\"no/such.lay\"]":    {"such.lay", "no such file"},
		start + "seeds = 0":                      {"x.toml:3:", "must be a count"},
		start + "seeds = 99999999999":            {"x.toml:3:", "1000000"},
		start + "seeds = [1]\nfirst_seed = 2":    {"x.toml:4:", "not a list"},
		start + "time_limit = \"soon\"":          {"x.toml:3:", "500ms"},
		start + "GAME = \"race\"":                {"set twice"},
		start + "name = \"../up\"":               {"x.toml:3:", "folder"},
		start + "aaa = 1\nformat = 2":            {"x.toml:4:", "upgrade"},
		start + "title = oops":                   {"x.toml:3:", "not TOML"},
		start + "x=" + strings.Repeat("[", 9999): {"nested"},
		"game = \"rcae\"\nagents = \"walk\"":     {"x.toml:1:", `did you mean "race"`},
		"game = \"race\"\nagents = [\"wlak\"]":   {"x.toml:2:", `did you mean "walk"`},
		"game = \"race\"\nagents = [\"human\"]":  {"x.toml:2:", "keyboard"},
		"game = \"race\"":                        {"x.toml", "no agents"},
		"":                                       {"x.toml", "no game"},

		start + "seeds = 600000\n[options]\nbonus = [1, 2]": {"1200000 runs", "limit is 1000000"},
	} {
		t.Run(strings.Join(says, " "), func(t *testing.T) {
			spec, err := experiments.ReadSpec(write(t, t.TempDir(), "x.toml", text))
			if err == nil {
				_, err = experiments.Prepare(new(race).catalog(), spec)
			}
			refused(t, err, says...)
		})
	}
}

func TestSavedSpecsReadBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "x.toml")
	text := rapid.StringMatching(`[a-z]([ -~\n\té]{0,12}[a-z])?`)
	value := rapid.SampledFrom([]string{"1", "007", "0.25", "1e3", "true", "TRUE", "-0", "a b", "12345678901234567"})
	rapid.Check(t, func(t *rapid.T) {
		spec := experiments.Spec{
			Name: text.Draw(t, "name"), Description: text.Draw(t, "description"), Game: text.Draw(t, "game"),
			Agents:    rapid.SliceOfN(rapid.Map(text, func(s string) string { return "name:" + s }), 1, 3).Draw(t, "agents"),
			Seeds:     rapid.SliceOfN(rapid.OneOf(rapid.Int64Range(0, 3), rapid.Int64()), 1, 3).Draw(t, "seeds"),
			Options:   rapid.MapOfN(text, rapid.SliceOfN(value, 1, 3), 1, 2).Draw(t, "options"),
			TimeLimit: time.Duration(rapid.Int64Range(0, 1e13).Draw(t, "limit")),
			MinTime:   time.Duration(rapid.Int64Range(-1, 2).Draw(t, "min time")),
		}
		if err := os.WriteFile(path, []byte(spec.TOML()), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := experiments.ReadSpec(path)
		parts := func(s experiments.Spec) []any {
			return []any{s.Name, s.Description, s.Game, s.Agents, s.Seeds, s.Options, s.TimeLimit, s.MinTime}
		}
		if err != nil || !reflect.DeepEqual(parts(got), parts(spec)) {
			t.Fatalf("%s\nread back as %v, %v", spec.TOML(), parts(got), err)
		}
	})
}

func TestFind(t *testing.T) {
	for _, preset := range experiments.Presets() {
		found, err := experiments.Find(strings.ToUpper(preset.Name))
		if err != nil || found.Title == "" || found.Description == "" || found.Game == "" {
			t.Errorf("preset %s: got %+v, %v", preset.Name, found, err)
		}
	}
	_, err := experiments.Find("pacman-serach")
	refused(t, err, `did you mean "pacman-search"`)
	_, err = experiments.Find("gone.toml")
	refused(t, err, "gone.toml", "no such file")
}

func TestLayoutsLieBesideTheSpec(t *testing.T) {
	home, out := t.TempDir(), t.TempDir()
	write(t, home, "a.lay", "1")
	write(t, home, "b.lay", "2")
	write(t, home, "mazes/short.lay", "3")
	path := write(t, home, "x.toml", "game = 'race'\nagents = 'walk'\nmin_time = 0\nlayouts = ['a', 'b.lay', 'mazes/short.lay', 'short']")
	const want = "a walk 99; b walk 98; short (mazes/) walk 97; short (built-in) walk 94"
	for i, path := range []string{path, filepath.Join(out, "spec.toml")} {
		t.Chdir(t.TempDir())
		spec, err := experiments.ReadSpec(path)
		must(t, err)
		results, played := run(t, spec, out)
		equal(t, "cells", outline(results), want)
		equal(t, "matches played", played, 4*(1-i))
		equal(t, "source", results.Cells[2].Runs[0].LayoutSource, filepath.Join(home, "mazes", "short.lay"))
	}
}
