package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/catalog"
)

// winePatience is how long these tests wait for something that must happen.
const winePatience = 2 * time.Minute

// inWindowsFolder moves to an empty folder on Wine's drive C, whose name has a space and an accent.
// The tests compare what the Windows build does there with what this system's build does.
func inWindowsFolder(t *testing.T) {
	t.Helper()
	prefix := os.Getenv("FRONTIER_TEST_WINE")
	if prefix == "" {
		t.Skip("FRONTIER_TEST_WINE names no Wine prefix; .ci/wine makes one")
	}
	needPython3(t)
	folder, err := os.MkdirTemp(filepath.Join(prefix, "drive_c"), "Zoé's work ")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	t.Chdir(folder)

	// Wine's services would otherwise start with each command, and hold its output open for seconds after it.
	_ = wineProgram(t, "wineserver", "--persistent=10").Run() // it fails if it is running already
	if err := wineProgram(t, "wine", "cmd", "/c", "exit").Run(); err != nil {
		t.Fatal(err)
	}
}

func wineCommand(t *testing.T, line string) *exec.Cmd {
	return wineProgram(t, "wine", append([]string{`C:\frontier.exe`}, strings.Fields(line)...)...)
}

func wineProgram(t *testing.T, name string, arguments ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), name, arguments...)
	cmd.Env = append(os.Environ(), "WINEPREFIX="+os.Getenv("FRONTIER_TEST_WINE"), "WINEDEBUG=-all", "LC_ALL=C.UTF-8",
		`WINEPATH=C:\python;C:\python\Library\bin`, "FRONTIER_PYTHON=")
	cmd.Stdin = strings.NewReader("") // a pipe, since Wine cannot hand /dev/null to a Windows program
	cmd.WaitDelay = winePatience
	return cmd
}

// onWindows runs a command line that must succeed, and returns its standard output and standard error.
func onWindows(t *testing.T, line string) (stdout, stderr string) {
	t.Helper()
	var out, warnings bytes.Buffer
	cmd := wineCommand(t, line)
	cmd.Stdout = &out
	cmd.Stderr = &warnings
	if err := cmd.Run(); err != nil {
		t.Fatalf("frontier.exe %s: %v\n%s%s", line, err, &out, &warnings)
	}
	return out.String(), warnings.String()
}

func onThisSystem(t *testing.T, line string) (stdout string) {
	t.Helper()
	var out, warnings strings.Builder
	if status := execute(t.Context(), strings.Fields(line), &out, &warnings); status != exitDone {
		t.Fatalf("frontier %s: exit status %d\n%s", line, status, &warnings)
	}
	return out.String()
}

// untimedResults reads lines of results by layout, seed and agent. It checks that each player has a time, and then clears that.
func untimedResults(t *testing.T, lines string) map[string]games.Result {
	t.Helper()
	results := map[string]games.Result{}
	for line := range strings.Lines(lines) {
		var r games.Result
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		for i, p := range r.Players {
			if p.Seconds <= 0 || p.Faults > 0 {
				t.Errorf("want a time and no fault in %s", line)
			}
			r.Players[i].Seconds = 0
		}
		name := fmt.Sprint(r.Layout, " ", r.Seed, " ", r.Players[0].Agent)
		if _, twice := results[name]; twice {
			t.Errorf("%s was played twice", name)
		}
		results[name] = r
	}
	return results
}

func expectSameResults(t *testing.T, count int, windows, here string) {
	t.Helper()
	if got := untimedResults(t, windows); len(got) != count || !reflect.DeepEqual(got, untimedResults(t, here)) {
		t.Errorf("want %d equal results; Windows gives\n%sand this system\n%s", count, windows, here)
	}
}

func TestUnderWineABatchHasEveryTimeAndItsReport(t *testing.T) {
	inWindowsFolder(t)
	onWindows(t, "batch pacman-search --out windows")
	onThisSystem(t, "batch pacman-search --out here")
	expectSameResults(t, 12, textOf(t, "windows/results.jsonl"), textOf(t, "here/results.jsonl"))
	for _, folder := range []string{"windows", "here"} {
		if charts := strings.Count(textOf(t, folder+"/report.html"), "<figure"); charts != 9 {
			t.Errorf("the report in %s has %d figures", folder, charts)
		}
	}
}

func TestUnderWineAPythonAgentPlaysEachGame(t *testing.T) {
	inWindowsFolder(t)
	for _, game := range catalog.All() {
		info := game.Info()
		if len(info.Courses) == 0 {
			continue
		}
		t.Run(info.Name, func(t *testing.T) {
			wrote, _ := onWindows(t, "new "+info.Name)
			_, hint, _ := strings.Cut(wrote, "frontier run ")
			arguments, _, _ := strings.Cut(hint, "\n")
			line := "run " + arguments + " --max-steps 30 --time-limit 20s --json"
			windows, _ := onWindows(t, line)
			expectSameResults(t, 1, windows, onThisSystem(t, line))
		})
	}
}

