package input

import (
	"strings"
	"testing"
)

func TestOnlyRealNestingCountsInTOML(t *testing.T) {
	many := func(s string) string { return strings.Repeat(s, 30) }
	for text, line := range map[string]string{
		many("a.") + "a = 1":              ":1:",
		"\n[" + many(`"a".`) + "a]":       ":2:",
		"x = " + many(`["]", `):           ":1:",
		"x = " + many("[ # ]\n"):          ":21:",
		`x = ["""a"""", ` + many("{a = "): ":1:",

		"x = [" + many("1.5, ") + "]":                "",
		many("[[figure]]\nonly = { a.b = [1] }\n"):   "",
		`x = "\"` + many("[.") + `" # ` + many("{."): "",
		"x = '''\n'" + many("[.") + "\n'''":          "",
		`x = """` + "\n\"" + many("[.") + `\""""`:    "",
	} {
		if err := CheckTOML("f", text); (err == nil) != (line == "") || err != nil && !strings.Contains(err.Error(), line) {
			t.Errorf("%q: got %v, want a refusal at %q", text, err, line)
		}
	}
}
