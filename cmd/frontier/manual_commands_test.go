package main

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// manualExamples says, by page and language, under what name an example is saved and
// what command tries it.
var manualExamples = map[string]struct{ file, command string }{
	"docs/experiments.md toml": {"spec.toml", "batch spec.toml"},
	"docs/reports.md toml":     {"spec.toml", "batch spec.toml"},
	"docs/grading.md toml":     {"rubric.toml", "grade rubric.toml submissions/"},
	"docs/tutor.md toml":       {"lesson.toml", "tour lesson.toml --print"},
	"docs/textbook.md ":        {"problem.txt", "run textbook --layout problem.txt"},
	"docs/snake.md ":           {"board.txt", "run snake --layout board.txt"},
	"docs/soccer.md yaml":      {"config.yaml", "run soccer --config config.yaml"},
	"docs/protocol.md python":  {"bot.py", `run pacman --agent "exec:python3 bot.py"`},
}

var (
	shellCommand = regexp.MustCompile(`(?m)^(?:(.*) \| |[^#\n]*[ '])?frontier (.*?)(?: +#.*| :::.*|')?$`)
	shellWord    = regexp.MustCompile(`'[^']*'?|"[^"]*"|\S+`)
	shellNumber  = regexp.MustCompile(`\$\w+|\{\}`) // what a cluster fills in
	// wholeCommand matches a command in a sentence that can be typed as it stands.
	wholeCommand = regexp.MustCompile(`^frontier ([a-z]+ [a-z\d][^A-Z|]*)$`)
)

// TestTheManualsCommandsWork goes through each page in an empty folder, as a reader would.
func TestTheManualsCommandsWork(t *testing.T) {
	for _, page := range readManual(t) {
		t.Run(page.path, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for i, block := range page.blocks {
				switch {
				case block.language == "sh":
					shown := ""
					if i+1 < len(page.blocks) && page.blocks[i+1].language == "text" {
						shown = page.blocks[i+1].text
					}
					tryShellBlock(t, block.text, shown)
				case page.path == "docs/first-steps.md" && block.language == "python":
					batchFile(t, "astar.py", block.text)
				}
			}
			for _, block := range page.blocks {
				if example, ok := manualExamples[page.path+" "+block.language]; ok && !strings.HasPrefix(block.text, "frontier:") {
					t.Chdir(t.TempDir())
					batchFile(t, example.file, block.text)
					tryCommand(t, example.command, true)
				}
			}
			for _, span := range page.spans("frontier ") {
				if match := wholeCommand.FindStringSubmatch(span); match != nil {
					t.Chdir(t.TempDir())
					tryCommand(t, match[1], true)
				}
			}
		})
	}
}

// tryShellBlock runs a block's commands: briefly, unless the page shows lines of their output.
func tryShellBlock(t *testing.T, block, shown string) {
	output, stdin := "", os.Stdin
	defer func() { os.Stdin = stdin }()
	block = shellNumber.ReplaceAllString(strings.ReplaceAll(block, "\\\n", ""), "1")
	for _, match := range shellCommand.FindAllStringSubmatch(block, -1) {
		if match[1] != "" {
			os.Stdin = pipeFromPython(t, match[1])
		}
		output += tryCommand(t, match[2], shown == "")
	}
	for line := range strings.Lines(shown) {
		if !strings.Contains(output, line) {
			t.Errorf("%sdoes not print %q, but\n%s", block, line, output)
		}
	}
}

func pipeFromPython(t *testing.T, line string) *os.File {
	words := strings.Fields(line)[1:]
	provideFiles(t, append(words, "ropasci"))
	printed, err := exec.CommandContext(t.Context(), "python3", words...).Output()
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	batchFile(t, "piped", string(printed))
	file, err := os.Open("piped")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}

// tryCommand runs a command line, and returns all that it printed.
func tryCommand(t *testing.T, line string, briefly bool) string {
	words := shellWord.FindAllString(line, -1)
	for i := range words {
		words[i] = strings.Trim(words[i], `'"`)
	}
	if words[0] == "new" {
		t.Chdir(t.TempDir())
	}
	provideFiles(t, words)
	if briefly {
		words = append(words, brevity(words)...)
	}
	var printed strings.Builder
	status := execute(t.Context(), words, &printed, &printed)
	output := printed.String()
	switch {
	case strings.Contains(output, "cannot be loaded"):
	case status == exitDone,
		status == exitBadInput && strings.Contains(output, "opens a screen and needs a terminal"), // said once all else is accepted
		status == exitNotDone && strings.Contains(output, "the check has found a fault") && (!briefly || showsAFault(line)):
		return output
	}
	t.Errorf("frontier %s: exit status %d\n%s", line, status, output)
	return output
}

// showsAFault reports whether a check is of something that is meant to have a fault:
// the heuristic that overestimates, or the starter that stands in for a student's solver.
func showsAFault(line string) bool {
	return strings.Contains(line, "--heuristic sum") || strings.Contains(line, "check ropasci search")
}

// brevity returns the flags that make a command cheap.
func brevity(words []string) []string {
	switch words[0] {
	case "batch", "tournament":
		if slices.Contains(words, "--shard") {
			return []string{"--max-steps", "3"}
		}
		return []string{"--max-steps", "3", "--shard", "1/1000"}
	case "grade":
		return []string{"--shard", "1/1000"}
	case "run":
		return []string{"--max-steps", "3"}
	case "check":
		if words[1] != "pacman" && words[1] != "textbook" {
			return []string{"--max-steps", "3"}
		}
	}
	return nil
}
