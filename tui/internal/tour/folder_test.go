package tour

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/frontier/frontier/games"
)

const corridor = "%%%%%\n%P .%\n%%%%%\n"

// enterCourseFolder changes to a folder of 2022 or later, whose files have the names of ours.
func enterCourseFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	mazes := filepath.Join("pacman_module", "layouts")
	if err := os.MkdirAll(mazes, 0o750); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"small.lay", "medium.lay", "observer.lay"} {
		write(t, mazes, name, corridor)
		write(t, ".", name, corridor)
	}
	write(t, ".", "run.py", "# '--nographics'\n")
	write(t, "pacman_module", "pacman.py", "")
	write(t, ".", "bfs.py", "class PacmanAgent: pass\n")
}

func sameProblem(a, b *games.Fixture) bool {
	return a.Layout == b.Layout && a.Key() == b.Key()
}

func TestTheTourIsTheSameInACoursesFolder(t *testing.T) {
	want, err := BuiltIn(catalog)
	if err != nil {
		t.Fatal(err)
	}
	enterCourseFolder(t)
	got, err := BuiltIn(catalog)
	if err != nil {
		t.Fatal(err)
	}
	for i, lesson := range got {
		if !sameProblem(lesson.fixture, want[i].fixture) {
			t.Errorf("%s is %v, not %v", lesson.Name, lesson.fixture.Args(), want[i].fixture.Args())
		}
		if versus := lesson.opening.Versus; versus != nil && !sameProblem(versus, want[i].opening.Versus) {
			t.Errorf("%s compares with %v", lesson.Name, versus.Args())
		}
	}
}

func TestATeachersLessonNamesOursOrAFileBesideIt(t *testing.T) {
	folder := t.TempDir()
	own := write(t, folder, "own.lay", corridor)
	large := write(t, folder, "large.lay", corridor)
	enterCourseFolder(t)
	for lines, want := range map[string][2]string{
		"":                             {"built-in", "2018"},
		`layout = "small"`:             {"built-in", "2018"},
		`layout = "large"`:             {"built-in", "2018"},
		`layout = "large.lay"`:         {large, "2018"},
		`layout = "own"`:               {own, "2018"},
		"options = { Edition = 2025 }": {"built-in", "2025"},
	} {
		lessons, err := Read(catalog, write(t, folder, "lesson.toml", "title = 'T'\ntext = 'T'\ngame = 'pacman'\nagent = 'bfs'\n"+lines))
		if err != nil {
			t.Fatalf("%q: %v", lines, err)
		}
		fixture := lessons[0].fixture
		if got := [2]string{fixture.Layout.Source, fixture.Edition()}; got != want || fixture.HasPrograms() {
			t.Errorf("%q plays %v, want %v", lines, fixture.Args(), want)
		}
	}
}
