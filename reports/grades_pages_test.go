package reports

import (
	"strings"
	"testing"
)

func TestFeedbackShowsCodeWithoutItsBackticks(t *testing.T) {
	for sentence, want := range map[string]string{
		"Use `a < b` here.": "Use <code>a &lt; b</code> here.",
		"It raised: a ` <":  "It raised: a ` &lt;",
	} {
		var got strings.Builder
		if err := gradePages().ExecuteTemplate(&got, "prose", sentence); err != nil || got.String() != want {
			t.Errorf("got %q, %v; want %q", &got, err, want)
		}
	}
}
