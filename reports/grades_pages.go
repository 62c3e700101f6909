package reports

import (
	"cmp"
	"embed"
	"html/template"
	"maps"
	"math"
	"net/url"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/experiments/grading"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

//go:embed page/grades.html page/grades.css
var gradeFiles embed.FS

var gradePages = sync.OnceValue(func() *template.Template {
	style, _ := gradeFiles.ReadFile("page/grades.css") // embedded, so it is there
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":   func() template.CSS { return template.CSS(style) }, //nolint:gosec // it is our own
		"words":   func(command string) []string { return strings.SplitAfter(input.Printable(command), " ") },
		"version": func() string { return games.Version },
		"points":  pointsText, "lost": lostText, "why": LossText, "plain": plain, "lines": input.Printable, "spans": spans,
	}).ParseFS(gradeFiles, "page/grades.html"))
})

// textSpan is a piece of a sentence, in which code stands between backticks.
type textSpan struct {
	Text   string
	IsCode bool
}

func spans(sentence string) (pieces []textSpan) {
	sentence = plain(sentence)
	if strings.Count(sentence, "`")%2 == 1 {
		return []textSpan{{Text: sentence}}
	}
	for i, piece := range strings.Split(sentence, "`") {
		pieces = append(pieces, textSpan{Text: piece, IsCode: i%2 == 1})
	}
	return pieces
}

// GradesTitle names the assignment, with its edition.
func GradesTitle(g *grading.Grades) string {
	return plain(joined(", ", cmp.Or(g.Rubric.Title, g.Rubric.Name), g.Rubric.Edition))
}

// feedbackPage holds nothing of the class, nor of a hidden layout.
type feedbackPage struct {
	Title   string
	Student *grading.Grade
	Most    float64
	Parts   []feedbackPart
}

type feedbackPart struct {
	grading.Mark
	Name   string
	Weight float64
}

func newFeedbackPage(g *grading.Grades, student *grading.Grade) feedbackPage {
	page := feedbackPage{Title: GradesTitle(g), Student: student, Most: g.Most()}
	shown := map[string]bool{}
	for i, c := range g.Rubric.Criteria {
		part := feedbackPart{student.Marks[i], c.Name, c.Weight}
		part.Losses = slices.Clone(part.Losses)
		for n, loss := range part.Losses {
			if shown[loss.Board] {
				part.Losses[n].Board = ""
			}
			shown[loss.Board] = true
		}
		page.Parts = append(page.Parts, part)
	}
	return page
}

type classPage struct {
	Title     string
	Facts     [][2]string
	Attention []*grading.Grade
	Faults    []Fault
	Bins      []share
	Criteria  []share
	Header    []string
	Rows      []classRow
}

// share is a labelled bar.
type share struct {
	Label, Value string
	Percent      float64
}

type classRow struct {
	*grading.Grade
	Link  string
	Cells []string
}

// Fault is one way in which students of a class lost points.
type Fault struct {
	Criterion, Name string
	Students        []*grading.Grade
	Example         grading.Loss
	Percent         float64 // of the class
}

// CommonestFaults returns up to so many faults, those of the most students first.
func CommonestFaults(g *grading.Grades, most int) []Fault {
	byName := map[[2]string]*Fault{}
	for _, student := range g.Students {
		for i, m := range student.Marks {
			for _, loss := range m.Losses {
				key := [2]string{g.Rubric.Criteria[i].Name, loss.Fault}
				if loss.IsLack { // it costs every criterion alike
					key[0] = ""
				}
				if loss.Fault == "" {
					continue
				}
				if byName[key] == nil {
					byName[key] = &Fault{Criterion: key[0], Name: key[1], Example: loss}
				}
				f := byName[key]
				if len(f.Students) == 0 || f.Students[len(f.Students)-1] != student {
					f.Students = append(f.Students, student)
				}
			}
		}
	}
	var faults []Fault
	for f := range maps.Values(byName) {
		f.Percent = percent(float64(len(f.Students)), float64(len(g.Students)))
		faults = append(faults, *f)
	}
	slices.SortFunc(faults, func(a, b Fault) int {
		return cmp.Or(len(b.Students)-len(a.Students), strings.Compare(a.Criterion, b.Criterion), strings.Compare(a.Name, b.Name))
	})
	return faults[:min(len(faults), most)]
}

func percent(part, whole float64) float64 {
	if whole <= 0 {
		return 0
	}
	return math.Round(1000*min(part/whole, 1)) / 10
}

func newClassPage(g *grading.Grades) classPage {
	const mostFaults = 15
	page := classPage{Title: GradesTitle(g), Faults: CommonestFaults(g, mostFaults)}
	var totals []float64
	for _, student := range g.Students {
		row := classRow{Grade: student, Link: FeedbackFolder + "/" + url.PathEscape(student.FileName) + ".html"}
		for _, m := range student.Marks {
			row.Cells = append(row.Cells, markText(m.Points, m.Undecided == ""))
		}
		page.Rows = append(page.Rows, row)
		if student.HasTotal {
			totals = append(totals, student.Total)
		} else {
			page.Attention = append(page.Attention, student)
		}
	}
	slices.Sort(totals)
	page.Facts = [][2]string{{"Students", text.Count(len(g.Students))}, {"With a total", text.Count(len(totals))}}
	if totals != nil {
		median := (totals[(len(totals)-1)/2] + totals[len(totals)/2]) / 2
		page.Facts = append(page.Facts, [2]string{"Mean", outOf(floats.Sum(totals)/float64(len(totals)), g.Most())}, [2]string{"Median", outOf(median, g.Most())})
		page.Bins = histogram(totals, g.Most())
	}
	for i, c := range g.Rubric.Criteria {
		page.Header = append(page.Header, c.Name)
		sum, count := 0.0, 0.0
		for _, student := range g.Students {
			if student.Marks[i].Undecided == "" {
				sum += student.Marks[i].Points
				count++
			}
		}
		if count > 0 {
			page.Criteria = append(page.Criteria, share{c.Name, outOf(sum/count, c.Weight), percent(sum/count, c.Weight)})
		}
	}
	return page
}

func outOf(points, most float64) string {
	return pointsText(math.Round(points*10)/10) + " of " + pointsText(most)
}

// histogram counts the totals in each tenth of the points, the highest first.
func histogram(totals []float64, most float64) (bins []share) {
	const count = 10
	var students [count]int
	for _, total := range totals {
		students[max(0, min(count-1, int(total*count/max(most, 1e-9)+1e-9)))]++
	}
	edge := func(i int) string { return pointsText(math.Round(most*float64(i)/count*100) / 100) }
	for i, n := range slices.Backward(students[:]) {
		label := edge(i) + " to under " + edge(i+1)
		if i == count-1 {
			label = edge(i) + " or more"
		}
		bins = append(bins, share{label, text.Count(n), percent(float64(n), float64(slices.Max(students[:])))})
	}
	return bins
}
