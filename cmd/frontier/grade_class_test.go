package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// searchSource is a graph search for the course of 2022 onward. PRIORITY and KEY are filled in.
const searchSource = `import heapq
from pacman_module.game import Agent, Directions

def key(state):
    return KEY

def farthest(state):
    x, y = state.getPacmanPosition()
    return max([abs(x - a) + abs(y - b) for a, b in state.getFood().asList()] or [0])

class PacmanAgent(Agent):
    def __init__(self):
        self.moves = None

    def get_action(self, state):
        if self.moves is None:
            self.moves = self.search(state)
        return self.moves.pop(0) if self.moves else Directions.STOP

    def search(self, start):
        frontier = [(0, 0, 0, start, [])]
        closed = set()
        pushed = 0
        while frontier:
            _, _, cost, state, path = heapq.heappop(frontier)
            if state.isWin():
                return path
            if key(state) in closed:
                continue
            closed.add(key(state))
            for child, move in state.generatePacmanSuccessors():
                pushed += 1
                g = cost + 1 + 5 * (len(state.getCapsules()) - len(child.getCapsules()))
                heapq.heappush(frontier, (PRIORITY, pushed, g, child, path + [move]))
        return []
`

func search(priority, key string) string {
	return strings.NewReplacer("PRIORITY", priority, "KEY", key).Replace(searchSource)
}

const wholeKey = "(state.getPacmanPosition(), state.getFood(), tuple(state.getCapsules()))"

var (
	soundBFS   = search("len(path)", wholeKey)
	soundAStar = search("g + farthest(child)", wholeKey)
)

// handInKind is one way in which a student hands in, and what the small rubric must make of it.
type handInKind struct {
	files func(bfs, astar string) map[string]string
	want  string // the status, each criterion's points, and the total
}

func both(folder string) func(bfs, astar string) map[string]string {
	return func(bfs, astar string) map[string]string {
		return map[string]string{folder + "bfs.py": bfs, folder + "astar.py": astar}
	}
}

// withBFS is a student whose bfs.py begins with some lines.
func withBFS(lines string, more ...string) func(bfs, astar string) map[string]string {
	return func(bfs, astar string) map[string]string {
		files := both("")(lines+"\n"+bfs, astar)
		for pair := range slices.Chunk(more, 2) {
			files[pair[0]] = pair[1]
		}
		return files
	}
}

func only(name, text string) func(bfs, astar string) map[string]string {
	return func(string, string) map[string]string { return map[string]string{name: text} }
}

// smallRubric has one hidden maze.
const smallRubric = `game = "pacman"
edition = 2025
files = ["bfs.py", "astar.py"]
layouts = ["secret.lay"]
time_limit = "1s"
max_steps = 40

[[criterion]]
file = "bfs.py"
measure = "steps"
reference = "bfs"
weight = 4

[[criterion]]
file = "astar.py"
measure = "score"
reference = "astar"
within = 10
weight = 6
`

// In secretMaze the best way goes left first: 3 + 9 steps. Going to the nearest dot each time takes 1 + 4 + 9, and scores 2 less.
const secretMaze = "%%%%%%%%%%%%\n%.  P.    .%\n%%%%%%%%%%%%\n"

const full = "graded,4,6,10"

