package main

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/frontier/frontier/games/catalog"
)

// outputOf runs a command that must succeed, and returns its standard output.
func outputOf(t *testing.T, line string) string {
	t.Helper()
	var out, complaints bytes.Buffer
	root := rootCommand(catalog.All())
	root.SetArgs(strings.Fields(line))
	root.SetIn(strings.NewReader(""))
	root.SetOut(&out)
	root.SetErr(&complaints)
	if err := root.ExecuteContext(t.Context()); err != nil {
		t.Fatalf("frontier %s: %v\n%s", line, err, &complaints)
	}
	return out.String()
}

// tracedSteps returns the sentences that `frontier trace` prints, by step.
func tracedSteps(t *testing.T, limit int, arguments string) map[int]string {
	t.Helper()
	steps := map[int]string{}
	for line := range strings.Lines(outputOf(t, fmt.Sprintf("trace --limit %d %s", limit, arguments))) {
		number, sentence, _ := strings.Cut(strings.TrimSpace(line), "  ")
		step, _ := strconv.Atoi(number)
		steps[step] = sentence
	}
	return steps
}

func exported(t *testing.T, name, arguments string) []byte {
	t.Helper()
	outputOf(t, "export --out "+name+" "+arguments)
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// figureText exports a figure, parses it strictly, and returns its words.
func figureText(t *testing.T, arguments string) string {
	t.Helper()
	var words []string
	for decoder := xml.NewDecoder(bytes.NewReader(exported(t, "figure.svg", arguments))); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return strings.Join(words, " ")
		} else if err != nil {
			t.Fatalf("%s: %v", arguments, err)
		}
		if text, isText := token.(xml.CharData); isText {
			words = append(words, strings.Fields(string(text))...)
		}
	}
}

// pageText exports a page, and returns it with its steps inflated.
func pageText(t *testing.T, arguments string) string {
	t.Helper()
	page := exported(t, "page.html", arguments)
	packed := regexp.MustCompile(`data-steps="([^"]*)"`).FindSubmatch(page)[1]
	steps, err := io.ReadAll(flate.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(packed))))
	if err != nil {
		t.Fatal(err)
	}
	return string(page) + string(steps)
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from: %.3000s", part, text)
		}
	}
}

func TestAFigureOfEveryViewTellsWhatTheTraceDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	views := 0
	for _, game := range catalog.All() {
		for _, lens := range game.Info().Lenses {
			views++
			arguments := fmt.Sprintf("%s --lens %s", game.Info().Name, lens.Lens)
			traced := tracedSteps(t, 40, arguments)
			for _, step := range []int{1, 5, len(traced)} {
				wantAll(t, figureText(t, fmt.Sprintf("%s --step %d", arguments, step)), traced[step], fmt.Sprint("step ", step))
			}
			wantAll(t, pageText(t, arguments+" --steps 0-40"), "Pseudocode", fmt.Sprint("<h2>Step ", len(traced)))
		}
	}
	if views != 18 {
		t.Errorf("there are %d views", views)
	}
}

// The numbers are those of Russell and Norvig's worked examples.
func TestFiguresHaveTheBooksNumbers(t *testing.T) {
	t.Chdir(t.TempDir())
	wantAll(t, figureText(t, "textbook --step 5 --show tree --bare"), "Arad 366=0+366", "Sibiu 393=140+253", "Pitesti 417=317+100", "Bucharest 418=418+0", "Bucharest 450=450+0")
	wantAll(t, figureText(t, "textbook --step 5 --show board --bare"), "Fagaras h=176", "211", "f=418")
	wantAll(t, figureText(t, "textbook --layout two-ply --break cut --bare"), "A ≥3 α=3 β=∞", "B 3 α=−∞ β=3 3 12 8", "C ≤2 α=3", "4 2 ≤ α=3 6")
	wantAll(t, figureText(t, "textbook --layout umbrella --step 6 --bare"), "rain 0.627 0.9 0.883")
	wantAll(t, figureText(t, "textbook --agent astar --compare greedy --break difference"), "astar against greedy", "step 3", "Expanded Rimnicu Vilcea", "Expanded Fagaras")
}

func TestALargeTreeOrRangeIsCutWithANote(t *testing.T) {
	t.Chdir(t.TempDir())
	wantAll(t, figureText(t, "ropasci --layout empty --agent alphabeta --step 300"), "The tree is cut to fit", "+n stands for n nodes")
	wantAll(t, figureText(t, "pacman --layout large --agent bfs --step 900 --show tree"), "levels below the root")
	const note = "The range is cut after step 2,009, as a page holds at most 2,000 steps."
	wantAll(t, outputOf(t, "export pacman --layout large --agent bfs --show table --steps 10- --out page.html"), "steps 10 to 2,009", note)
	page, _ := os.ReadFile("page.html")
	wantAll(t, string(page), note)
}

