package lab

import (
	"os"
	"testing"

	"github.com/frontier/frontier/tui/internal/live/livetest"
)

func TestEnterOnAStudentOpensTheFailingCaseInACopy(t *testing.T) {
	livetest.Python(t, "")
	l := testLab(t)
	for student, move := range map[string]string{"ada": "East", "bo": "Stop"} {
		if err := os.MkdirAll("in/"+student, 0o700); err != nil {
			t.Fatal(err)
		}
		write(t, "in/"+student+"/bfs.py", "open('notes.txt', 'w')\nclass PacmanAgent:\n    def get_action(self, state):\n        return '"+move+"'\n")
	}
	write(t, "hall.lay", "%%%%\n%P.%\n%%%%\n")
	write(t, "mine.toml", "game = 'pacman'\nedition = 2025\nfiles = 'bfs.py'\nlayouts = 'hall.lay'\nmax_steps = 5\n[[criterion]]\nmeasure = 'wins'\nweight = 10\n")
	d := start(t, newMenu(l))
	choose(t, d, "Grade a class")
	d.Resize(80, 24)
	d.Press("ctrl+u")
	d.Press("mine.toml")
	d.Press("enter")
	d.See("The download as it came")
	d.Press("in")
	d.Press("enter")
	d.See("2 students", "Full marks")
	d.Press("enter")
	d.See("no failing case")
	d.Press("down")
	d.See("bfs wins 0/10", "had not won after 5 steps")
	d.Press("enter")
	d.See("get_action")
	d.Press("esc")
	d.Monkey(1, 60, "up", "down", "pgdown", "end", "o")
	for _, written := range []string{"notes.txt", "in/bo/notes.txt"} {
		if _, err := os.Stat(written); err == nil {
			t.Errorf("the student has written %s", written)
		}
	}
}
