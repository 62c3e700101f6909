package catalog

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

const (
	searchEvents = `{"type":"events","events":[{"kind":"push","node":0,"order":"priority","priority":3},{"kind":"pop","node":0},` +
		`{"kind":"expand","node":0,"agent":0,"where":"a.py:3"},{"kind":"push","node":1,"order":"queue","frontier":2},{"kind":"evict","node":1,"frontier":2},` +
		`{"kind":"state","state":{"pacman":[1,1],"heading":"East","ghosts":[],"dots":[],"capsules":[],"score":0}},{"kind":"expand","node":2}]}` + "\n"
	treeEvents = `{"type":"events","events":[{"kind":"expand","node":0,"agent":0},{"kind":"expand","node":1,"agent":1},{"kind":"move","node":0,"agent":0,"move":"Stop"},` +
		`{"kind":"state","state":{"pacman":[1,1],"ghosts":[{"at":[1,1],"heading":"East","scared":3}]}},{"kind":"expand","node":3,"agent":1}]}` + "\n"
)

// conversations are the ways in which a program takes a seat, each with an answer that it may give.
var conversations = []struct {
	game, layout   string
	lens           lens.Kind
	events, action string
}{
	{"pacman", "small", lens.Search, searchEvents, `"Stop"`},
	{"pacman", "small_adv", lens.Tree, treeEvents, `"Stop"`},
	{"ropasci", "", "", "", `["THROW","r",[4,-2]]`},
	{"ropasci", "chase", "", "", `[[["SLIDE",[0,0],[0,1]]]]`},
	{"snake", "small", "", "", `"LEFT"`},
	{"arena", "duel", "", "", `"UP"`},
	{"soccer", "break", "", "", `[{"type":"move","player_number":1,"destination":{"x":1,"y":2},"speed":10},` +
		`{"type":"grab","player_number":3},{"type":"kick","player_number":5,"direction":45,"power":60}]`},
}

// FuzzProtocol holds that whatever a program writes costs it at most the game, and that its thinking can be told.
func FuzzProtocol(f *testing.F) {
	if _, err := exec.LookPath("cat"); err != nil {
		f.Skip("there is no cat to play the program")
	}
	path := filepath.Join(f.TempDir(), "replies")
	var fixtures []*games.Fixture
	for i, c := range conversations {
		game, _ := All().Find(c.game)
		fixtures = append(fixtures, gametest.Prepare(f, game, games.Setup{Layout: c.layout, Lens: c.lens, Agents: []string{"exec:cat '" + path + "'"}, MaxSteps: 1, MaxNodes: 200}))
		f.Add(uint8(i), c.events+`{"type":"action","expanded":2,"generated":5,"action":`+c.action+"}\n"+`{"type":"done"}`)
		f.Add(uint8(i), `{"type":"error","message":"no\nway"}`)
	}
	f.Fuzz(func(t *testing.T, which uint8, replies string) {
		if err := os.WriteFile(path, []byte(`{"type":"ready"}`+"\n"+replies), 0o600); err != nil {
			t.Fatal(err)
		}
		match, err := fixtures[int(which)%len(fixtures)].Start(games.Conduct{Record: true})
		if err != nil {
			t.Fatal(err)
		}
		defer match.Close()
		watch := &lens.Watch{}
		if err := match.Step(t.Context(), games.Cue{Watch: watch}); err != nil {
			t.Fatal(err)
		}
		if note := match.Result().Players[0].Note; strings.HasPrefix(note, "the agent panicked") && !strings.Contains(replies, "panicked") {
			t.Fatal(note)
		}
		if err := match.Record().Save(path); err != nil {
			t.Fatal(err)
		}
		if _, err := games.OpenRecord(path, All()); err != nil {
			t.Fatal(err)
		}
		if reel := watch.Reel(); reel != nil {
			for position := range reel.Len() + 1 {
				reel.Line(position, true)
				reel.Line(position, false)
			}
		}
	})
}
