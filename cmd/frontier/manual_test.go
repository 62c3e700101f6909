package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games/catalog"
)

// repository is the root of the clone, found before any test changes directory.
var repository, _ = filepath.Abs(filepath.Join("..", ".."))

// manualPage is the README or a page under docs.
type manualPage struct {
	path   string // from the repository's root, with slashes
	prose  string // all but the blocks
	blocks []manualBlock
}

type manualBlock struct{ language, text string }

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	codeSpan    = regexp.MustCompile("`([^`]+)`")
)

func readManual(t *testing.T) []manualPage {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	if len(files) == 0 {
		t.Fatal("docs has no pages")
	}
	var pages []manualPage
	for _, file := range append(files, filepath.Join(repository, "README.md")) {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		page := manualPage{path: filepath.ToSlash(file[len(repository)+1:]), prose: fencedBlock.ReplaceAllString(string(text), "")}
		for _, match := range fencedBlock.FindAllStringSubmatch(string(text), -1) {
			page.blocks = append(page.blocks, manualBlock{match[1], match[2]})
		}
		pages = append(pages, page)
	}
	return pages
}

// spans returns the page's inline code that begins with a prefix.
func (p manualPage) spans(prefix string) (found []string) {
	for _, match := range codeSpan.FindAllStringSubmatch(p.prose, -1) {
		if strings.HasPrefix(match[1], prefix) {
			found = append(found, match[1])
		}
	}
	return found
}

// anchors returns the names that GitHub gives the page's headings.
func (p manualPage) anchors() (names []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(p.prose, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, anchors, inReadme := readManual(t), map[string][]string{}, map[string]bool{"README.md": true}
	for _, page := range pages {
		anchors[page.path] = page.anchors()
	}
	for _, page := range pages {
		for _, link := range regexp.MustCompile(`\]\(([^)]*)\)`).FindAllStringSubmatch(codeSpan.ReplaceAllString(page.prose, "code"), -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			file, anchor, hasAnchor := strings.Cut(link[1], "#")
			target := page.path
			if file != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(page.path), file))
			}
			inReadme[target] = inReadme[target] || page.path == "README.md"
			if _, err := os.Stat(filepath.Join(repository, target)); err != nil {
				t.Errorf("%s links to %s, which is no file", page.path, link[1])
			} else if hasAnchor && !slices.Contains(anchors[target], anchor) {
				t.Errorf("%s links to %s, but the headings there are %q", page.path, link[1], anchors[target])
			}
		}
	}
	for _, page := range pages {
		if !inReadme[page.path] {
			t.Errorf("the README does not link to %s", page.path)
		}
	}
}

// A command in a sentence or a table may have placeholders, so here only its flags are checked.
func TestTheManualNamesRealCommandsAndFlags(t *testing.T) {
	root, named := rootCommand(catalog.All()), map[*cobra.Command]bool{}
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	root.InitDefaultHelpFlag()
	for _, page := range readManual(t) {
		for _, span := range page.spans("frontier ") {
			words := strings.Fields(span)[1:]
			cmd, _, err := root.Find(words)
			if err != nil || cmd == root && words[0][0] != '-' {
				t.Errorf("%s: `%s` is no command", page.path, span)
				continue
			}
			named[cmd] = named[cmd] || page.path == "docs/commands.md"
			for _, flag := range regexp.MustCompile(`--([\w-]+)`).FindAllStringSubmatch(span, -1) {
				takes := func(c *cobra.Command) bool { return c.Flag(flag[1]) != nil }
				if !takes(cmd) && !slices.ContainsFunc(cmd.Commands(), takes) {
					t.Errorf("%s: in `%s`, there is no flag %s", page.path, span, flag[0])
				}
			}
		}
	}
	for _, cmd := range root.Commands() {
		if cmd.IsAvailableCommand() && !named[cmd] {
			t.Errorf("docs/commands.md leaves out `%s`", cmd.CommandPath())
		}
	}
}

// The figures' benchmarks are too long to run here, but each must be there.
func TestTheManualNamesRealTestsAndBenchmarks(t *testing.T) {
	kinds := map[string]string{"-run": "Test", "-bench": "Benchmark"}
	for _, page := range readManual(t) {
		for _, span := range page.spans("go test ./") {
			words, sources := strings.Fields(span), ""
			for i, word := range words {
				if strings.HasPrefix(word, "./") {
					files, _ := filepath.Glob(filepath.Join(repository, word, "*_test.go"))
					for _, file := range files {
						source, _ := os.ReadFile(file)
						sources += string(source)
					}
				}
				if kinds[word] == "" || words[i+1] == "NONE" {
					continue
				}
				for name := range strings.SplitSeq(strings.Trim(words[i+1], `"`), "|") {
					name, _, _ = strings.Cut(name, "/")
					if !regexp.MustCompile(`func ` + kinds[word] + `\w*` + strings.Trim(name, "^$")).MatchString(sources) {
						t.Errorf("%s: in `%s`, nothing matches %s", page.path, span, name)
					}
				}
			}
		}
	}
}

func TestTheManualBacksTheReadmesFigures(t *testing.T) {
	pages, prose := readManual(t), map[string]string{}
	for _, page := range pages {
		prose[page.path] = page.prose
	}
	number := regexp.MustCompile(`\d+(?:[.,]\d+)*`)
	_, section, _ := strings.Cut(prose["README.md"], "## What to expect")
	section, _, _ = strings.Cut(section, "\n## ")
	rows := regexp.MustCompile(`(?m)^\| \[.*\]\((.*)#.*?\)[^|]*(\|.*)$`).FindAllStringSubmatch(section, -1)
	if len(rows) == 0 {
		t.Fatal("the README has no figures")
	}
	for _, row := range rows {
		for _, figure := range number.FindAllString(row[2], -1) {
			if !slices.Contains(number.FindAllString(prose[row[1]], -1), figure) {
				t.Errorf("the README's %s is not in %s: %s", figure, row[1], row[0])
			}
		}
	}
}