// These have had the largest steps: wide trees, and clouds of particles.
func TestAThousandStepsStayUnderThreeMegabytes(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, arguments := range []string{"soccer --lens tree", "soccer --lens belief", "pacman --layout arcade --agent mcts"} {
		wantAll(t, outputOf(t, "export --steps 1-1000 --out page.html "+arguments), "steps 1 to 1,000.\n")
		if page, _ := os.ReadFile("page.html"); len(page) >= 3_000_000 {
			t.Errorf("%s: %d bytes", arguments, len(page))
		}
	}
}

const exportedProgram = `import heapq
ROADS = {"<b>S": {"</script>A": 1, "<img src=x onerror=alert(1)>": 4}, "</script>A": {"G": 9}, "<img src=x onerror=alert(1)>": {"G": 2}, "G": {}}
def search(start):
    frontier = [(0, start)]  # my private remark </script><b>
    while frontier:
        cost, town = heapq.heappop(frontier)
        secret_variable = 1
        if town == "G":
            return cost
        for other, length in ROADS[town].items():
            heapq.heappush(frontier, (cost + length, other))
search("<b>S")
`

func TestSourceIsExportedOnlyWhenAskedFor(t *testing.T) {
	needPython3(t)
	agent, err := os.ReadFile("../../games/pacman/testdata/agents/bfs.py")
	if err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join(t.TempDir(), "home-of-a-student")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	batchFile(t, "mine.py", exportedProgram)
	batchFile(t, "agent.py", regexp.MustCompile(`(?m):$`).ReplaceAllString(string(agent), ":  # my private remark"))
	for _, arguments := range []string{
		"-- python3 " + filepath.Join(folder, "mine.py"),
		"--watch calls -- python3 mine.py",
		"-- python3 -c __import__('mine')#private",
		"pacman --layout small --agent " + filepath.Join(folder, "agent.py"),
	} {
		figure := figureText(t, "--step 2 "+arguments)
		wantAll(t, figure, tracedSteps(t, 100, arguments)[2])
		for _, text := range []string{figure, pageText(t, arguments)} {
			if leak := regexp.MustCompile(`private|secret_variable|home-of-a-student`).FindString(text); leak != "" {
				t.Errorf("%s: the export has %q", arguments, leak)
			}
		}
		wantAll(t, pageText(t, "--source "+arguments), "my private remark")
	}
	wantAll(t, figureText(t, "--source --break mine.py:9 -- python3 mine.py"), "mine.py:9", "my private remark </script><b>")
}

func TestAnAgentThatNeverAnswersIsExportedWithAWarning(t *testing.T) {
	needPython3(t)
	t.Chdir(t.TempDir())
	batchFile(t, "slow.py", "import time\nclass PacmanAgent:\n    def get_action(self, state):\n        state.generatePacmanSuccessors()\n        time.sleep(999)\n")
	batchLine(t, exitDone, "export pacman slow.py --time-limit 0.5 --out slow.html", "warning: .*time limit", "Wrote slow.html")
}

func TestATraceThatTheTimeLimitCutsShortFails(t *testing.T) {
	needPython3(t)
	t.Chdir(t.TempDir())
	batchFile(t, "slow.py", "class PacmanAgent:\n    def get_action(self, state):\n        state.generatePacmanSuccessors()\n        while True: pass\n")
	batchLine(t, exitNotDone, "trace pacman slow.py --time-limit 50ms", "expanded", "incomplete: slow.py gave no answer within the time limit")
}

