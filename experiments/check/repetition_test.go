package check

import (
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/catalog"
)

func TestTwoFramesAreToldByWhatDiffers(t *testing.T) {
	far := strings.Repeat("1,", 200)
	for _, c := range []struct {
		a, b       frame
		one, other string
	}{
		{frame{"1", "A goes UP; B goes UP"}, frame{"2", "A goes UP; B goes LEFT"}, "B goes UP", "B goes LEFT"},
		{frame{"1", "a; b; c; d"}, frame{"2", "a"}, "b; c; d", "a"},
		{frame{`{"x":1.25}`, "at 1"}, frame{`{"x":1.26}`, "at 1"}, `{"x":1.25}`, `{"x":1.26}`},
		{frame{recorded: far + "2"}, frame{recorded: far + "3"}, far[:40] + "2", far[:40] + "3"},
	} {
		if one, other := frameDifference(c.a, c.b); one != c.one || other != c.other {
			t.Errorf("got %q and %q, want %q and %q", one, other, c.one, c.other)
		}
	}
}

func TestEveryGameOfOwnAgentsTellsItsFramesInWords(t *testing.T) {
	wants := map[string]string{"pacman": "Pacman's move is ", "ropasci": "Upper plays THROW", "snake": "the snake goes ", "arena": "; snake B goes ", "soccer": "; blue 5 is at ("}
	for _, game := range catalog.All() {
		if game.Info().Courses == nil {
			continue
		}
		f, err := games.Prepare(game, games.Setup{Agents: []string{"random"}, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		o, err := play(t.Context(), f, 0, playLimits{steps: 1})
		if err != nil {
			t.Fatal(err)
		}
		if told := o.frames[0].words; told == "" || !strings.Contains(told, wants[game.Info().Name]) {
			t.Errorf("%s tells its first step as %q", game.Info().Name, told)
		}
	}
}
