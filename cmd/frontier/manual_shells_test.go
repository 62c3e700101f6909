package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/layouts/input"
)

var (
	typedWord    = regexp.MustCompile(`(?:"[^"]*"|\S)+`)
	commandStart = regexp.MustCompile(`^(\w+=\S* )*(frontier|go|git|python3?|cd|--[\w-]+) `)
	// placeholder matches the optional part of a synopsis, such as [GAME], or a choice, such as PRESET|DIR.
	placeholder = regexp.MustCompile(`\[[A-Z][^\]]*\]|[A-Z]+(\|[A-Z]\S*)+|…`)
)

// unportable says why cmd, PowerShell and a Unix shell would not all read a line alike, or returns "".
func unportable(line string) string {
	words := typedWord.FindAllString(line, -1)
	if len(words) > 0 && strings.ContainsAny(words[0], `="`) {
		return "it does not begin with a command's name"
	}
	if strings.Contains(typedWord.ReplaceAllString(line, "w"), "  ") {
		return "a remark follows the command"
	}
	for _, word := range words {
		text := strings.TrimSuffix(strings.TrimPrefix(word, `"`), `"`)
		isQuoted := word == `"`+text+`"`
		switch {
		case word == "|", word == ">":
		case strings.Contains(word, "%"):
			return "cmd may expand " + word
		case strings.Contains(word, "/dev/"):
			return "Windows has no " + word
		case isQuoted && input.ShellWord(text) == text: // the quotes do no harm
		case input.ShellWord(text) != word, word[0] == '\'', strings.ContainsAny(word, "$`"), strings.Count(word, `"`) > 2:
			return "the shells read " + word + " differently"
		}
	}
	return ""
}

func checkPortable(t *testing.T, where, line string) {
	t.Helper()
	if why := unportable(strings.TrimSpace(line)); why != "" {
		t.Errorf("%s: %s\n\t%s", where, why, line)
	}
}

func checkSpansPortable(t *testing.T, where, prose string) {
	t.Helper()
	for _, span := range codeSpan.FindAllStringSubmatch(prose, -1) {
		if commandStart.MatchString(span[1]) {
			line := strings.ReplaceAll(span[1], `\|`, "|") // as a table needs it
			checkPortable(t, where, strings.Join(strings.Fields(placeholder.ReplaceAllString(line, "X")), " "))
		}
	}
}

func TestTheManualsCommandsSuitEveryShell(t *testing.T) {
	for _, page := range readManual(t) {
		checkSpansPortable(t, page.path, page.prose)
		for _, block := range page.blocks {
			if strings.HasPrefix(block.text, "#!") { // a script names its shell
				continue
			}
			for line := range strings.Lines(block.text) {
				if block.language == "sh" || commandStart.MatchString(line) {
					checkPortable(t, page.path, line)
				}
			}
		}
	}
}

func TestTheHelpsCommandsSuitEveryShell(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		checkSpansPortable(t, cmd.CommandPath(), cmd.Long)
		for line := range strings.Lines(cmd.Long + "\n" + cmd.Example) {
			if strings.HasPrefix(line, "  ") && commandStart.MatchString(strings.TrimSpace(line)) {
				checkPortable(t, cmd.CommandPath(), line)
			}
		}
		for _, child := range cmd.Commands() {
			visit(child)
		}
	}
	visit(rootCommand(catalog.All()))
}

func TestWhatOnlySomeShellsReadIsFound(t *testing.T) {
	for _, line := range []string{
		"frontier run 'a b'", `frontier run \`, `frontier run "$HOME"`, "cd a && frontier", "cd a; frontier", "frontier list # all",
		"frontier list   lists all", "frontier batch *.toml", "frontier list > /dev/null", "A=1 frontier", "frontier verify a < b",
		`frontier run "%%%/%P%"`, "frontier run a:b=1,c=2", "frontier run @a", `frontier run a\b`, "frontier run -t=0.5", "frontier run ~/a",
	} {
		if unportable(line) == "" {
			t.Errorf("%s passes", line)
		}
	}
	if why := unportable(`python a.py | frontier step --agent "a:b=1,c=2" --layout "a b" -- x > out.txt`); why != "" {
		t.Error(why)
	}
}
