// Package stubs tells, without running any Python, whether a student has written a function or a class that a course left empty.
package stubs

import (
	"regexp"
	"strings"
)

var (
	stringOrComment = regexp.MustCompile(`(?s)""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#[^\n]*`)
	opening         = regexp.MustCompile(`^([ \t]*)(?:(?:def|class)[ \t]+(\w+)|(\w+)[ \t]*=)`)
	header          = regexp.MustCompile(`(?m)^[ \t]*(?:def|class)[ \t]+\w+[ \t]*(?:\((?:[^()]|\([^()]*\))*\))?[^:\n]*:`)
	placeholder     = regexp.MustCompile(`(?i)^(pass|\.\.\.|(util\.)?raise_?not_?defined\(\)|raise NotImplementedError.*|return Directions\.STOP)?$`)
)

// Code returns a source without its strings and comments, as the other functions take it.
func Code(source string) string {
	return stringOrComment.ReplaceAllString(strings.ReplaceAll(source, "\r\n", "\n"), "")
}

// Definition returns the lines that define a name, or "" if none do. Of several definitions it takes the
// least indented, and then the last, as Python keeps that. Case and underscores do not count.
func Definition(code, name string) string {
	lines := strings.Split(code, "\n")
	best, least := -1, len(code)
	for i, line := range lines {
		match := opening.FindStringSubmatch(line)
		if match == nil || name == "" || fold(match[2]+match[3]) != fold(name) || len(match[1]) > least {
			continue
		}
		best, least = i, len(match[1])
	}
	if best < 0 {
		return ""
	}
	end := best + 1
	for end < len(lines) && continues(lines[end], least) {
		end++
	}
	return strings.Join(lines[best:end], "\n")
}

// continues reports whether a line belongs to a definition with the given indent.
func continues(line string, indent int) bool {
	text := strings.TrimLeft(line, " \t")
	return text == "" || text[0] == ')' || len(line)-len(text) > indent
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// IsStub reports whether a definition has no statement but the placeholders that courses hand out.
func IsStub(definition string) bool {
	for line := range strings.Lines(header.ReplaceAllString(definition, "")) {
		if !placeholder.MatchString(strings.TrimSpace(line)) {
			return false
		}
	}
	return true
}