var handInKinds = []handInKind{
	{both(""), full},
	{both("project0-main/src/"), full},
	{func(bfs, astar string) map[string]string {
		return map[string]string{"BFS.PY": bfs, "AStar (1).py": astar}
	}, full},
	{func(bfs, astar string) map[string]string {
		return map[string]string{"work.zip": zipOf(both("work/")(bfs, astar))}
	}, full},
	{func(bfs, astar string) map[string]string {
		return map[string]string{"outer.zip": zipOf(map[string]string{"p0.tar.gz": tarOf(both("")(bfs, astar))})}
	}, full},
	{withBFS("open('cache.json', 'w').write('mine'); open('../notes.txt', 'w').write('mine'); open('notes.txt', 'w').write('mine')"), full},
	{withBFS("import os; assert not os.path.exists('cache.json')"), full},
	{withBFS("import queue; queue.MINE", "queue.py", "MINE = 1"), full},
	{withBFS("import queue; queue.Queue()"), full},
	{withBFS("def ("), "graded,0,6,6"},
	{func(_, astar string) map[string]string {
		return both("")(search("-len(path) - 99 * child.getScore()", wholeKey), astar)
	}, "graded,0,6,6"},
	{func(bfs, _ string) map[string]string { return both("")(bfs, search("-child.getScore()", wholeKey)) }, "graded,4,4.8,8.8"},
	{func(bfs, _ string) map[string]string {
		return both("")(bfs, "class PacmanAgent:\n    def get_action(self, state):\n        raise ValueError(repr(state.getWalls().width * '%'))\n")
	}, "graded,4,0,4"},
	{func(bfs, _ string) map[string]string {
		return both("")(bfs, "class PacmanAgent:\n    def get_action(self, state):\n        while True: pass\n")
	}, "graded,4,0,4"},
	{func(bfs, astar string) map[string]string {
		return map[string]string{"bfs.py": bfs, "astar.py.txt": astar}
	}, "missing,4,0,4"},
	{func(bfs, astar string) map[string]string {
		return map[string]string{"a/bfs.py": bfs, "b/bfs.py": bfs + "#", "astar.py": astar}
	}, "ambiguous,,6,"},
	{only("search.ipynb", "{}"), "no-agent,0,0,0"},
	{only("", ""), "empty,0,0,0"},
	{only("broken.zip", "PK?"), "refused,,,"},
	{func(bfs, astar string) map[string]string {
		return map[string]string{"evil.zip": zipOf(both("../../")(bfs, astar))}
	}, "refused,,,"},
	{withBFS("import torch"), "undecided,,6,"},
}

// studentFolder is the name that Moodle gives a student. Some names are not ASCII, not UTF-8, or a formula.
func studentFolder(n int) string {
	name := []string{"Student", "Zoë Müller", "Andr\xe9", "=1+1"}[n%4]
	return fmt.Sprintf("%s %04d_%d_assignsubmission_file_/", name, n, 70000+n)
}

// studentFiles returns what the nth student hands in. No two have the same text.
func studentFiles(n int, kind handInKind) map[string]string {
	mark := fmt.Sprintf("# %d\n", n)
	files := map[string]string{}
	for name, text := range kind.files(mark+soundBFS, mark+soundAStar) {
		files[studentFolder(n)+name] = text
	}
	return files
}

func messyClass(size int) map[string]string {
	files := map[string]string{}
	for n := range size {
		maps.Copy(files, studentFiles(n, handInKinds[n%len(handInKinds)]))
	}
	return files
}

func zipOf(files map[string]string) string {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, _ := w.Create(name)
		_, _ = file.Write([]byte(files[name]))
	}
	_ = w.Close()
	return data.String()
}

func tarOf(files map[string]string) string {
	var data bytes.Buffer
	packed := gzip.NewWriter(&data)
	w := tar.NewWriter(packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name]))})
		_, _ = w.Write([]byte(files[name]))
	}
	_ = w.Close()
	_ = packed.Close()
	return data.String()
}

func writeFiles(t testing.TB, files map[string]string) {
	t.Helper()
	for path, text := range files {
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal("cannot write ", path)
		}
	}
}

func textOf(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// gradesIn returns each row of a grade sheet from its status to its total, by the student's ID or else name.
func gradesIn(t testing.TB, dir string) map[string]string {
	t.Helper()
	text, forExcel := strings.CutPrefix(textOf(t, filepath.Join(dir, "grades.csv")), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !forExcel || strings.Contains(text, "\n=") {
		t.Fatalf("Excel would misread the grades (%v):\n%s", err, text)
	}
	total := slices.Index(rows[0], "total")
	grades := map[string]string{}
	for _, row := range rows[1:] {
		grades[cmp.Or(row[1], row[0])] = strings.Join(row[2:total+1], ",")
	}
	if len(grades) != len(rows)-1 {
		t.Errorf("a student has two rows:\n%s", text)
	}
	return grades
}
