package exam

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports/diagram"
)

//go:embed sheet.html
var sheetTemplate string

// pageTitle begins the title of every page, and so of every PDF.
const pageTitle = "Frontier exam"

type (
	pageSheet struct {
		Title     string
		Questions []pageQuestion
	}
	pageQuestion struct {
		Title         string
		Above, Beside []Block
		Figure        template.HTML
		Columns       []string
		Blanks        []blankRow
		Lines         []string // the labels of the wide blanks
		Command       string
	}
	blankRow struct {
		Label string
		Open  []bool // by column
	}
)

// sheetsPage returns the sheets, or their solutions, as one page that prints each apart.
func sheetsPage(sheets []Sheet, solved bool) ([]byte, error) {
	page := struct {
		Title  string
		Solved bool
		Sheets []pageSheet
	}{Title: pageTitle, Solved: solved}
	if solved {
		page.Title += ": worked solutions"
	}
	for i, sheet := range sheets {
		shown := pageSheet{Title: sheetTitle(i, len(sheets))}
		ask := (*Question).asked
		if solved {
			shown.Title = solutionTitle(i, len(sheets), sheet)
			ask = (*Question).solved
		}
		for n, q := range sheet.Questions {
			question := ask(q)
			question.Title = fmt.Sprintf("%d. %s", n+1, q.Title)
			shown.Questions = append(shown.Questions, question)
		}
		page.Sheets = append(page.Sheets, shown)
	}
	layout, err := template.New("").Funcs(template.FuncMap{"printable": input.Printable}).Parse(sheetTemplate)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = layout.Execute(&data, page)
	return data.Bytes(), err
}

func (q *Question) svg(figure func() diagram.Drawing) template.HTML {
	if figure == nil {
		return ""
	}
	return template.HTML(figure().SVG(q.Title)) //nolint:gosec // a drawing escapes its texts
}

func (q *Question) asked() pageQuestion {
	shown := pageQuestion{Above: q.Task, Beside: q.Given, Figure: q.svg(q.figure), Columns: q.Form.Columns}
	if q.givenByFigure {
		shown.Beside = nil
	}
	for row, fields := range q.Form.Grid() {
		if fields[0] >= 0 && q.Form.Fields[fields[0]].Column == Wide {
			shown.Lines = append(shown.Lines, q.Form.Rows[row])
			continue
		}
		blanks := blankRow{Label: q.Form.Rows[row]}
		for _, field := range fields {
			blanks.Open = append(blanks.Open, field >= 0)
		}
		shown.Blanks = append(shown.Blanks, blanks)
	}
	return shown
}

func (q *Question) solved() pageQuestion {
	last := len(q.Solution) - 1
	return pageQuestion{Above: q.Solution[:last], Beside: q.Solution[last:], Figure: q.svg(q.solvedFigure), Command: q.stepCommand()}
}
