package text

import (
	"math"
	"testing"
)

func TestNumbersAndWords(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Number(2.5), "2.5"}, {Number(100), "100"}, {Number(2.0 / 3), "0.667"}, {Number(0.0001), "0.0001"},
		{Number(math.Copysign(0, -1)), "0"}, {Number(math.Inf(-1)), "-∞"},
		{Count(999), "999"}, {Count(1234567), "1,234,567"}, {Count(-123456), "-123,456"},
		{Plural(0, "node"), "0 nodes"}, {Plural(1, "node"), "1 node"}, {Plural(1000, "node"), "1,000 nodes"},
		{Capital(""), ""}, {Capital("élan vital"), "Élan vital"}, {Capital("3 runs"), "3 runs"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
