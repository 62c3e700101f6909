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

func TestTOMLHasFewAndShortKeys(t *testing.T) {
	long := strings.Repeat("a", longestKey+1)
	for i, c := range []struct{ text, want string }{
		{strings.Repeat("a = 1\n", mostKeys), ""},
		{strings.Repeat("a = 1\n", mostKeys+1), "f:10001: there are more than"},
		{strings.Repeat("[[a.b]]\n", mostKeys/2+1), "f:5001: there are more than"},
		{"a = [" + strings.Repeat("[1.5],\n", mostKeys+1) + "]", ""},
		{"# " + long + "\na = [\n'" + long + "']\n[b] # " + long, ""},
		{"a = 1\n[" + long + "]", "f:2: a key is longer"},
		{"a = {'" + long + "' = 1}", "f:1: a key is longer"},
	} {
		if err := CheckTOML("f", c.text); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("case %d: got %v, want %q", i, err, c.want)
		}
	}
}
