package export

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"html/template"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// The most that a page holds.
const (
	MostSteps = 2000
	mostBytes = 3_000_000
)

var (
	//go:embed page.html
	pageSource   string
	pageTemplate = template.Must(template.New("page").Parse(pageSource))
	//go:embed page.js
	pageScript string
)

type pageData struct {
	Title, Conventions, Range, Note string
	First                           template.HTML // which is all that shows without scripts
	Steps                           template.HTMLAttr
	Script                          template.JS
}

// page returns the page of a document, which ends early if there is no room for all its steps.
func (o Options) page(ctx context.Context, d Document) ([]byte, Saved, error) {
	const roomForText = 20_000 // the template, the script and the notes
	first := o.stepHTML(d.Steps[0])
	saved := Saved{First: d.Steps[0].Number}
	steps := newPacker()
	room := base64.StdEncoding.DecodedLen(mostBytes - roomForText - len(first) - 12*len(d.title()))
	for i, step := range d.Steps {
		if ctx.Err() != nil {
			return nil, saved, ctx.Err()
		}
		if i == MostSteps {
			saved.Note = fmt.Sprintf("The range is cut after step %s, as a page holds at most %s steps.", text.Count(saved.Last), text.Count(MostSteps))
			break
		}
		if !steps.add(step.Number, o.stepHTML(step), room) {
			if i == 0 {
				return nil, saved, input.Errorf("%s alone is too large for a page; show fewer parts, or export a figure", step.where())
			}
			saved.Note = fmt.Sprintf("The range is cut after step %s, to keep the page under 3 MB.", text.Count(saved.Last))
			break
		}
		saved.Last = step.Number
	}
	data := pageData{
		Title: input.Printable(d.title()), Note: saved.Note, Range: fmt.Sprintf("Steps %s to %s.", text.Count(saved.First), text.Count(saved.Last)),
		First: template.HTML(first), Script: template.JS(pageScript),
		Steps: template.HTMLAttr(`data-steps="` + base64.StdEncoding.EncodeToString(steps.finish()) + `"`),
	}
	if sides := d.Steps[0].Sides; len(sides) == 1 && sides[0].Recording != nil {
		data.Conventions = input.Printable(sides[0].Recording.Conventions())
	}
	var page bytes.Buffer
	err := pageTemplate.Execute(&page, data)
	return markup.WithChecksum(page.Bytes()), saved, err
}

func escape(s string) string { return html.EscapeString(input.Printable(s)) }

// stepHTML writes a step with many short lines, most of which the next step will repeat.
func (o Options) stepHTML(step Step) string {
	var out strings.Builder
	fmt.Fprintf(&out, "<h2>%s</h2>\n", escape(text.Capital(step.where())))
	if step.Remark != "" {
		fmt.Fprintf(&out, "<p class=\"remark\">%s</p>\n", escape(step.Remark))
	}
	out.WriteString("<div class=\"sides\">\n")
	for _, side := range step.Sides {
		out.WriteString("<section>\n")
		if len(step.Sides) > 1 {
			fmt.Fprintf(&out, "<h3>%s</h3>\n", escape(side.Agent))
		}
		v := viewOf(side)
		parts := o.partsFor(v)
		fmt.Fprintf(&out, "<p class=\"sentence\">%s</p>\n", escape(o.sentence(side)))
		fmt.Fprintf(&out, "<p class=\"counts\">%s</p>\n", escape(v.countsLine()))
		out.WriteString("<div class=\"parts\"><div class=\"figures\">\n")
		for _, drawing := range v.draw(parts) {
			width, _ := drawing.Size()
			fmt.Fprintf(&out, "<figure style=\"--width: %d\">\n%s</figure>\n", width, drawing.SVG("A figure of the step"))
		}
		out.WriteString("</div>\n")
		if slices.Contains(parts, Code) {
			writeListing(&out, listingOf(side, o.Source))
		}
		out.WriteString("</div></section>\n")
	}
	out.WriteString("</div>")
	return out.String()
}

// writeListing writes the code and its variables. Of a very long file it writes the stretch that has the line.
func writeListing(out *strings.Builder, l listing) {
	const stretch, overlap, longestLine, longestValue = 1000, 30, 300, 200
	if l.source == nil {
		return
	}
	first := max(0, l.line/stretch*stretch-overlap)
	end := min(len(l.source), (l.line/stretch+1)*stretch+overlap)
	fmt.Fprintf(out, "<div class=\"code\"><h3>%s</h3>\n<ol start=\"%d\" tabindex=\"0\">\n", escape(l.name), first+1)
	for i := first; i < end; i++ {
		attribute := ""
		if i+1 == l.line {
			attribute = ` aria-current="step"`
		} else if slices.Contains(l.ran, i+1) {
			attribute = ` class="ran"`
		}
		line := strings.ReplaceAll(strings.TrimRight(l.source[i], "\r"), "\t", "    ")
		fmt.Fprintf(out, "<li%s>%s</li>\n", attribute, escape(shorten(line, longestLine)))
	}
	out.WriteString("</ol><dl>\n")
	for _, v := range l.variables {
		attribute := ""
		if v.Changed {
			attribute = ` class="changed"`
		}
		fmt.Fprintf(out, "<dt%s>%s</dt><dd>%s</dd>\n", attribute, escape(v.Name), escape(shorten(v.Value, longestValue)))
	}
	out.WriteString("</dl></div>\n")
}

func shorten(s string, most int) string {
	runes := []rune(s)
	if len(runes) <= most {
		return s
	}
	return string(runes[:most-1]) + "…"
}