func TestAPageStepsWithTheArrowKeysOffline(t *testing.T) {
	tab := newReportTab(t)
	t.Chdir(t.TempDir())
	const arguments = "snake --lens tree"
	traced := tracedSteps(t, 150, arguments)
	url := openExportedPage(t, tab, "--steps 3-150 "+arguments)
	for _, move := range []struct {
		keys string
		step int
	}{{"", 3}, {kb.ArrowLeft, 3}, {kb.ArrowRight + kb.ArrowRight, 5}, {kb.End + kb.ArrowRight, 150}, {kb.ArrowLeft, 149}, {kb.Home, 3}} {
		tab.do(t, chromedp.KeyEvent(move.keys))
		wantAll(t, askPage[string](t, tab, `document.querySelector("main").innerText`), fmt.Sprint("Step ", move.step), traced[move.step], "Pseudocode", "Game tree")
	}

	// Each step that is unpacked is the one that a page would begin with.
	sentences := askPage[[]string](t, tab, `Array.from({length: 147}, () => {
		document.querySelector("#on").click();
		return document.querySelector(".sentence").textContent;
	})`)
	for i, sentence := range sentences {
		if sentence != traced[i+4] {
			t.Fatalf("step %d says %q, and the trace %q", i+4, sentence, traced[i+4])
		}
	}
	direct := regexp.MustCompile(`(?s)<main [^>]*>(.*)</main>`).FindSubmatch(exported(t, "last.html", "--steps 150-150 "+arguments))[1]
	if !askPage[bool](t, tab, fmt.Sprintf(`{
		const direct = document.createElement("div");
		direct.innerHTML = %q.trim();
		direct.innerHTML === document.querySelector("main").innerHTML }`, direct)) {
		t.Error("the last step is not as it was drawn")
	}
	tab.wantOnly(t, url)
}

func openExportedPage(t *testing.T, tab *reportTab, arguments string) (url string) {
	t.Helper()
	exported(t, "page.html", arguments)
	path, _ := filepath.Abs("page.html")
	url = tab.open(t, path)
	askPage[bool](t, tab, `new Promise((done) => setInterval(() => document.querySelector("nav").hidden || done(true), 20))`)
	return url
}

func TestMarkupOnAPageStaysText(t *testing.T) {
	needPython3(t)
	tab := newReportTab(t)
	t.Chdir(t.TempDir())
	batchFile(t, "mine.py", exportedProgram)
	url := openExportedPage(t, tab, "--source --step 1 -- python3 mine.py </title><b>")
	for range 3 {
		wantAll(t, askPage[string](t, tab, `document.body.innerText`), "mine.py </title><b>", "<b>S", "</script>A", "private remark </script><b>")
		if count := askPage[int](t, tab, `document.querySelectorAll("b, img, script").length`); count != 1 {
			t.Errorf("%d elements are markup or scripts", count)
		}
		tab.do(t, chromedp.KeyEvent(kb.ArrowRight))
	}
	tab.wantOnly(t, url)
}

func TestPicturesReplaceOnlyOurOwn(t *testing.T) {
	newReportTab(t) // which skips without a browser
	t.Chdir(t.TempDir())
	var width, height int
	svg := exported(t, "step.svg", "textbook --layout umbrella")
	_, _ = fmt.Sscanf(strings.Split(string(svg), "\n")[1], `width="%d" height="%d"`, &width, &height)
	for _, name := range []string{"step.png", "step.pdf"} {
		batchFile(t, name, "Somebody's work")
		batchLine(t, exitBadInput, "export textbook --out "+name, "left alone")
		batchFile(t, name, "")
		first := exported(t, name, "textbook")
		if slices.Equal(first, exported(t, name, "textbook --layout umbrella")) {
			t.Errorf("%s is not replaced", name)
		}
	}
	data, _ := os.ReadFile("step.png")
	picture, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil || picture.Width != 3*width || picture.Height != 3*height {
		t.Errorf("the PNG of %d by %d is %d by %d: %v", width, height, picture.Width, picture.Height, err)
	}
	data, _ = os.ReadFile("step.pdf")
	wantAll(t, string(data), "%PDF", "/Count 1\n")
	wantAnnotatedPDFKept(t, "step.pdf", "export textbook --out step.pdf")

	data, _ = os.ReadFile("step.png")
	data[len(data)-100]++ // among its pixels
	batchFile(t, "step.png", string(data))
	batchLine(t, exitBadInput, "export textbook --out step.png", "left alone")
}

// wantAnnotatedPDFKept saves a PDF of ours in both the ways that editors do, and runs the command that would replace it.
func wantAnnotatedPDFKept(t *testing.T, path, line string) {
	t.Helper()
	data, _ := os.ReadFile(path)
	_, objects, _ := strings.Cut(string(data), "1 0 obj")
	appended := string(data) + "\n999 0 obj\n<</Type /Annot /Subtype /Text /Contents (Ask about this)>>\nendobj\nstartxref\n0\n%%EOF\n"
	rewritten := "%PDF-1.7\r\n%\xa1\xb3\xc5\xd7\r\n1 0 obj" + objects
	for _, annotated := range []string{appended, rewritten} {
		batchFile(t, path, annotated)
		batchLine(t, exitBadInput, line, "left alone")
	}
	batchFile(t, path, string(data))
}
