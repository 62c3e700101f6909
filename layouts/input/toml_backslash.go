package input

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// These look at a string of TOML as it is written, with a slash in place of each doubled backslash.
var (
	unknownEscape = regexp.MustCompile(`\\([^bfnrte"xuU\s]| +\S|x.?[^[:xdigit:]]|u.{0,3}[^[:xdigit:]]|U.{0,7}[^[:xdigit:]])`)
	// pathInText is a path that shows by its drive or its extension. "Part B:\nthe rest" is none.
	pathInText = regexp.MustCompile(`\b[A-Za-z]:\\[bfrte]\w|[\pL\pN.]\\[bfnrte][\pL\pN_/\\-]*\.(py|lay|txt|json|toml|yaml|csv|zip)\b`)
	// escapeInName is a control character, or a code that runs on as the folder u1234567 does.
	escapeInName = regexp.MustCompile(`\\([bfnrte]|x[0-9]|u[[:xdigit:]]{4}[0-9])`)
	pathLetters  = regexp.MustCompile(`^([A-Za-z]:)?[\pL\pN _.()'&~*/\\-]*$`)
	// folderName is what a board lacks, whose only small letter is the arrow v.
	folderName = regexp.MustCompile(`^[A-Za-z]:|(^|[^\\])[a-uw-z]{2}`)

	lastKey    = regexp.MustCompile(`([\w-]*)\s*=[^=]*$`)
	afterValue = regexp.MustCompile(`^([\s,\]}#]|$)`)
)

// proseKeys are the keys of specs, rubrics and lessons whose text may have several lines.
var proseKeys = []string{"name", "title", "description", "text", "label", "section", "x_label"}

// CheckBackslashes refuses TOML with a Windows path in double quotes, where each backslash starts an escape:
// "agents\new.py" holds a line break. Prose, and a layout that is written out, may have their line breaks.
func CheckBackslashes(name, text string) error {
	key, previous, end := "", "", 0
	for _, at := range tomlText.FindAllStringIndex(text, -1) {
		found := lastKey.FindStringSubmatch(text[end:at[0]])
		if found != nil {
			key = strings.Trim(cmp.Or(found[1], previous), `"'`) // a key may be a string itself
		}
		end = at[1]
		previous = text[at[0]:end]
		if previous[0] == '"' && hasPath(strings.ReplaceAll(strings.ToLower(key), "-", "_"), previous, text[end:]) {
			line := 1 + strings.Count(text[:at[0]], "\n")
			return At(name, line, `in double quotes a backslash starts an escape, such as \n for a new line; write a path with / in place of \, or put it in 'single quotes'`)
		}
	}
	return nil
}

// hasPath reports whether a string in double quotes has a backslash that was not meant as an escape.
func hasPath(key, quoted, after string) bool {
	quoted = strings.ReplaceAll(quoted, `\\`, "/")
	endsInBackslash := strings.Contains(quoted, `\"`) && (strings.HasSuffix(quoted, `\"`) || !strings.HasSuffix(quoted, `"`) || !afterValue.MatchString(after))
	switch {
	case endsInBackslash, unknownEscape.MatchString(quoted), pathInText.MatchString(quoted):
		return true
	case slices.Contains(proseKeys, key), !escapeInName.MatchString(quoted):
		return false
	case key == "layout", key == "layouts":
		return isPathAndNoLayout(strings.Trim(quoted, `"`))
	}
	return true
}

func isPathAndNoLayout(text string) bool {
	linesOfWords := strings.Contains(text, " ") && strings.Count(text, `\n`) > 1
	return pathLetters.MatchString(text) && folderName.MatchString(text) && !linesOfWords
}