func TestUnderWineAProgramIsWatched(t *testing.T) {
	inWindowsFolder(t)
	batchFile(t, "route.py", `from collections import deque
ROADS = {"Liège": ["Huy", "Spa"], "Huy": ["Namur"], "Spa": ["Liège"], "Namur": []}
def route(start, goal):
    frontier, seen = deque([start]), {start}
    while frontier:
        town = frontier.popleft()
        if town == goal:
            return town
        for neighbour in ROADS[town]:
            if neighbour not in seen:
                seen.add(neighbour)
                frontier.append(neighbour)
print("→", route("Liège", "Namur"))
`)
	const line = "trace -- python route.py"
	steps, printed := onWindows(t, line)
	if here := onThisSystem(t, line); steps != here || strings.Count(steps, "\n") < 4 || !strings.Contains(printed, "→ Namur") {
		t.Errorf("Windows gives\n%s%s\nand this system\n%s", steps, printed, here)
	}
}

func TestUnderWineAClassIsGraded(t *testing.T) {
	inWindowsFolder(t)
	writeFiles(t, map[string]string{"small.toml": smallRubric, "secret.lay": secretMaze, "class.zip": zipOf(map[string]string{
		"Adèle/bfs.py": soundBFS, "Adèle/astar.py": soundAStar, "bo/bfs.py": "def (", "bo/astar.py": soundAStar,
	})})
	onWindows(t, "grade small.toml class.zip --out out")
	want := map[string]string{"Adèle": "graded,4,6,10", "bo": "graded,0,6,6"}
	if got := gradesIn(t, "out"); !maps.Equal(got, want) || !exists("out/feedback/Adèle.html") {
		t.Errorf("want %v and a page for each, got %v", want, got)
	}
}

// The agent and its child each hold a connection to the test, which ends when they do.
func TestUnderWineALateAgentIsKilledWithItsChild(t *testing.T) {
	inWindowsFolder(t)
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	batchFile(t, "late.py", fmt.Sprintf(`import socket, subprocess, sys, time
line = socket.create_connection(("127.0.0.1", %d))
def never_end():
    while True:
        try:
            time.sleep(1)
        except BaseException:
            pass
if __name__ == "__main__":
    print("connected", flush=True)
    never_end()
subprocess.Popen([sys.executable, __file__], stdout=subprocess.PIPE).stdout.readline()
class PacmanAgent:
    def get_action(self, state):
        never_end()
`, listener.Addr().(*net.TCPAddr).Port))

	output, _ := wineCommand(t, "run pacman --agent late.py --time-limit 200ms --json").Output()
	var r games.Result
	if err := json.Unmarshal(output, &r); err != nil || r.Players[0].Outcome != games.Limit {
		t.Fatalf("want the agent over its limit, got %s", output)
	}
	deadline := time.Now().Add(winePatience)
	_ = listener.SetDeadline(deadline)
	for _, process := range []string{"the agent", "its child"} {
		connection, err := listener.Accept()
		if err != nil {
			t.Fatalf("%s never started: %v", process, err)
		}
		_ = connection.SetDeadline(deadline)
		if _, err := io.ReadAll(connection); os.IsTimeout(err) {
			t.Errorf("%s is still running", process)
		}
		_ = connection.Close()
	}
}

func TestUnderWineAKilledBatchResumes(t *testing.T) {
	inWindowsFolder(t)
	writeFiles(t, map[string]string{
		"spec.toml": `game = "pacman"
agents = ["bfs.py"]
layouts = ["generated:dots=1", "generated:dots=2", "generated:dots=3", "generated:dots=4"]`,
		"bfs.py": soundBFS + `
import os, time
decide = PacmanAgent.get_action
def hang_in_the_third_game(self, state):
    if os.environ.get("HANG") and state.getNumFood() == 3:
        time.sleep(1000)
    return decide(self, state)
PacmanAgent.get_action = hang_in_the_third_game
`})
	const line = "batch spec.toml --jobs 1 --out "
	killed := wineCommand(t, line+"windows")
	killed.Env = append(killed.Env, "HANG=yes")
	if err := killed.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(winePatience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if played, _ := os.ReadFile("windows/results.jsonl"); bytes.Count(played, []byte("\n")) >= 2 {
			break
		}
	}
	_ = killed.Process.Kill()
	_ = killed.Wait()
	if stdout, stderr := onWindows(t, line+"windows"); !strings.Contains(stdout+stderr, "2 of 4 done already") {
		t.Errorf("the batch did not resume:\n%s%s", stdout, stderr)
	}
	onThisSystem(t, line+"here")
	expectSameResults(t, 4, textOf(t, "windows/results.jsonl"), textOf(t, "here/results.jsonl"))
}

func TestUnderWineAFileThatIsHeldOpenIsNamedAndKept(t *testing.T) {
	inWindowsFolder(t)
	onThisSystem(t, "batch pacman-search --layout small --out out")
	const line = "report out --format csv --out table.csv"
	onWindows(t, line)
	table := textOf(t, "table.csv")

	// Windows lets nobody replace a file that Python has open.
	const hold = `import subprocess, sys; held = open("table.csv"); sys.exit(subprocess.call(sys.argv[1:]))`
	output, err := wineProgram(t, "wine", append([]string{"python", "-c", hold, `C:\frontier.exe`}, strings.Fields(line)...)...).CombinedOutput()
	if err == nil || !strings.Contains(string(output), "table.csv: the file is open in another program") {
		t.Errorf("got %v and %s", err, output)
	}
	if textOf(t, "table.csv") != table || !strings.HasPrefix(table, "\ufeff") {
		t.Errorf("want the table unchanged, with its byte-order mark:\n%s", textOf(t, "table.csv"))
	}
}
