package reports_test

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports"
)

// oddNames would each be read as something else by HTML, ECharts, go-echarts, a
// spreadsheet or a terminal.
var oddNames = []string{"</script><b>", "__f__6*7__f__", "{a|x} {b} &amp;", "=1+1", "\x1b[2J\"'"}

func oddResults(t *testing.T) *experiments.Results {
	t.Helper()
	r := resultsOf()
	for i, name := range oddNames {
		r.Cells = append(r.Cells, cell("<i>../&", name, won(float64(i-2), 1e-3, int64(i*i*i*i*i)), won(float64(i), 2e-3, int64(i))))
	}
	r.Home = t.TempDir()
	r.Title, r.Folders = oddNames[0], []experiments.Folder{{Path: r.Home, Command: []string{"frontier", oddNames[0]}}}
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSVGFilesAreXMLAndNamesStayText(t *testing.T) {
	r := oddResults(t)
	stale := filepath.Join(r.Folders[0].Path, "figures", "gone.svg")
	kept := filepath.Join(filepath.Dir(stale), "renamed.svg")
	must(t, os.Mkdir(filepath.Dir(stale), 0o750))
	for _, path := range []string{stale, kept} {
		must(t, os.WriteFile(path, []byte(`<svg data-generator="Frontier" data-figure="gone" />`), 0o600))
	}
	paths, err := reports.Save(t.Context(), r, reports.Options{Format: reports.SVG})
	must(t, err)
	all, _ := filepath.Glob(filepath.Join(filepath.Dir(stale), "*.svg"))
	equal(t, "files", strings.Join(all, " "), strings.Join([]string{paths[2], paths[0], paths[1], kept}, " "))
	for i, f := range reports.Figures(r) {
		data, err := os.ReadFile(paths[i])
		must(t, err)
		var texts []string
		for decoder := xml.NewDecoder(bytes.NewReader(data)); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			}
			must(t, err)
			if text, ok := token.(xml.CharData); ok {
				texts = append(texts, string(text))
			}
		}
		want := []string{f.Y.String(), "Agent"}
		equal(t, "the heading is drawn", strings.Contains(strings.Join(strings.Fields(strings.Join(texts, " ")), " "), f.Heading), true)
		for j, p := range f.Series[0].Points {
			want = append(want, input.Printable(oddNames[j]), p.Text)
		}
		for _, text := range want {
			if !slices.Contains(texts, text) {
				t.Errorf("%s does not show %q among %q", paths[i], text, texts)
			}
		}
	}
}

func TestThePageKeepsNamesAsText(t *testing.T) {
	var page strings.Builder
	must(t, reports.Write(t.Context(), &page, oddResults(t), reports.Options{}))
	for text, want := range map[string]int{"<figure": 3, "<svg": 3, "</script>": 3, "<b>": 0, "<i>": 0, "\x1b": 0, "ZgotmplZ": 0} {
		equal(t, "how often the page has "+text, strings.Count(page.String(), text), want)
	}
	equal(t, "the page holds ECharts 5.4.3", strings.Contains(page.String(), `version="5.4.3"`), true)
}

func TestOnlyACSVFileHasAByteOrderMark(t *testing.T) {
	r := oddResults(t)
	var stream bytes.Buffer
	must(t, reports.Write(t.Context(), &stream, r, reports.Options{Format: reports.CSV}))
	equal(t, "the stream's start", stream.String()[:5], "game,")
	for range 2 { // the second time, the marked file must be known as ours
		paths, err := reports.Save(t.Context(), r, reports.Options{Format: reports.CSV})
		must(t, err)
		data, err := os.ReadFile(paths[0])
		must(t, err)
		equal(t, "the file", string(data), "\ufeff"+stream.String())
	}
}

func TestCSVHasNoFormulas(t *testing.T) {
	var data bytes.Buffer
	must(t, reports.Write(t.Context(), &data, oddResults(t), reports.Options{Format: "CSV"}))
	rows, err := csv.NewReader(&data).ReadAll()
	must(t, err)
	equal(t, "rows", len(rows), 11)
	equal(t, "a negative score", rows[1][5], "-2")
	equal(t, "a formula", rows[7][2], "'=1+1")
}

func TestOtherFilesAreNeverReplaced(t *testing.T) {
	r := oddResults(t)
	path := filepath.Join(r.Folders[0].Path, "report.csv")
	must(t, os.WriteFile(path, []byte("mine"), 0o600))
	spec := filepath.Join(r.Folders[0].Path, "spec.toml")
	must(t, os.WriteFile(spec, []byte("mine"), 0o600))
	for says, o := range map[string]reports.Options{
		"left alone":         {Format: reports.CSV},
		"spec.toml: this":    {Path: spec},
		"report.csv: this":   {Path: path},
		`did you mean "csv"`: {Format: "cvs"},
		"not ECharts":        {ECharts: spec},
		"only an html":       {ECharts: spec, Format: reports.SVG},
	} {
		_, err := reports.Save(t.Context(), r, o)
		if _, ok := errors.AsType[*input.Error](err); !ok || !strings.Contains(err.Error(), says) {
			t.Errorf("%+v: got %v, want a refusal that says %q", o, err, says)
		}
	}
	must(t, os.Remove(path))
	for _, o := range []reports.Options{{Path: path}, {Format: reports.CSV}} { // from then on it is ours
		paths, err := reports.Save(t.Context(), r, o)
		must(t, err)
		equal(t, "path", paths[0], path)
	}
}

func TestAShellReadsTheCommandBack(t *testing.T) {
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("there is no sh to read it")
	}
	words := []string{"astar:weight=2,ties=newest", "my maze.lay", "it's", "", "$HOME", "*", "a;b", "~", `back\slash`, "é"}
	out, err := exec.CommandContext(t.Context(), shell, "-c", "printf '%s|' "+input.ShellLine(words)).Output()
	must(t, err)
	equal(t, "words", string(out), strings.Join(words, "|")+"|")
}
