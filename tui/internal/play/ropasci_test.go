package play

import (
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/ropasci"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func openHexes(t *testing.T, layout string) *uitest.Driver {
	fixture, err := games.Prepare(ropasci.Game{}, games.Setup{Layout: layout, Agents: []string{games.Human}})
	if err != nil {
		t.Fatal(err)
	}
	return uitest.Start(t, uitest.Plain(), New(fixture))
}

func TestThrowSlideAndSwingByKeyboard(t *testing.T) {
	d := openHexes(t, "")
	d.Press("down", "r")
	d.See("turn 0", "outside Upper's throw zone")
	d.Press("up", "r")
	d.See("THROW symbol r to (4,-2)")
	d.Press("right", "p")
	d.See("THROW symbol p to (4,-1)", "2 tokens, 7 throws")
	d.Press("left", "enter", "right", "right", "enter")
	d.See("SWING from (4,-2) to (4,0)")
	d.Press("enter", "down", "down", "enter")
	d.See("turn 3", "cannot reach")
	d.Press("up", "enter")
	d.See("turn 4", "SLIDE from (4,0)")
}

func TestAPuzzlesTurnWaitsForEveryToken(t *testing.T) {
	d := openHexes(t, "leapfrog")
	d.Press("right", "enter")
	d.See("turn 0", "token from (-2,-2)")
	d.Press("u")
	d.See("token from (1,-4)")
	d.Press("right", "enter", "right", "enter")
	d.See("turn 1", "SLIDE from (1,-4) to (1,-3); SLIDE from (-2,-2) to (-2,-1)")
}

func TestHexMonkey(t *testing.T) {
	for i, layout := range []string{"standoff", "crossfire"} {
		openHexes(t, layout).Monkey(uint64(i), 400, "right", "left", "up", "down", "enter", "enter", "n", "u", "r", "p", "s", "?")
	}
}

func TestKeysThatTheLastLineHasNoRoomForStandAboveIt(t *testing.T) {
	d := openHexes(t, "")
	d.Press("r")
	d.See("turn 1", "u undo", "o options")
	d.Click("R restart")
	d.See("turn 0")
}
