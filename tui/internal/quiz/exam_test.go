package quiz

import (
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/textbook"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

func TestAnExamIsMarkedCorrectedAndScored(t *testing.T) {
	d := uitest.Start(t, uitest.Plain(), NewExam(textbook.Game{}, games.Setup{Layout: "romania", Seed: 1}))
	d.See("Search from Arad to Bucharest", "question 1 / 2")
	d.Press("A S R F q", "ctrl+s")
	d.See("no node is named q")
	d.Press("backspace", "B", "enter", "A S F B", "enter")
	d.See("4 of 7 right before the first mistake", "Node 5 is Pitesti")
	d.Press("s")
	d.See("step 5 /", "Pitesti")
	d.Press("esc", "e", "backspace", "P", "tab", "backspace", "backspace", "backspace", "R P B", "enter")
	d.See("✓ Right.", "costs 418")
	d.Press("w")
	d.See("Worked solution", "Sibiu (393=140+253)")
	d.Press("enter", "yes", "enter", "yes", "enter", "enter")
	d.See("1 of 2 right at the first try", "4 of 7 before the first mistake")
}

func TestTheArrowsMoveWithinAColumn(t *testing.T) {
	d := uitest.Start(t, uitest.Plain(), NewExam(textbook.Game{}, games.Setup{Layout: "two-ply", Seed: 1}))
	d.See("Pruned leaves")
	d.Press("tab", "tab", "3", "down", "3", "down", "2", "down", "2", "down", "c2 c3", "up", "3", "up", "3", "up", "-inf", "up", "-inf")
	d.Press("tab", "inf", "down", "inf", "down", "inf", "down", "inf", "ctrl+s")
	d.See("✓ Right.")
}

func TestNoInputBreaksAnExam(t *testing.T) {
	t.Chdir(t.TempDir())
	for i, layout := range []string{
		"", "dice", "[1]", "machine", "start: A\ngoal: A\nA - B 1\n", "start: A\ngoal: D\nA - B 1\nC - D 1\nh: A 1, B 0, C 5, D 2\n",
		"start: 北京\ngoal: 👩‍🎓\n北京 - e\u0301\u202ex 1\ne\u0301\u202ex - 👩‍🎓 0\n", "[左\u202e [1000000000000, -1], 左\u202e [0]]",
	} {
		d := uitest.Start(t, uitest.Colorful(), NewExam(textbook.Game{}, games.Setup{Layout: layout, Seed: 1}))
		if screen := d.See("Your answer"); strings.Contains(screen, "\u202e") {
			t.Errorf("a name reverses the screen:\n%q", screen)
		}
		d.Monkey(uint64(i), 150, "enter", "enter", "ctrl+s", "ctrl+f", "tab", "up", "down", "pgdown", "pgup", "A", "1", "-", "backspace", "w", "e", "right")
		d.Monkey(uint64(i), 100)
	}
}
