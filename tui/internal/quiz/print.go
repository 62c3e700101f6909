package quiz

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// Print writes a quiz as plain text: its questions, and after them the answers.
func Print(ctx context.Context, w io.Writer, fixture *games.Fixture, count int) error {
	p, err := generate(ctx, fixture, count)
	if err != nil {
		return err
	}
	lines := []string{fmt.Sprintf("%s on %s, seed %d", p.title, fixture.Layout.Name, fixture.Setup.Seed), p.questions[0].conventions}
	for i, q := range p.questions {
		lines = append(lines, "", fmt.Sprintf("%d. %s %s", i+1, q.ask, q.given))
		for _, row := range slices.Concat([][]string{q.head}, q.rows) {
			if row != nil {
				lines = append(lines, "\t"+strings.Join(row, "\t"))
			}
		}
	}
	lines = append(lines, "", "Answers")
	for i, q := range p.questions {
		lines = append(lines, fmt.Sprintf("%d. %s. %s", i+1, strings.Join(q.rightAnswers(), " or "), q.reason))
	}
	out := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	for _, line := range lines {
		cells := strings.Split(line, "\t")
		for i := range cells {
			cells[i] = input.Printable(cells[i])
		}
		_, _ = fmt.Fprintln(out, strings.Join(cells, "\t")) // Flush reports any error
	}
	return out.Flush()
}

// rightAnswers writes every answer that would be accepted.
func (q *question) rightAnswers() (answers []string) {
	if q.form != byRow {
		return []string{q.write(q.answer)}
	}
	for row := range q.rows {
		if right, _ := q.mark(float64(row)); right {
			answers = append(answers, q.write(float64(row)))
		}
	}
	return answers
}

// write puts an answer into words.
func (q *question) write(answer float64) string {
	switch {
	case q.form == byRow:
		return q.rows[int(answer)][0]
	case q.form == byYesNo:
		return [...]string{yes: "yes", no: "no"}[int(answer)]
	case q.topic == "posterior":
		return lens.Probability(answer)
	}
	return text.Number(answer)
}
